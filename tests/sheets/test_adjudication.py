import json

import pandas as pd
import pytest

from ofakind import Matcher
from ofakind.resources import resource
from ofakind.rulings.ruling import Ruling, Rulings
from ofakind.sheets import adjudicate, read_sheet
from ofakind.sheets.scoring.display import print_adjudication

LEXICAL = Matcher("lexical")
WORDS = ["turnip", "piano", "ladder", "giraffe", "violet", "hammer", "cloud", "zipper", "banjo"]


def one_prompt(*answers, **columns):
    players = [f"P{seat}" for seat in range(1, len(answers) + 1)]
    return pd.DataFrame({"category": "Things", "player": players, "answer": answers, **columns})


def test_a_round_with_repeats_and_an_owed_style_point(samples):
    result = adjudicate(samples / "round.csv", LEXICAL)
    assert result.scores == {"P1": 5, "P2": 5, "P3": 5, "P4": 2}
    assert [(g.players, g.points) for g in result.groups if g.void] == [(("P3",), 0), (("P4",), 0)]
    (owed,) = result.to_json()["style_owed"]
    assert (owed["adjective"], owed["candidates"]) == ("Scariest", ["P1", "P2"])


def test_every_answer_is_in_one_group_and_the_groups_add_up_to_the_scores():
    path = resource("data", "examples", "game_night.csv")
    result = adjudicate(path, LEXICAL)
    assert sorted(a for g in result.groups for a in g.answers) == sorted(pd.read_csv(path).answer)
    for player, score in result.scores.items():
        assert score == sum(g.points for g in result.groups if player in g.players)
    assert all(group.reason for group in result.groups)


def test_the_style_column_gives_the_point():
    result = adjudicate(one_prompt(*WORDS[:3], chooser="P1", style="P3"), LEXICAL)
    assert result.scores == {"P1": 0, "P2": 0, "P3": 1} and not result.owed


@pytest.mark.parametrize(
    ("answers", "cause"), [(WORDS[:3], "one of P2, P3"), (["turnip", "cat", "cat"], "none is due")]
)
def test_a_style_point_against_the_rules_is_not_counted(answers, cause):
    with pytest.warns(UserWarning, match=cause):
        assert adjudicate(one_prompt(*answers, chooser="P1", style="P1"), LEXICAL).scores["P1"] == 0


def test_stylish():
    sheet = one_prompt("cat", "cats", "turnip", "piano")
    assert not adjudicate(sheet, LEXICAL).owed
    (owed,) = adjudicate(sheet, LEXICAL, stylish=True).owed
    assert list(owed.style_candidates) == ["P3", "P4"]


def test_two_players_get_the_challenge_and_its_rating():
    rounds = pd.concat(one_prompt("cat", "cats" if n < 5 else "piano", round=n) for n in range(6))
    result = adjudicate(rounds, LEXICAL)
    assert (result.scores, result.rating) == ({"P1": 15, "P2": 15}, "Excellent Connections")
    assert not result.owed and adjudicate(rounds[:4], LEXICAL).rating is None


def test_two_players_left_from_a_larger_game_are_not_the_challenge():
    sheet = pd.concat([one_prompt("cat", "cat", "cat", round=1), one_prompt("ox", "ox", round=2)])
    with pytest.warns(UserWarning, match=r"P3 \(1\)"):
        assert adjudicate(sheet, LEXICAL).scores == {"P1": 5, "P2": 5, "P3": 3}


def test_more_than_eight_players():
    assert set(adjudicate(one_prompt(*["cat"] * 40), LEXICAL).scores.values()) == {40}


def test_a_very_long_scoreboard_is_cut_short_and_says_so(capsys):
    print_adjudication(adjudicate(one_prompt(*["cat"] * 600), LEXICAL))
    printed = capsys.readouterr().out
    assert "and 560 more" in printed and "100 more players; --json lists all" in printed


