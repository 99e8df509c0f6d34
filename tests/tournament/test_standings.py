import json
from itertools import islice

import numpy as np
import pytest

from ofakind.tournament.schedule import Schedule, rotations
from ofakind.tournament.statistics.estimates import ELO
from ofakind.tournament.statistics.standings import Standings
from ofakind.tournament.statistics.tally import BLOCKS, Tally


def game(*winners, scores=(1, 1), fault=None):
    fault = None if fault is None else {"seat": fault, "kind": "error", "cause": ""}
    return {"scores": scores, "winners": winners, "fault": fault}


def standings(deals, names="ab", line_ups=1, **options):
    lines = ({"line_up": line_up, "games": games} for line_up, games in deals)
    return Standings(Tally(lines, len(names), line_ups), list(names), **options)


def row(found, bot):
    return found.table.set_index("bot").loc[bot]


def simulated(strengths, line_ups, seed):
    """Deals in which a seat wins in proportion to its strength."""
    rng = np.random.default_rng(seed)
    for line_up in line_ups:
        seats = np.log(strengths)[np.array(rotations(line_up))]
        winners = (seats + rng.gumbel(size=seats.shape)).argmax(axis=1)
        yield line_up, [game(winner, scores=[0] * len(line_up)) for winner in winners]


A_SWEEPS, B_SWEEPS = ((0, 1), [game(0), game(1)]), ((0, 1), [game(1), game(0)])
SEAT_0_WINS = ((0, 1), [game(0), game(0)])


def test_a_shared_win_is_split_and_an_unfinished_game_is_nobodys():
    found = standings([((0, 1), [game(0, 1), game(1)]), ((0, 1), [game(), game(0, scores=(5, 1))])])
    assert (row(found, "a").win_rate, row(found, "b").win_rate) == (1.5 / 4, 1.5 / 4)
    assert (row(found, "a").mean_score, row(found, "b").mean_score) == (1, 2)
    assert (found.games, found.ties, found.unfinished, found.faults) == (4, 1, 1, 0)
    assert list(found.table.ties) == list(found.table.unfinished) == [1, 1]


def test_win_rate_is_per_seat():
    found = standings([((0, 1, 1), [game(0, scores=(0, 0, 0))] * 3)] * 4)
    assert list(found.table.win_rate) == pytest.approx([1 / 3, 1 / 3])
    assert (row(found, "a").seats, row(found, "b").seats) == (12, 24)
    assert list(found.head_to_head.share) == [0.5, 0.5]
    assert row(found, "b").high < 1 / 2 < row(found, "a").high  # two copies cannot both win


def test_a_fault_is_a_loss_for_its_bot_and_changes_no_figure_of_another():
    clean = [A_SWEEPS, B_SWEEPS] * 10
    before = standings(clean)
    after = standings([*clean, *[((0, 1), [game(fault=0), game(fault=1)])] * 20])
    figures = ["win_rate", "mean_score", "rating", "seats"]
    assert list(row(after, "b")[figures]) == list(row(before, "b")[figures])
    assert list(row(after, "a")[["win_rate", "mean_score", "faults"]]) == [0.25, 0.5, 40]
    assert row(after, "a").rating == pytest.approx(-ELO * np.log(3), abs=5)
    assert after.unfinished == 0


def test_a_bot_with_no_counted_game_has_unknown_figures():
    found = standings([((0, 1), [game(fault=0), game(fault=1)])] * 10)
    b = json.loads(json.dumps(found.to_json(), allow_nan=False))["standings"][1]
    assert (b["bot"], b["win_rate"], b["low"], b["high"]) == ("b", None, 0, 1)
    assert "b has no game that counts." in found.notes()


def test_whole_deals_are_resampled():
    swingy, steady = standings([A_SWEEPS, B_SWEEPS] * 200), standings([SEAT_0_WINS] * 400)
    assert row(swingy, "a").high - 0.5 == pytest.approx(1.96 * 0.5 / 400**0.5, rel=0.1)
    assert row(steady, "a").high - 0.5 < 0.005


def test_the_interval_keeps_its_width_once_blocks_hold_several_deals():
    rng, deals = np.random.default_rng(0), 5 * BLOCKS
    found = standings([A_SWEEPS if coin else B_SWEEPS for coin in rng.integers(2, size=deals)])
    width = row(found, "a").high - row(found, "a").low
    assert width == pytest.approx(2 * 1.96 * 0.5 / deals**0.5, rel=0.12)


