import json
from pathlib import Path

import pandas as pd
import pytest

from ofakind import InputError, Tournament, load_results
from ofakind.rulings.ruling import Ruling, Rulings
from ofakind.tournament import disputes, rescore

MATCHER = f"{Path(__file__).parent / 'bots' / 'matchers.py'}:hesitant"
CARDS = ("pier/owl/tea", "jetty/fox/tea", "canoe/elk/elk")
SAME = Rulings.of([Ruling("pier", "jetty", True)])


@pytest.fixture(scope="module")
def play(writer):
    def run(cards=CARDS, out=None, **settings):
        table = [
            writer(f"Fixed[answers={card}]") if "/" in card else writer(card) for card in cards
        ]
        settings = {"games": 6, "rules": {"rounds": 3}, "matcher": MATCHER, **settings}
        return Tournament("three-of-a-kind", table=table, **settings).run(out, jobs=1)

    return run


@pytest.fixture(scope="module")
def results(play):
    return play()


def test_every_answer_and_verdict_is_kept(results):
    answers = results.answers
    assert len(answers) == 6 * 3 * 3 * 3
    assert list(answers.groupby(["game", "seat"]).points.sum()) == list(results.seats.score)
    assert set(answers[answers.void].answer) == {"elk"}
    assert set(answers[answers.answer == "tea"].points) == {2}
    assert {"pier", "jetty"} == set(results.verdicts.query("not sure")[["a", "b"]].stack())
    assert [r.replay().scores for r in results.records()] == [s.scores for s in results.summaries()]


def test_close_calls_are_listed_once_for_each_category(results):
    calls = results.close_calls
    assert calls.category.is_unique
    assert calls.times.sum() == 6 * 3
    assert {(d.a, d.b, d.verdict.match) for d in disputes(results)} == {("jetty", "pier", False)}


def test_rescoring_gives_what_playing_under_the_rulings_would(play, results, stored, tmp_path):
    rescored = rescore(results, tmp_path / "rescored", SAME)
    assert list(rescored.answers.answer) == list(results.answers.answer)
    assert set(rescored.answers.query("answer == 'pier'").points) == {2}
    assert rescored.close_calls.empty
    assert stored(rescored.folder) == stored(play(rulings=SAME).folder)


def test_a_ruling_that_breaks_a_match_brings_the_style_point_back(play, results, tmp_path):
    different = Rulings.of([Ruling("jetty", "pier", False)])
    rescored = rescore(play(rulings=SAME), tmp_path, different)
    assert rescored.answers.query("space == 1")["style"].sum() == 6 * 3
    assert rescored.standings.to_json() == results.standings.to_json()


def test_a_rescored_run_is_not_mixed_with_played_games(play, results, tmp_path):
    rescore(results, tmp_path, SAME)
    with pytest.raises(InputError, match="other settings"):
        play(out=tmp_path, rulings=SAME, games=12)
    with pytest.raises(InputError, match="another folder"):
        rescore(results, results.folder, SAME)


def test_a_game_forfeited_in_the_middle_of_a_round_replays_and_rescores(play, tmp_path):
    results = play([*CARDS[:2], "Unranking"], games=3)
    assert [record.replay().phase for record in results.records()] == ["style"] * 3
    assert len(rescore(results, tmp_path, SAME).faults) == 3


def test_odd_answers_stay_text_in_every_export(play, tmp_path):
    results = play([*CARDS[:2], "Odd"], games=3, matcher="lexical")
    results.export(tmp_path, "parquet")
    results.export(tmp_path, "csv")
    assert {"=1+1", "NA", r"\ud800 <b>"} < set(pd.read_parquet(tmp_path / "answers.parquet").answer)
    assert ",'=1+1," in (tmp_path / "answers.csv").read_text()


def test_spare_seats_go_to_crowd_and_other_repeats_get_a_warning(recwarn):
    assert Tournament("three-of-a-kind", "random", players=5).bots == ("random", "crowd")
    Tournament("three-of-a-kind", table="random,crowd,crowd")
    assert not recwarn
    with pytest.warns(UserWarning, match="random is repeated"):
        Tournament("three-of-a-kind", table="random,random,crowd")
    with pytest.warns(UserWarning, match="one is repeated"):
        Tournament("three-of-a-kind", {"one": "random", "other": "random"})


def test_two_players_play_the_challenge(writer):
    bots = [writer(f"Fixed[answers={card}]") for card in CARDS]
    tournament = Tournament("three-of-a-kind", bots, players=2, games=6, matcher=MATCHER)
    best = tournament.run(jobs=1).standings.pairs.iloc[0]
    assert list(best[["pair", "mean_score", "band"]]) == [
        " + ".join(bots[:2]),
        18,
        "Amazing Teamwork",
    ]


def test_review_through_a_spreadsheet_from_the_command_line(play, cli, tmp_path):
    play(out=tmp_path / "run")
    assert cli("tournament", "run", "--review", "--export-disputes", "calls.csv").returncode == 0
    calls = pd.read_csv(tmp_path / "calls.csv")
    assert len(calls) == 1
    calls.assign(ruling="same").to_csv(tmp_path / "calls.csv", index=False)
    done = cli("tournament", "run", "--import-disputes", "calls.csv", "--rescore", "new", "--json")
    assert json.loads(done.stdout) == load_results(tmp_path / "new").standings.to_json()
    assert set(load_results(tmp_path / "new").answers.query("answer == 'pier'").points) == {2}


def test_rescoring_with_another_band_keeps_the_runs_matcher(results, tmp_path):
    rescored = rescore(results, tmp_path, matcher={"band": (0.48, 0.52)})
    assert rescored.settings["matcher"] == {"kind": MATCHER, "band": [0.48, 0.52]}
    assert rescored.close_calls.empty
