"""Do a tournament's 95% intervals cover the truth 95% of the time?

Simulated bots of known strength play the real schedule. A deal favours some seats and some bots
in all its rotations, so its games are not independent. The truth comes from one very long run.
The last row is of real seekers, whose one long run is cut into short ones.
"""

from collections import defaultdict
from itertools import islice
from math import isnan
from typing import NamedTuple

import numpy as np
import pandas as pd
from tqdm import tqdm

from experiments.common import arguments, save
from ofakind import Tournament
from ofakind.tournament.schedule import Schedule, count_line_ups, rotations
from ofakind.tournament.statistics.standings import Standings
from ofakind.tournament.statistics.tally import Tally
from ofakind.tournament.storage.index import read_index


class Scenario(NamedTuple):
    strengths: tuple[float, ...]  # each bot's, as a logarithm
    players: int
    deals: int  # in one run
    forfeits: float = 0.0  # the share of its games that the first bot forfeits


SCENARIOS = [
    Scenario((0.3, 0), 2, 8),
    Scenario((0.3, 0), 2, 20),
    Scenario((0.3, 0), 2, 1000),
    Scenario((0.6, 0.3, 0, 0), 4, 25),
    Scenario((0.6, 0.3, 0, 0), 4, 250),
    Scenario((0.6, 0.3, 0), 4, 100),
    Scenario((1, 0.6, 0.3, 0, 0, -1), 4, 250),
    Scenario((1, 0.6, 0.6, 0.3, 0.3, 0, -0.3, -0.6), 4, 25),
    Scenario((0.3, 0, -5), 3, 50),
    Scenario((0.6, 0, 0), 3, 50, forfeits=0.2),
]
REAL_BOTS = {"memory": "memory", "twin": "memory", "forgetful": "forgetful[capacity=12]"}
REAL_DEALS = 25
# Each figure's table, the columns that name a row, its own column, and its interval's prefix.
FIGURES = {
    "win_rate": ("table", ["bot"], "win_rate", ""),
    "mean_score": ("table", ["bot"], "mean_score", "score_"),
    "rating": ("table", ["bot"], "rating", "rating_"),
    "head_to_head": ("head_to_head", ["bot", "opponent"], "share", ""),
    "cross_play": ("cross_play", ["bot", "partner"], "mean_score", ""),
    "seat_effect": ("seat_effect", ["seat"], "win_rate", ""),
}
SEAT_LUCK, BOT_LUCK = 1.0, 0.7


def simulated_deals(scenario, deals, seed):
    """Lines of a run's index."""
    rng, strengths, players = np.random.default_rng(seed), scenario.strengths, scenario.players
    for line_up in islice(Schedule(tuple(range(len(strengths))), players, seed), deals):
        form = rng.normal(strengths, BOT_LUCK)
        luck = rng.normal(0, SEAT_LUCK, players) + rng.gumbel(size=(players, players))
        seatings, games = rotations(line_up), []
        performances = form[np.array(seatings)] + luck
        scores, best = np.maximum(performances, 0).round().tolist(), performances.argmax(axis=1)
        for seating, points, winner in zip(seatings, scores, best.tolist(), strict=True):
            forfeited = 0 in seating and rng.random() < scenario.forfeits
            fault = {"seat": seating.index(0)} if forfeited else None
            games.append({"scores": points, "winners": [] if fault else [winner], "fault": fault})
        yield {"line_up": line_up, "games": games}


def standings(deals, bots, players):
    return Standings(Tally(deals, bots, count_line_ups(bots, players)), list(map(str, range(bots))))


def figures(found):
    """Each figure's value, low and high, by its kind and its row."""
    spans = {}
    for kind, (name, keys, column, prefix) in FIGURES.items():
        columns = [*keys, column, f"{prefix}low", f"{prefix}high"]
        for *row, value, low, high in zip(*map(getattr(found, name).get, columns), strict=True):
            spans[kind, *row] = value, low, high
    return spans


def coverage(long_run, runs, equal):
    """How often each kind of interval holds its truth, and how often equal bots are told apart."""
    truth, held, count = figures(long_run), defaultdict(list), 0
    for found in runs:
        count += 1
        for key, (_, low, high) in figures(found).items():
            if not isnan(low):
                held[key[0]].append(low <= truth[key][0] <= high)
        for gap in found.differences.itertuples():
            if {gap.a, gap.b} in equal:
                held["equal_told_apart"].append(gap.apart)
    return {"runs": count, **{kind: np.mean(hits) for kind, hits in held.items()}}


def simulated(scenario, runs, quick):
    strengths, players, deals, forfeits = scenario
    long_run = 500 if quick else max(10_000, 100 * deals)

    def run(length, seed):
        return standings(simulated_deals(scenario, length, seed), len(strengths), players)

    equal = [{str(bot) for bot, own in enumerate(strengths) if own == s} for s in set(strengths)]
    found = coverage(run(long_run, 0), (run(deals, seed + 1) for seed in range(runs)), equal)
    bots = " ".join(map(str, strengths))
    return {"bots": bots, "players": players, "deals": deals, "forfeits": forfeits, **found}


def real(runs):
    """One long run of real seekers, cut into short ones."""
    players = len(REAL_BOTS)
    games = runs * REAL_DEALS * players
    results = Tournament("three-by-three", REAL_BOTS, players=players, games=games).run(jobs=1)
    deals = list(read_index(results.folder))
    pieces = (deals[start : start + REAL_DEALS] for start in range(0, len(deals), REAL_DEALS))
    truth = standings(deals, players, players)
    found = coverage(truth, (standings(piece, players, players) for piece in pieces), [{"0", "1"}])
    bots = " ".join(REAL_BOTS)
    return {"bots": bots, "players": players, "deals": REAL_DEALS, "forfeits": 0.0, **found}


if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    runs = 2 if args.quick else 300
    rows = [simulated(scenario, runs, args.quick) for scenario in tqdm(SCENARIOS)]
    save(pd.DataFrame([*rows, real(runs)]), "interval_coverage", args)
