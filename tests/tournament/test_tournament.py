import subprocess
import sys

import pandas as pd
import pytest

from ofakind import InputError, Seeker, Tournament
from ofakind.clock import CELLS
from ofakind.plugins import describe_error
from ofakind.tournament.schedule import derive_seed
from ofakind.tournament.storage.calls import Journal
from ofakind.tournament.workers import dealer

NOTEBOOK = """
import functools, multiprocessing
from ofakind import Seeker, Tournament

multiprocessing.set_start_method("spawn")
FIRST = 0

@functools.cache
def count(n):
    return count(n - 1) + 1 if n else FIRST

class Stubborn(Seeker):
    def __init__(self, skip=0):
        self.skip = skip

    def reveal(self, view):
        return view.reveals[count(self.skip) % len(view.reveals)]

bots = [Stubborn, Stubborn(skip=2), "__main__:Stubborn[skip=3]", "memory"]
results = Tournament("three-by-three", bots, games=8, rules={"turn_limit": 50}).run("run", jobs=2)
print(*results.bots, len(results.faults), "torch" in __import__("sys").modules)
"""


@pytest.fixture(scope="module")
def results(seeker):
    bots = [
        "memory",
        "random",
        seeker("GlobalChance"),
        seeker("SetOrder"),
        seeker("Homebody[bias=0.5]"),
    ]
    tournament = Tournament("three-by-three", bots, players=3, games=29, seed=3)
    return tournament, tournament.run(jobs=1, progress=False)


def test_games_are_rounded_up_to_whole_deals_each_played_in_every_rotation(results):
    records = list(results[1].records())
    assert len(records) == 30
    for first in range(0, 30, 3):
        deal = records[first : first + 3]
        assert len({record.new_game().deck for record in deal}) == 1
        assert all(len({record.bots[seat] for record in deal}) == 3 for seat in range(3))
    assert len({record.new_game().deck for record in records}) == 10


def test_even_careless_bots_give_the_same_results_for_any_jobs(results, stored):
    again = results[0].run(jobs=3, progress=False)
    assert stored(again.folder) == stored(results[1].folder)
    assert again.standings.to_json() == results[1].standings.to_json()


def test_any_game_replays_from_its_record(results):
    for summary in results[1].summaries():
        game = results[1].record(summary.game).replay()
        assert (game.over, game.winners, game.scores) == (True, summary.winners, summary.scores)
    with pytest.raises(InputError, match="games 0 to 29"):
        results[1].record(30)


def test_the_tidy_tables_agree_with_the_standings(results):
    means = results[1].seats.groupby("bot")[["win", "score"]].mean()
    table = results[1].standings.table.set_index("bot").sort_index()
    assert list(means.win) == pytest.approx(list(table.win_rate))
    assert list(means.score) == pytest.approx(list(table.mean_score))


@pytest.mark.parametrize(("form", "read"), [("parquet", pd.read_parquet), ("csv", pd.read_csv)])
def test_export(results, tmp_path, form, read):
    paths = results[1].export(tmp_path / "tables", form)
    assert [path.stem for path in paths] == ["standings", "games", "seats", "faults"]
    pd.testing.assert_frame_equal(read(paths[0]), results[1].standings.table, check_dtype=False)
    pd.testing.assert_frame_equal(read(paths[2]), results[1].seats)


def test_every_seat_of_every_game_has_a_seed_of_its_own_and_none_is_the_deals():
    seeds = []

    class Listener(Seeker):
        def start(self, seat, players, seed):
            seeds.append(seed)
            super().start(seat, players, seed)

        def reveal(self, view):
            return view.reveals[0]

    plan = Tournament("three-by-three", [Listener], rules={"turn_limit": 1}).plan
    dealer.Dealer(plan, [0] * CELLS).play(
        [(deal, (0,) * 4) for deal in range(5)], {}, Journal().account([])
    )
    assert len(set(seeds)) == 5 * 4 * 4
    assert not set(seeds) & {0, *(derive_seed(0, "deal", deal) for deal in range(5))}


def test_unfinished_games_are_counted_apart():
    tournament = Tournament("three-by-three", "random", players=2, games=4, rules={"turn_limit": 1})
    standings = tournament.run(jobs=1).standings
    assert (standings.unfinished, standings.table.win_rate.item()) == (4, 0)


def test_a_class_from_a_notebook_or_an_unguarded_script_plays_and_resumes(tmp_path):
    (tmp_path / "script.py").write_text(NOTEBOOK)
    for way in (["-c", NOTEBOOK], ["script.py"]):
        done = subprocess.run([sys.executable, *way], cwd=tmp_path, capture_output=True, text=True)
        assert (
            done.stdout == "Stubborn Stubborn[skip=2] __main__:Stubborn[skip=3] memory 0 False\n"
        ), done.stderr


def test_a_class_from_a_test_plays():
    class First(Seeker):
        def reveal(self, view):
            return view.reveals[0]

    results = Tournament("three-by-three", [First, "memory"], games=4).run(jobs=1)
    assert results.faults.empty


def test_a_fault_in_code_with_no_file_is_placed_by_its_function():
    cell = {}
    exec("class Mine:\n    def reveal(self):\n        return 1 / 0", cell)
    with pytest.raises(ZeroDivisionError) as raised:
        cell["Mine"]().reveal()
    assert describe_error(raised.value.with_traceback(raised.tb.tb_next)).endswith(
        "(Mine.reveal, line 3)"
    )


def test_temporary_results_go_with_their_object():
    results = Tournament("three-by-three", "memory", games=4).run(jobs=1)
    folder = results.folder
    assert "<table" in results._repr_html_()
    del results
    assert not folder.exists()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"game": "three-by-tree"}, "Did you mean 'three-by-three'"),
        ({"bots": None}, "either the bots"),
        ({"table": "memory,memory"}, "either the bots"),
        ({"bots": None, "table": "memory,memory", "players": 3}, "the table seats 2"),
        ({"bots": " , "}, "1 to 50 bots"),
        ({"players": 7}, "2 to 6 players"),
        ({"games": 0}, "games must be a whole number from 1"),
        ({"seed": "1"}, "whole number"),
        ({"time_limit": float("nan")}, "positive number"),
        ({"rules": {"refere": True}}, "Did you mean 'referee'"),
        ({"rules": {"referee": "no"}}, "true or false"),
        (
            {"matcher": "lexical", "game": "three-of-a-kind", "bots": "memory"},
            "plays three-by-three",
        ),
        ({"rulings": "absent.json", "game": "three-of-a-kind", "bots": "random"}, "no such file"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(InputError, match=message):
        Tournament(**{"game": "three-by-three", "bots": "memory", **settings})