def test_blank_answers_match_nothing_and_are_listed():
    result = adjudicate(one_prompt(" ", "\u200b", "cat"), LEXICAL).to_json()
    assert set(result["scores"].values()) == {0}
    assert [blank["player"] for blank in result["blanks"]] == ["P1", "P2"]


def test_a_sheet_with_no_players_gets_groups_and_counts(capsys):
    frame = pd.DataFrame(
        {"category": ["Pets"] * 3 + ["Food"] * 2, "answer": ["ox", "cat", "Cats", "egg", "egg"]}
    )
    result = adjudicate(frame, LEXICAL)
    assert (result.scores, result.owed, result.winners) == ({}, (), ())
    counts = [(g["count"], g["points"], g["players"]) for g in result.to_json()["groups"]]
    assert counts == [(2, 0, []), (1, 0, []), (2, 0, [])]
    assert list(result.to_frame()["count"]) == [2, 2, 1, 2, 2]
    print_adjudication(result)
    assert "5 answers in 3 groups" in capsys.readouterr().out


def test_contradictions_are_in_every_output(capsys):
    rulings = [Ruling(*WORDS[:2], True), Ruling(*WORDS[1:3], True), Ruling(*WORDS[0:3:2], False)]
    with pytest.warns(UserWarning, match="contradict"):
        result = adjudicate(one_prompt(*WORDS[:3]), LEXICAL.with_rulings(Rulings.of(rulings)))
    print_adjudication(result)
    assert "contradict" in capsys.readouterr().out and "contradict" in result._repr_html_()
    assert len(json.loads(json.dumps(result.to_json()))["contradictions"]) == 1


def test_markup_and_escape_codes_stay_text(capsys):
    result = adjudicate(one_prompt("[bold]x[/]", "\x1b[2Jy", "<img src=x> $a$"), LEXICAL)
    print_adjudication(result)
    printed, page = capsys.readouterr().out, result._repr_html_()
    assert "[bold]x[/]" in printed and "\x1b" not in printed
    assert "&lt;img" in page and "<img" not in page and "$a$" not in page


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_saved_results_read_as_the_same_sheet(samples, tmp_path, name):
    result = adjudicate(samples / "round.csv", LEXICAL)
    result.save(tmp_path / name)
    assert adjudicate(read_sheet(tmp_path / name), LEXICAL).scores == result.scores
    assert result.to_frame().groupby("player").points.sum().to_dict() == result.scores


@pytest.mark.filterwarnings("ignore:.*counts as blank")
@pytest.mark.parametrize("written", ["idk", "?", "-", "#NAME?", "#¡REF!", "Err:502"])
def test_what_stands_for_no_answer_is_blank_and_shown_so(capsys, tmp_path, written):
    result = adjudicate(one_prompt(written, written, "cat", "cat", ""), LEXICAL)
    assert list(result.scores.values()) == [0, 0, 2, 2, 0]
    blanks = [(blank["player"], blank["written"]) for blank in result.to_json()["blanks"]]
    assert blanks == [("P1", written), ("P2", written), ("P5", "")]
    print_adjudication(result)
    for shown in (capsys.readouterr().out, result._repr_html_()):
        assert f"{written} ×2" in shown and "blank: no answer" in shown
    assert list(result.to_frame().query("reason == 'blank'").answer) == [written, written, ""]
    result.save(tmp_path / "out.csv")
    assert adjudicate(tmp_path / "out.csv", LEXICAL).scores == result.scores


def test_a_house_may_keep_non_answers_and_a_hashtag_is_no_error():
    keeping = Matcher("lexical", non_answers="keep")
    sheet = one_prompt("idk", "idk", "#YOLO!", "#YOLO!")
    assert set(adjudicate(sheet, keeping).scores.values()) == {2}


def test_a_second_non_answer_is_blank_and_not_void():
    sheet = pd.concat(one_prompt("idk", word, word, adjective=word) for word in WORDS[:2])
    result = adjudicate(sheet, LEXICAL)
    assert [outcome.blanks for outcome in result.outcomes] == [(("P1", "idk"),)] * 2
