from collections import Counter
from itertools import combinations, islice

import pytest

from ofakind.tournament.schedule import Schedule, derive_seed, rotations


def line_ups(bots, players, deals, seed=0):
    return list(islice(Schedule(tuple(range(bots)), players, seed), deals))


def test_rotations_put_each_bot_in_each_seat_with_the_same_neighbours():
    assert rotations((0, 1, 2)) == [(0, 1, 2), (2, 0, 1), (1, 2, 0)]


@pytest.mark.parametrize("bots", range(1, 10))
@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_seats_are_shared_evenly_however_early_the_run_stops(bots, players):
    seats = Counter(dict.fromkeys(range(bots), 0))
    for line_up in line_ups(bots, players, 60):
        copies = [line_up.count(bot) for bot in range(bots)]
        seats.update(line_up)
        assert len(line_up) == players
        assert max(copies) - min(copies) <= 1
        assert max(seats.values()) - min(seats.values()) <= 1


@pytest.mark.parametrize(("bots", "players"), [(4, 2), (5, 2), (5, 4), (7, 3), (12, 4)])
def test_each_pair_of_a_large_field_meets_about_as_often(bots, players):
    tables = line_ups(bots, players, 600)
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    assert len(met) == bots * (bots - 1) // 2
    assert max(met.values()) - min(met.values()) <= 4


def test_neighbours_change_from_deal_to_deal_unless_the_table_is_fixed():
    assert len(set(line_ups(3, 3, 50))) == 6
    assert set(islice(Schedule((0, 1, 1), 3, 0, fixed=True), 50)) == {(0, 1, 1)}


def test_the_seed_decides_the_schedule():
    assert line_ups(6, 4, 30) == line_ups(6, 4, 50)[:30] != line_ups(6, 4, 30, seed=1)


def test_derived_seeds_never_change():
    assert derive_seed(0, "deal", 0) == 76554455970525263
