import json
from pathlib import Path

import pytest

from ofakind import load_results
from ofakind.rulings.ruling import Ruling, Rulings

BOTS = Path(__file__).parents[1] / "tournament" / "bots"
CARDS = ("pier/owl/tea", "jetty/fox/gin", "canoe/elk/rum")
PLAY = (
    *("tournament", "three-of-a-kind", "--games", "3", "--rounds", "3", "--jobs", "1"),
    *("--table", ",".join(f"{BOTS / 'writers.py'}:Fixed[answers={card}]" for card in CARDS)),
    *("--matcher", f"{BOTS / 'matchers.py'}:hesitant"),
)


@pytest.fixture
def judge(server):
    server.script = ['{"1": "same"}']
    return "--judge", server.spec


def test_one_command_plays_judges_and_rescores(cli, server, judge, tmp_path):
    done = cli(*PLAY, *judge, "--out", tmp_path / "played", "--rescore", tmp_path / "judged")
    assert done.returncode == 0, done.stderr
    played, judged = load_results(tmp_path / "played"), load_results(tmp_path / "judged")
    gained = (judged.answers.points - played.answers.points).groupby(played.answers.answer).sum()
    assert min(gained["pier"], gained["jetty"]) > 0 == gained["owl"]
    assert {ruling["model"] for ruling in judged.settings["rulings"]} == {"tiny"}
    assert len(judged.calls) == len(server.heard) == len(played.close_calls)
    assert "canoe" in json.loads(server.heard[0].body["messages"][-1]["content"])["answers"]
    assert "calls" not in judged.standings.table


def test_a_judge_skips_what_is_ruled_and_resumes_past_a_cap(cli, server, judge, tmp_path):
    cli(*PLAY, "--out", run := tmp_path / "run")
    first, *rest = load_results(run).close_calls.category
    Rulings(run / "rulings.json").add(Ruling("pier", "jetty", False, first))
    capped = cli("tournament", run, *judge, "--max-tokens", "1")
    assert "higher cap" in capped.stderr and len(server.heard) == 1 < len(rest)
    assert cli("tournament", run, *judge).returncode == 0
    assert len(server.heard) == len(rest)
    ruled = {r.category: r.same for r in Rulings(run / "rulings.json")}
    assert ruled == {first: False} | dict.fromkeys(rest, True)


def test_a_game_without_answers_is_refused_before_it_is_played(cli, judge, tmp_path):
    field = "three-by-three", "--bots", "memory,random"
    done = cli("tournament", *field, *judge, "--out", tmp_path / "a", "--rescore", tmp_path / "b")
    assert "no answers" in done.stderr and not (tmp_path / "a").exists()
