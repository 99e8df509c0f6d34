"""Does `ofakind compare` keep to its stated error rates, and how soon does it stop?

Deals of two games are simulated with a known lead, and the test runs at its defaults: 5% for each
kind of error, and a margin of 5 points. The two games of a deal are independent, or always alike.
"""

from collections import Counter

import numpy as np
import pandas as pd

from experiments.common import arguments, save
from ofakind.tournament.comparison import MAX_GAMES
from ofakind.tournament.statistics.sequential import SequentialTest

LEADS = (0.0, 0.05, 0.1, 0.2)
DEALS_AT_ONCE = 250


def one_test(lead, alike, rng):
    """The verdict, and the games that it took."""
    draws = 1 if alike else 2
    test = SequentialTest()
    while not test.verdict and 2 * test.deals < MAX_GAMES:
        wins = rng.binomial(draws, (1 + lead) / 2, DEALS_AT_ONCE)
        test.add(*(2 * wins / draws - 1).tolist())
    return test.verdict or "undecided", 2 * test.deals


def error_rates(lead, alike, runs):
    rng = np.random.default_rng(0)
    verdicts, games = zip(*(one_test(lead, alike, rng) for _ in range(runs)), strict=True)
    shares = {key: Counter(verdicts)[key] / runs for key in ("a", "b", "equal", "undecided")}
    scenario = {"lead": lead, "games_of_a_deal": "alike" if alike else "independent"}
    return {**scenario, "runs": runs, **shares, "median_games": np.median(games)}


if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    runs = 3 if args.quick else 2000
    rows = [error_rates(lead, alike, runs) for alike in (False, True) for lead in LEADS]
    save(pd.DataFrame(rows), "compare_error_rates", args)
