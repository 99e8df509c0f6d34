import json
import shlex

import pandas as pd
import pytest

from ofakind.sheets import read_sheet

LEXICAL = ("--matcher", "lexical")


def scores(printed):
    return json.loads(printed.out)["scores"]


def test_a_sheet_on_standard_input(cli, samples):
    done = cli(
        "adjudicate", "-", "--json", *LEXICAL, stdin=(samples / "round_form.csv").read_text()
    )
    result = json.loads(done.stdout)
    assert result["scores"] == {"P1": 5, "P2": 5, "P3": 5, "P4": 2}
    assert result["groups"][0].keys() >= {
        "round",
        "category",
        "adjective",
        "answers",
        "players",
        "points",
    }


def test_the_scoreboard(run, samples):
    printed = run("adjudicate", samples / "round.csv", *LEXICAL).out
    for part in ("Round 1: Tallest Zoo Animals", "forms of", "void", "P1, P2, P3, with 5", "owed"):
        assert part in printed


@pytest.mark.parametrize("name", ["game.csv", "game.xlsx"])
@pytest.mark.parametrize("layout", [[], ["--form"]])
def test_a_dealt_sheet_can_be_filled_in_and_scored(run, name, layout):
    run("deal", "--players", "Ann,Bo,Cy", "--seed", 1, "--out", name, *layout)
    assert "no answers" in run("adjudicate", name, *LEXICAL, status=2).err
    frame = (pd.read_csv if name.endswith("csv") else pd.read_excel)(name, dtype=str)
    if layout:
        frame.iloc[:, 1:] = [list(map(str, range(18)))] * 3
    else:
        frame["answer"] = frame.index // 3
    (frame.to_csv if name.endswith("csv") else frame.to_excel)(name, index=False)
    printed = run("adjudicate", name, "--json", *LEXICAL)
    assert scores(printed) == {"Ann": 54, "Bo": 54, "Cy": 54} and not printed.err
    assert "--force" in run("deal", "--out", name, status=2).err


def test_a_deal_follows_its_seed_and_its_decks(run, saved):
    assert run("deal", "--seed", 1) == run("deal", "--seed", 1) != run("deal", "--seed", 2)
    deck = saved("category,adjective\nPets,Best\n,Worst\n,Oldest\n")
    lines = run("deal", "--players", 3, "--categories", deck, "--adjectives", deck, "--json").out
    rows = pd.DataFrame(map(json.loads, lines.splitlines()))
    assert set(rows.category) == {"Pets"} and set(rows.groupby("round").adjective.nunique()) == {3}
    assert list(rows.chooser[:12:3]) == ["P2", "P3", "P1", "P3"]


def test_a_form_keeps_every_prompt_when_a_small_deck_repeats_one(run, saved):
    deck = saved("category,adjective\nPets,Best\n,Worst\n,Oldest\n")
    lines = run("deal", "--form", "--categories", deck, "--adjectives", deck, "--json").out
    form = pd.DataFrame(map(json.loads, lines.splitlines())).replace("", "cat")
    assert [[p.category for p in three] for three in read_sheet(form).rounds] == [["Pets"] * 3] * 6


@pytest.mark.parametrize(
    "options", [("--players", 1), ("--players", "A,a"), ("--rounds", 10**9), ("--out", "x.pdf")]
)
def test_a_bad_deal(run, options):
    assert run("deal", *options, status=2).err.startswith("ofakind: ")


def test_rulings_are_added_listed_followed_and_removed(run, samples):
    file = ("--rulings", "r.json")
    run("rulings", "add", "bears", "polar bear", "--same", "--by", "host", *file)
    run("rulings", "add", "x", "y", "--different", "--category", "Letters", *file)
    assert "host" in (listed := run("rulings", "list", *file).out) and "Letters" in listed
    sheet = ("adjudicate", samples / "round.csv", "--json", *LEXICAL, *file)
    assert scores(run(*sheet))["P1"] == 7
    run("rulings", "remove", "Polar bear", "bears", *file)
    assert scores(run(*sheet))["P1"] == 5
    run("rulings", "remove", "x", "y", *file, status=2)
    run("rulings", "remove", 1, *file)
    assert json.loads(run("rulings", "list", "--json", *file).out)["rulings"] == []


def test_a_mistyped_rulings_file_gets_a_warning(run, samples):
    printed = run("adjudicate", samples / "round.csv", *LEXICAL, "--rulings", "typo.json")
    assert "typo.json does not exist" in printed.err


def test_contradicting_rulings_are_pointed_out(run):
    run("rulings", "add", "turnip", "piano", "--different")
    assert "replaces" in run("rulings", "add", "piano", "turnip", "--same").err
    run("rulings", "add", "piano", "ladder", "--same")
    assert "contradict" in run("rulings", "add", "ladder", "turnip", "--different").err
    assert "contradict" in run("rulings", "list").err


def test_review_by_spreadsheet_and_the_rulings_beside_the_sheet(run, night, doubt):
    command = ("adjudicate", night, "--json", *LEXICAL, "--match-rule", doubt)
    run(*command, "--export-disputes", "d.csv")
    pd.read_csv("d.csv").assign(ruling="same").to_csv("d.csv", index=False)
    assert scores(run(*command, "--import-disputes", "d.csv"))["P1"] == 5
    later = run(*command)
    assert scores(later)["P1"] == 5 and "ofakind-rulings.json" in later.err


@pytest.mark.parametrize("option", ["--out", "--export-disputes"])
def test_the_sheet_is_never_overwritten(run, night, option):
    before = night.read_text()
    run("adjudicate", night, *LEXICAL, option, night.name, status=2)
    assert night.read_text() == before


def test_the_command_that_deal_offers_can_be_pasted(run):
    offered = run("deal", "--out", "Bo's game night.csv").err.partition("run: ")[2]
    assert shlex.split(offered) == ["ofakind", "adjudicate", "Bo's game night.csv", "--review"]


def test_a_file_of_close_calls_is_not_scored_as_a_sheet(run, night, doubt):
    run("adjudicate", night, *LEXICAL, "--match-rule", doubt, "--export-disputes", "d.csv")
    assert "--import-disputes" in run("adjudicate", "d.csv", *LEXICAL, status=2).err


def test_rulings_in_this_folder_are_never_passed_over_in_silence(run, samples):
    hint = "add --rulings ofakind-rulings.json"
    match = ("match", "dog", "puppy", *LEXICAL)
    assert hint not in run(*match).err
    run("rulings", "add", "dog", "puppy", "--same")
    assert hint in run(*match).err
    assert hint in run("adjudicate", samples / "round.csv", *LEXICAL).err
    assert hint in run("train", *LEXICAL, status=2).err
    followed = run(*match, "--rulings", "ofakind-rulings.json")
    assert followed.out.startswith("same") and not followed.err
