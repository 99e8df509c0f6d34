import shutil

import pytest

from ofakind import InputError
from ofakind.rulings.ruling import Ruling, Rulings
from ofakind.tournament import load_tournament

EVERYTHING = """
version = 1
game = "three-of-a-kind"
bots = ["writers.py:Fixed[answers=x/y/z]", "random"]
players = 3
games = 6
seed = 4
rulings = "house.json"

[rules]
rounds = 2

[variants]
stylish = true

[decks]
categories = "categories.txt"
adjectives = ["Big", "Small", "Old", "New", "Loud", "Soft"]

[matcher]
kind = "lexical"
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_setting_is_read_and_files_are_found_beside_it(writer, tmp_path, encoding):
    shutil.copy(writer("").rstrip(":"), tmp_path)
    (tmp_path / "categories.txt").write_text("Pets\nTools\n")
    Rulings(tmp_path / "house.json").add(Ruling("x", "y", True))
    (tmp_path / "cup.toml").write_text(EVERYTHING, encoding, newline="\r\n")
    tournament = load_tournament(tmp_path / "cup.toml", seed=5, rules={"choosy": False})
    settings = tournament.settings()
    assert tournament.bots == ("writers.py:Fixed[answers=x/y/z]", "random", "crowd")
    assert (tournament.games, settings["seed"], settings["matcher"]["kind"]) == (6, 5, "lexical")
    assert [ruling["b"] for ruling in settings["rulings"]] == ["y"]
    assert settings["rules"]["categories"] == ["Pets", "Tools"]
    assert (settings["rules"]["stylish"], settings["rules"]["rounds"]) == (True, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("game = three", "not valid TOML.*line 1"),
        ('bots = ["memory"]', "name the game"),
        ('game = "three-by-three"\nbot = ["memory"]', "Did you mean 'bots'"),
        ('game = "three-by-three"\nbots = [1]', "list of names"),
        ('game = "three-by-three"\nbots = ["memory"]\nrules = 3', "must be a table"),
        ('game = "three-by-three"\nbots = ["memory"]\n[rules]\ngames = 3', "move it above"),
        ('game = "three-by-three"\nbots = ["memory"]\nout = "run"', "give --out"),
        ('game = "three-by-three"\nreferee = true\n[rules]\nreferee = false', "given twice"),
        ('game = "three-by-three"\nversion = 2', "version 2"),
        ('game = "three-of-a-kind"\nbots = ["random"]\n[matcher]\nbnad = 0.2', "bnad"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(tmp_path, text, message):
    (tmp_path / "cup.toml").write_text(text)
    with pytest.raises(InputError, match=rf"cup\.toml: .*{message}"):
        load_tournament(tmp_path / "cup.toml")


def test_keys_may_be_written_as_the_options_are(tmp_path):
    text = 'game = "three-of-a-kind"\nbots = "random"\ntime-limit = 5\nrounds = 2\n'
    (tmp_path / "cup.toml").write_text(text + 'variants = ["choosy"]')
    tournament = load_tournament(tmp_path / "cup.toml")
    rules = tournament.plan.rules
    assert (tournament.time_limit, rules["rounds"], rules["choosy"]) == (5, 2, True)
