"""Do a tournament's 95% intervals cover the truth 95% of the time?

Simulated bots of known strength play the real schedule. A deal favours some seats and some bots
in all its rotations, so its games are not independent. The truth comes from one very long run.
The last row is of real seekers, whose one long run is cut into short ones.
"""

from itertools import islice

import numpy as np
import pandas as pd
from common import arguments, save

from ofakind import Tournament
from ofakind.tournament.schedule import Schedule, rotations
from ofakind.tournament.standings import Standings
from ofakind.tournament.store import read_index
from ofakind.tournament.tally import Tally, count_line_ups

# Each bot's log strength, the seats at the table, and the deals of one run.
SCENARIOS = [
    ((0.3, 0.0), 2, 8),
    ((0.3, 0.0), 2, 20),
    ((0.3, 0.0), 2, 1000),
    ((0.6, 0.3, 0.0, 0.0), 4, 25),
    ((0.6, 0.3, 0.0, 0.0), 4, 250),
    ((0.6, 0.3, 0.0), 4, 250),
    ((1.0, 0.6, 0.3, 0.0, 0.0, -1.0), 4, 250),
    ((0.6, 0.3, 0.0, -3.0), 4, 100),
    ((1.0, 0.6, 0.6, 0.3, 0.3, 0.0, -0.3, -0.6), 4, 25),
]
REAL_BOTS = {"memory": "memory", "twin": "memory", "forgetful": "forgetful[capacity=12]"}
REAL_DEALS = 30
# Each figure's table, the columns that name a row, its own column, and its interval's prefix.
FIGURES = {
    "win_rate": ("table", ["bot"], "win_rate", ""),
    "mean_score": ("table", ["bot"], "mean_score", "score_"),
    "rating": ("table", ["bot"], "rating", "rating_"),
    "head_to_head": ("head_to_head", ["bot", "opponent"], "share", ""),
    "seat_effect": ("seat_effect", ["seat"], "win_rate", ""),
}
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


def standings(deals, bots, players):
    return Standings(Tally(deals, bots, count_line_ups(bots, players)), list(map(str, range(bots))))


def coverage(truth, runs, equal):
    """How often each kind of interval holds its truth, and how often equal bots are told apart."""
    rows = []
    for found in runs:
        row = {}
        for figure, (name, keys, column, prefix) in FIGURES.items():
            both = getattr(found, name).merge(getattr(truth, name), on=keys, suffixes=("", "*"))
            both = both.dropna(subset=f"{prefix}low")
            row[figure] = both[f"{column}*"].between(both[f"{prefix}low"], both[f"{prefix}high"])
        gaps = found.differences.itertuples()
        row["equal_told_apart"] = pd.Series([g.apart for g in gaps if {g.a, g.b} in equal])
        rows.append({figure: held.mean() for figure, held in row.items()})
    return {"runs": len(rows), **pd.DataFrame(rows).mean()}


def simulated(strengths, players, deals, runs, long_run):
    def run(length, seed):
        return standings(simulated_deals(strengths, players, length, seed), len(strengths), players)

    equal = [{str(bot) for bot, own in enumerate(strengths) if own == s} for s in set(strengths)]
    found = coverage(run(long_run, 0), (run(deals, seed + 1) for seed in range(runs)), equal)
    return {"bots": " ".join(map(str, strengths)), "players": players, "deals": deals, **found}


def real(runs):
    """One long run of real seekers, cut into short ones."""
    players = len(REAL_BOTS)
    games = runs * REAL_DEALS * players
    results = Tournament("three-by-three", REAL_BOTS, players=players, games=games).run(jobs=1)
    deals = list(read_index(results.folder))
    pieces = (deals[start : start + REAL_DEALS] for start in range(0, len(deals), REAL_DEALS))
    truth = standings(deals, players, players)
    found = coverage(truth, (standings(piece, players, players) for piece in pieces), [{"0", "1"}])
    return {"bots": " ".join(REAL_BOTS), "players": players, "deals": REAL_DEALS, **found}


if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    runs, long_run = (2, 500) if args.quick else (300, 50_000)
    rows = [simulated(*scenario, runs, long_run) for scenario in SCENARIOS]
    save(pd.DataFrame([*rows, real(runs)]), "interval_coverage", args)
