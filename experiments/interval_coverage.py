"""Do a tournament's 95% intervals cover the truth 95% of the time?

Simulated bots of known strength play the real schedule. A deal favours some seats and some bots
in all its rotations, so its games are not independent. The truth comes from one very long run.
"""

from itertools import islice

import numpy as np
import pandas as pd
from common import arguments, save

from ofakind.tournament.schedule import Schedule, rotations
from ofakind.tournament.standings import Standings
from ofakind.tournament.tally import Tally, count_line_ups

# Each bot's log strength, the seats at the table, and the deals of one run.
SCENARIOS = [
    ((0.3, 0.0), 2, 20),
    ((0.3, 0.0), 2, 500),
    ((0.6, 0.3, 0.0, 0.0), 4, 25),
    ((0.6, 0.3, 0.0, 0.0), 4, 250),
    ((0.6, 0.3, 0.0), 4, 250),
    ((1.0, 0.6, 0.3, 0.0, 0.0, -1.0), 4, 250),
    ((0.6, 0.3, 0.0, -3.0), 4, 100),
]
FIGURES = {"win_rate": "", "mean_score": "score_", "rating": "rating_"}
SEAT_LUCK, BOT_LUCK = 1.0, 0.7


def simulated_deals(strengths, players, deals, seed):
    """Lines of a run's index."""
    rng = np.random.default_rng(seed)
    for line_up in islice(Schedule(tuple(range(len(strengths))), players, seed), deals):
        form = np.array(strengths) + rng.normal(0, BOT_LUCK, len(strengths))
        luck = rng.normal(0, SEAT_LUCK, players) + rng.gumbel(size=(players, players))
        performances = form[np.array(rotations(line_up))] + luck
        games = [
            {"scores": np.maximum(row, 0).round(), "winners": [row.argmax()], "fault": None}
            for row in performances
        ]
        yield {"line_up": line_up, "games": games}


def standings(strengths, players, deals, seed):
    bots = len(strengths)
    played = simulated_deals(strengths, players, deals, seed)
    return Standings(
        Tally(played, bots, count_line_ups(bots, players)), list(map(str, range(bots)))
    )


def coverage(strengths, players, deals, runs, long_run):
    truth = standings(strengths, players, long_run, seed=0).table.set_index("bot").sort_index()
    equal = {str(bot) for bot, strength in enumerate(strengths) if strengths.count(strength) > 1}
    rows = []
    for seed in range(1, runs + 1):
        found = standings(strengths, players, deals, seed)
        table, gaps = found.table.set_index("bot").sort_index(), found.differences
        row = {
            figure: truth[figure].between(table[f"{prefix}low"], table[f"{prefix}high"]).mean()
            for figure, prefix in FIGURES.items()
        }
        twins = gaps["a"].isin(equal) & gaps["b"].isin(equal)
        rows.append({**row, "equal_told_apart": gaps["apart"][twins].mean()})
    scenario = {"strengths": " ".join(map(str, strengths)), "players": players, "deals": deals}
    return {**scenario, "runs": runs, **pd.DataFrame(rows).mean()}


if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    runs, long_run = (5, 2_000) if args.quick else (500, 100_000)
    rows = [coverage(*scenario, runs, long_run) for scenario in SCENARIOS]
    save(pd.DataFrame(rows), "interval_coverage", args)