@pytest.mark.parametrize(("deals", "low"), [(1, 0.025), (20, 0.832)])
def test_winning_everything_is_not_taken_for_certainty(deals, low):
    found = standings([A_SWEEPS] * deals)
    assert list(row(found, "a")[["win_rate", "low", "high"]]) == pytest.approx(
        [1, low, 1], abs=1e-3
    )
    assert found.differences.apart.item() == (deals == 20)


def test_never_scoring_is_not_taken_for_certainty():
    found = standings([((0, 1), [game(0, scores=(3, 0)), game(1, scores=(0, 3))])] * 20)
    spans = found.table[["score_low", "score_high"]].to_numpy()
    assert spans == pytest.approx(np.array([[2.832, 3.168], [0, 0.168]]), abs=1e-3)
    assert (found.cross_play.low < found.cross_play.high).all()


def test_a_figure_that_rests_on_few_deals_claims_little_however_long_the_run():
    newcomer = ((0, 2), [game(0), game(0)])
    found = standings([*[A_SWEEPS, B_SWEEPS] * 50, *[newcomer] * 3], "abc", 3)
    assert row(found, "c")[["score_low", "rating_high"]].isna().all()
    assert row(found, "a")[["score_low", "rating_high"]].notna().all()
    assert list(row(found, "c")[["low", "high"]]) == pytest.approx([0.039, 0.961], abs=1e-3)
    assert not found.differences.apart.any()
    assert found.notes()[1].startswith("Fewer than 6 deals count for c,")


def test_intervals_cover_the_truth():
    runs = [standings(simulated([2, 1], [(0, 1)] * 30, seed)) for seed in range(80)]
    assert 0.88 <= np.mean([row(r, "a").low <= 2 / 3 <= row(r, "a").high for r in runs]) < 1


def test_ratings_recover_the_strengths_at_a_table_of_four():
    strengths = np.array([4, 2, 1, 1, 0.5])
    line_ups = islice(Schedule(tuple(range(5)), 4, 0), 2000)
    table = standings(simulated(strengths, line_ups, 0), "abcde", 5).table.sort_values("bot")
    assert list(table.rating) == pytest.approx(ELO * np.log(strengths / strengths.mean()), abs=20)


def test_a_rating_allows_for_the_opponents_faced():
    found = standings(simulated([9, 3, 1, 0.1], [(0, 1), (1, 2), (2, 3)] * 300, 0), "abcd", 3)
    assert row(found, "c").win_rate > row(found, "b").win_rate
    assert list(found.table.sort_values("rating").bot) == list("dcba")


def test_it_says_when_two_bots_cannot_be_told_apart():
    found = standings(simulated([1, 1, 0.1], [(0, 1, 2)] * 100, 0), "abc")
    (note,) = found.notes()
    assert sorted(note.split()[:3]) == ["a", "and", "b"]
    assert "cannot be told apart" in note
    assert note in repr(found)


def test_the_seat_effect_is_shown_apart():
    found = standings([SEAT_0_WINS] * 50)
    assert list(found.seat_effect.win_rate) == [1, 0]
    assert list(found.table.win_rate) == [0.5, 0.5]


def test_the_challenge_ranks_pairs():
    def deal(line_up, points):
        return line_up, [game(0, 1, scores=(points, points))] * 2

    deals = [deal((0, 1), 6), deal((2, 1), 33), deal((0, 2), 18)] * 8
    found = standings(deals, "abc", 3, challenge=True)
    assert found.pairs[["pair", "mean_score", "band"]].to_numpy().tolist() == [
        ["b + c", 33, "Incredible Mind Meld"],
        ["a + c", 18, "Amazing Teamwork"],
        ["a + b", 6, "Brains Not Linking Up Yet"],
    ]
    assert found.cross_play.set_index(["bot", "partner"]).mean_score["c", "a"] == 18
    assert found.differences.apart.all()
    assert found.ties == 0


def test_names_stay_text(capsys):
    found = standings([A_SWEEPS, B_SWEEPS] * 4, ["<script>", "[red]\x1b[2J" + "o" * 200])
    found.show(details=True)
    assert "<script>" not in found._repr_html_()
    assert "&lt;script&gt;" in found._repr_html_()
    assert "o" * 200 + "</td>" in found._repr_html_()
    assert "\x1b" not in capsys.readouterr().out + repr(found) + found._repr_html_()
