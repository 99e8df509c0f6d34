import json

FICKLE = """
import random
from ofakind import Seeker

class Fickle(Seeker):
    def reveal(self, view):
        return random.choice(view.reveals)
"""


def test_the_list_shows_parameters(cli):
    bots = {(bot["game"], bot["name"]): bot for bot in json.loads(cli("bots", "--json").stdout)}
    assert {("three-by-three", "random"), ("three-of-a-kind", "random")} <= bots.keys()
    assert "simulations" in bots["three-by-three", "search"]["parameters"]
    assert "simulations=" in cli("bots", "--game", "three-by-three").stdout


def test_a_failed_check_exits_1(cli, tmp_path):
    (tmp_path / "fickle.py").write_text(FICKLE)
    assert cli("bots", "check", "memory").returncode == 0
    done = cli("bots", "check", "fickle.py:Fickle", "--json")
    assert done.returncode == 1
    assert [check["passed"] for check in json.loads(done.stdout)["checks"]] == [True, False, None]


def test_a_default_is_listed_as_it_would_be_typed(cli, tmp_path):
    parameters = "\n    def __init__(self, word='annullé', limit=None): ...\n"
    (tmp_path / "fickle.py").write_text(FICKLE + parameters, "utf-8")
    (package := tmp_path / "fickle-1.0.dist-info").mkdir()
    (package / "METADATA").write_text("Name: fickle\nVersion: 1.0\n")
    (package / "entry_points.txt").write_text("[ofakind.bots]\nfickle = fickle:Fickle\n")
    assert 'word="annullé" limit=none' in cli("bots", "--game", "three-by-three").stdout
