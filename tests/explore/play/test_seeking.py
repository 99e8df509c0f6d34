"""Three-by-Three on a real pseudo-terminal."""

import re

import pytest

from ofakind import ThreeByThree
from ofakind.cli.main import main
from ofakind.explore.replay import slot_name
from ofakind.games.three_by_three import LEVI
from ofakind.tournament import Record

MOVE, END = "your move", "end the turn"


def faces(screen):
    return sorted(map(int, re.findall(r"[\[<] ?(\d+)[\]>]", screen)))


def test_shown_cards_vanish_after_the_turn_and_slips_are_asked_again(sit):
    game = ThreeByThree(2, seed=1)
    own, flipped, asked = list(game.hands[0]), game.matrix[4], game.hands[1][-1]
    terminal = sit("three-by-three", "--bots", "memory", "--seed", 1)
    assert faces(terminal.type(MOVE, "what?")) == own
    screen = terminal.type(MOVE, "c9")
    assert "such as b2" in screen and "Three sets win" in screen
    assert "no card left to show at c9" in terminal.type(MOVE, "\x1b[A")
    assert "Arrow" in terminal.type(MOVE, " B 2 ")
    assert faces(terminal.type(MOVE, "b2")) == sorted([*own, flipped])
    assert "no card left to show at b2" in terminal.type(MOVE, "2h")
    assert faces(terminal.type(END)) == sorted([*own, flipped, asked])
    assert "Turn 2: P2 memory" in terminal.type(END)
    screen = terminal.type(MOVE, "q")
    assert faces(screen) == own and "flips" not in screen and "asks" not in screen
    assert "Three sets win" not in screen
    assert terminal.status() == 0


def test_two_people_hide_their_hands_and_vote(sit):
    hands = ThreeByThree(2, seed=1).hands
    terminal = sit("three-by-three", "--people", "[red]Lo,Hi", "--players", 2, "--seed", 1)
    assert faces(terminal.type(f"[red]Lo, {MOVE}", "hand")) == []
    assert faces(terminal.type("is looking")) == []
    assert faces(terminal.type("hide your hand")) == list(hands[0])
    assert faces(terminal.type(MOVE, "add")) == []
    terminal.type("Hi, your vote", "maybe")
    assert "Type y or n" in terminal.type("your vote", "y")
    assert terminal.type(MOVE, "add").count("[##]") == 12 + 6
    terminal.type("your vote", "no")
    assert "Hi refuses" in terminal.type(MOVE, "add")
    terminal.at(MOVE)
    assert "cannot propose" in terminal.screen
    terminal.child.sendeof()
    assert terminal.status() == 0


def test_a_won_game_is_saved_and_replayed(sit, tmp_path):
    seed = next(n for n in range(10_000) if ThreeByThree(4, n).matrix.count(LEVI) == 3)
    game = ThreeByThree(4, seed)
    (tmp_path / "taken.json").write_text("mine")
    terminal = sit("three-by-three", "--seed", seed)
    for slot, card in enumerate(game.matrix):
        if card == LEVI:
            terminal.type(MOVE, slot_name(slot))
    assert "takes the set of Levi" in terminal.type(END)
    assert "P1 wins with Levi in turn 1." in terminal.type("To keep the game", "taken.json")
    assert "exists already" in terminal.type("To keep the game", "won.json")
    assert terminal.status() == 0
    assert (tmp_path / "taken.json").read_text() == "mine"
    assert Record.load(tmp_path / "won.json").winners == (0,)

    replay = sit("--replay", "won.json")
    assert faces(replay.type("Step 1 of 5")) == sorted([*game.matrix, *sum(game.hands, ())])
    assert "7 Levi" in replay.type("Step 2 of 5", "b")
    for step in range(1, 6):
        replay.type(f"Step {step} of 5")
    assert replay.status() == 0 and "P1 wins with Levi" in replay.screen


def test_ctrl_c_restores_the_terminal_and_keeps_the_game(sit, tmp_path):
    terminal = sit("three-by-three", "--save", "left.json")
    terminal.type(MOVE, "a1")
    terminal.at(MOVE)
    terminal.child.sendintr()
    assert terminal.status() == 130
    assert re.findall(r"\x1b\[\?1049([hl])", terminal.everything) == ["h", "l"]
    assert faces(terminal.screen) == [] and "left before its end" in terminal.screen
    assert len(Record.load(tmp_path / "left.json").actions) == 1


def test_a_failing_bot_is_named_and_a_pipe_gets_a_warning(cli, samples, tmp_path):
    options = "--bots", f"{samples / 'bots.py'}:Broken", "--seed", 1, "--save", "game.json"
    done = cli("play", "three-by-three", *options, stdin="b2\n2h\n\n")
    assert done.returncode == 2 and "\x1b" not in done.stdout
    assert "Broken failed: ZeroDivisionError" in done.stderr and "cannot vanish" in done.stderr
    assert len(Record.load(tmp_path / "game.json").actions) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("three-by-tree", "Did you mean 'three-by-three'"),
        ("three-by-three --bots memroy", "Did you mean 'memory'"),
        ("three-by-three --people 0", "at least one person"),
        ("three-by-three --people 7", "2 to 6"),
        ("three-by-three --people 3 --players 2", "do not fit in 2 seats"),
        ("three-by-three --people Lo,lo", "names that differ"),
        ("three-by-three --sheet a.csv", "has no answers"),
        ("three-by-three --matcher lexical", "uses no matcher"),
        ("three-by-three --save absent/game.json", "no folder"),
        ("three-of-a-kind --sheet a.doc", "must end in"),
        ("three-of-a-kind --sheet a.csv --save a.csv", "a file of their own"),
        ("--replay absent.json", "no such file"),
    ],
)
def test_bad_options_are_refused_before_the_game(options, message, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert main(["play", *options.split()]) == 2
    printed = capsys.readouterr()
    assert message in printed.err and not printed.out


@pytest.mark.parametrize(("typed", "files"), [("Y", ["game.json"]), ("no", [])])
def test_yes_and_no_are_not_taken_for_a_files_name(sit, tmp_path, typed, files):
    terminal = sit("three-by-three", "--players", 2, "--seed", 1, "--turn-limit", 1)
    terminal.type(MOVE, "b2")
    terminal.type(MOVE, "2h")
    terminal.type(END)
    terminal.type("To keep the game", typed)
    assert terminal.status() == 0
    assert [path.name for path in tmp_path.iterdir()] == files
