"""3 of a Kind on a real pseudo-terminal."""

import json
import shutil
from pathlib import Path

import pytest

from ofakind.tournament import Record

HAND_IN, GO_ON = "hand them in", "to go on"


@pytest.fixture
def judging(samples):
    return "--matcher", "lexical", "--match-rule", f"{samples / 'doubts.py'}:doubt"


def write(terminal, *answers):
    for space, answer in enumerate(answers, 1):
        terminal.type(f"{space}. ", answer)


def test_a_game_with_a_close_call_becomes_a_sheet_with_the_same_scores(
    sit, cli, samples, judging, tmp_path
):
    bot = f"{Path(shutil.copy(samples / 'bots.py', tmp_path)).name}:Fixed"
    files = "--save", "game.json", "--sheet", "night.csv"
    terminal = sit("three-of-a-kind", "--people", 2, "--bots", bot, "--rounds", 1, *judging, *files)
    terminal.type("P1, choose the category", "7")
    assert "not one of the choices" in terminal.type("P1, choose the category", "1")
    terminal.type("P2, choose the adjective", "2")
    terminal.type("P1, choose the adjective", "1")

    terminal.type("only P1 is looking")
    write(terminal, "sofa", "Sofas")
    assert 'same answer as your "sofa"' in terminal.type("2. ", "x" * 400)
    assert "300" in terminal.type("2. ", "bensh")
    terminal.type("3. ", "=1+1")
    terminal.type(HAND_IN, "2")
    terminal.type("2. ", "bench")
    assert "bench" in terminal.type(HAND_IN)

    hidden = len(terminal.everything)
    assert "sofa" not in terminal.type("only P2 is looking")
    write(terminal, "SOFAS", "settle", "[bold]q")
    terminal.type(HAND_IN)
    assert not any(word in terminal.everything[hidden:] for word in ("sofa", "bench", "couch"))

    assert "+2  sofa (P1), SOFAS (P2)" in terminal.type(GO_ON, "a")
    assert "1. sofa   2. SOFAS   3. couch" in terminal.type("One answer's number", "3")
    terminal.type("The other's number", "3")
    assert "not one of the choices" in terminal.type("The other's number", "sofa")
    assert '"couch" and "sofa"' in terminal.type("[s]ame", "s")
    terminal.at(GO_ON)
    assert "+3  sofa (P1), SOFAS (P2), couch" in terminal.screen
    assert "settle" not in terminal.everything.rpartition("All the answers are in")[2]
    terminal.child.sendline()

    assert "tables disagree" in terminal.type("[s]ame", "x")
    assert '"bench" and "settle"' in terminal.type("[s]ame", "s")
    assert "the table ruled" in terminal.type(GO_ON)
    assert "=1+1 (P1)" in terminal.type(GO_ON)
    assert "=1+1" not in terminal.type("P1, give the style point", "[bold]q")
    assert "+1 for [bold]q (P2)" in terminal.type(GO_ON)
    assert terminal.status() == 0 and "P2 wins with 6 points." in terminal.screen
    assert "ofakind adjudicate night.csv --matcher lexical" in terminal.everything

    record = Record.load(tmp_path / "game.json")
    assert record.scores == (5, 6, 3)
    scored = json.loads(cli("adjudicate", "night.csv", "--json", *judging).stdout)
    assert scored["scores"] == dict(zip(record.bots, record.scores, strict=True))
    assert scored["disputes"] == []


def test_leaving_in_the_first_round_keeps_a_game_that_can_be_opened(sit, samples, judging):
    files = "--save", "game.json", "--sheet", "night.csv"
    terminal = sit("three-of-a-kind", "--bots", f"{samples / 'bots.py'}:Fixed", *judging, *files)
    terminal.type("choose the category", "1")
    terminal.type("choose the adjective", "1")
    terminal.type("1. ", "q")  # an answer, not a command
    terminal.at("2. ")
    terminal.child.sendintr()
    assert terminal.status() == 130 and "no answers for night.csv" in terminal.screen
    assert sit("--replay", "game.json").status() == 0


def test_a_game_saved_in_version_1_still_opens(cli, samples, tmp_path):
    saved = samples / "saved-game-v1.json"
    done = cli("play", "--replay", saved, stdin="\n" * 3)
    assert "+2  sofa (P1), SOFAS (P2)" in done.stdout and "P2 wins with 5 points." in done.stdout
    assert cli("play", "--replay", saved, "--sheet", "night.tsv").returncode == 0
    assert len((tmp_path / "night.tsv").read_text().splitlines()) == 1 + 9
    assert "the table" in (tmp_path / "ofakind-rulings.json").read_text()
