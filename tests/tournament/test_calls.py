"""Calls to language models: kept, overlapped, capped, and never paid for twice."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from ofakind import InputError, ModelError, Tournament, load_results

HERE = Path(__file__).parent


@pytest.fixture
def bill(tmp_path):
    """When each call that reached the pretend model began and ended."""
    return lambda: [
        tuple(map(float, x.split())) for x in (tmp_path / "bill").read_text().splitlines()
    ]


@pytest.fixture
def run(tmp_path):
    def play(out, parameters="", games=8, time_limit=None, **options):
        bot = f"{HERE / 'bots' / 'asking.py'}:Asking[bill={tmp_path / 'bill'},{parameters}]"
        table, rules = {"asking": bot, "memory": "memory"}, {"turn_limit": 4}
        tournament = Tournament(
            "three-by-three", table=table, games=games, rules=rules, time_limit=time_limit
        )
        return tournament.run(tmp_path / out, **{"jobs": 1, **options})

    return play


def test_every_call_is_a_row_and_invalid_replies_stand_apart_from_the_score(run, bill, tmp_path):
    results = run("run")
    calls = load_results(results.folder).calls
    assert len(calls) == len(bill()) and calls.prompt_tokens.sum() == 8 * len(calls)
    assert set(calls.model) == {"m-2026"} and set(calls.bot) == {"asking"}
    assert json.loads(calls.messages[0]) == [{"role": "user", "content": "<b>0"}]
    assert list(calls[calls.invalid != ""].game) == [0, 2, 4, 6]
    row = results.standings.table.set_index("bot").loc["asking"]
    assert (row.invalid_rate, row.fallbacks, row.faults) == (4 / len(calls), 4, 0)
    assert f"of {len(calls)}" in repr(results)
    json.dumps(results.standings.to_json(), allow_nan=False)
    assert len(pd.read_csv(results.export(tmp_path / "tables", "csv")[-1])) == len(calls)


def test_calls_overlap_up_to_the_concurrency_and_the_games_stay_the_same(run, bill, stored):
    together = run("together", "concurrency=4,wait=0.1")
    calls = bill()
    assert max(sum(a <= start < b for a, b in calls) for start, _ in calls) == 4
    alone = run("alone")
    assert stored(together.folder) == stored(alone.folder)
    pd.testing.assert_frame_equal(together.calls, alone.calls)


def test_a_hang_among_overlapping_games_is_blamed_on_its_own_bot_and_game(run, bill):
    results = run("run", "concurrency=4,hangs=true", games=4, time_limit=1)
    assert results.faults[["game", "bot", "kind"]].values.tolist() == [
        [0, "asking", "timeout"],
        [2, "asking", "timeout"],
    ]
    assert len(results.calls) == len(bill())


@pytest.mark.parametrize(
    ("cap", "parameters", "jobs", "most"),
    [({"max_tokens": 150}, "", 1, 15), ({"max_cost": 0.145}, "concurrency=3", 1, 17)],
)
def test_a_cap_stops_the_run_and_it_resumes_without_paying_twice(
    run, bill, stored, cap, parameters, jobs, most
):
    for _ in range(2):
        with pytest.warns(UserWarning, match="stopped at the cap"):
            stopped = run("run", parameters, jobs=jobs, **cap)
        assert 15 <= len(stopped.calls) == len(bill()) <= most and len(stopped) < 8
    resumed, paid = run("run", parameters), len(bill())
    whole = run("whole")
    assert stored(resumed.folder) == stored(whole.folder) and paid == len(whole.calls)
    pd.testing.assert_frame_equal(resumed.calls, whole.calls)


def test_several_jobs_store_all_that_they_paid_for_at_a_cap(run, bill):
    with pytest.warns(UserWarning, match="stopped at the cap"):
        stopped = run("run", "wait=0.1", games=40, jobs=2, max_tokens=100)
    assert 10 <= len(stopped.calls) == len(bill()) < 30


def test_an_outage_is_waited_out_and_is_nobodys_loss(run, bill, stored):
    results = run("run", "down=3")
    assert len(results.calls) == len(bill()) - 3
    assert stored(results.folder) == stored(run("calm").folder)


def test_an_outage_that_lasts_stops_the_run(run, tmp_path):
    with pytest.raises(ModelError, match=r"the service is busy.*resumes"):
        run("run", "down=99")
    assert len(load_results(tmp_path / "run").calls) == 3


def test_a_torn_call_is_cut_off_and_a_damaged_one_is_reported(run, tmp_path):
    file = run("run", games=2).folder / "calls.jsonl"
    file.write_bytes((sound := file.read_bytes()) + b'{"game": 2, "i')
    assert set(run("run", games=4).calls.game) == {0, 1, 2, 3}
    file.write_bytes(b"{}\n" + sound)
    with pytest.raises(InputError, match=r"calls\.jsonl: line 1 is damaged"):
        run("run", games=6)


def test_calls_of_version_1_open(tmp_path):
    folder = shutil.copytree(HERE / "samples" / "three-by-three", tmp_path / "run")
    shutil.copy(HERE / "samples" / "calls.jsonl", folder)
    calls = load_results(folder).calls
    assert list(calls.invalid[:2]) == ["it made no sense", ""] and calls.cost[0] == 0.01
