from collections import Counter

import numpy as np
import pytest

from ofakind import InputError, compare, load_results
from ofakind.tournament.statistics.sequential import SequentialTest


def verdicts(lead, runs=100, **rates):
    rng, found = np.random.default_rng(0), Counter()
    for _ in range(runs):
        test = SequentialTest(**rates)
        while not test.add(*rng.binomial(2, (1 + lead) / 2, 100) - 1):
            pass
        found[test.verdict] += 1 / runs
    return found


def test_equal_bots_are_seldom_told_apart():
    assert verdicts(0, alpha=0.1, margin=0.2)["equal"] >= 0.9


def test_a_gap_of_the_margin_is_seldom_missed():
    found = verdicts(-0.2, beta=0.1, margin=0.2)
    assert found["b"] >= 0.9
    assert found["a"] == 0


@pytest.mark.parametrize(("chance", "verdict"), [(0.5, "equal"), (0.6, "a"), (0.4, "b")])
def test_deals_weigh_the_same_together_as_one_by_one(chance, verdict):
    leads = np.random.default_rng(0).binomial(2, chance, 1000) - 1
    together, apart = SequentialTest(margin=0.15), SequentialTest(margin=0.15)
    assert together.add(*leads) == [apart.add(lead) for lead in leads][-1] == verdict
    assert (together.deals, together.lead) == (apart.deals, apart.lead)
    assert together.lead == leads[: together.deals].mean()


def test_it_stops_at_the_same_deal_for_any_jobs_and_after_a_resume(tmp_path):
    first = compare("random", "memory", out=tmp_path, jobs=2)
    assert (first.verdict, first.better) == ("b", "memory")
    assert first.games == len(load_results(tmp_path)) < 100
    assert first == compare("random", "memory", jobs=1) == compare("random", "memory", out=tmp_path)


def test_a_bot_is_as_good_as_itself():
    decision = compare("memory", "memory", margin=0.2)
    assert (decision.verdict, decision.better) == ("equal", None)
    assert "cannot be told apart" in repr(decision)


def test_too_few_games_decide_nothing():
    assert compare("memory", "random", games=4).verdict == "undecided"


def test_forfeits_count_against_a_bot(seeker):
    assert compare(seeker("Faulty"), "memory").better == "memory"


@pytest.mark.parametrize(
    ("bots", "settings", "message"),
    [
        (("memory", "random"), {"alpha": 5}, "between 0 and 1"),
        (("random", "random"), {}, "say which game"),
        (("memory", "crowd"), {}, "crowd plays three-of-a-kind"),
        (("embedding", "crowd"), {"players": 2}, "as a team"),
    ],
)
def test_bad_settings_are_named(bots, settings, message):
    with pytest.raises(InputError, match=message):
        compare(*bots, **settings)
