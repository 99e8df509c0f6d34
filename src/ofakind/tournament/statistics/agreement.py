"""How often two bots wrote the same answer, and whether that rises over a game's rounds."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ofakind.tournament.statistics.estimates import MIN_DEALS, TAIL, ratio
from ofakind.tournament.statistics.tally import BLOCKS

Game = tuple[int, Sequence[str], Sequence[dict[str, Any]]]  # its deal, its bots and its rounds
_PAIR = ["bot", "partner"]


class Agreement(NamedTuple):
    """A row for each two bots that met, and a row for each of their rounds."""

    pairs: pd.DataFrame
    rounds: pd.DataFrame


def agreement(games: Iterable[Game], rounds: int) -> Agreement:
    """The share of prompts on which two seats matched. `trend` is its change for each round."""
    # By pair and block of deals: each round's matches, and its prompts.
    counts: dict[tuple[str, ...], dict[int, np.ndarray]] = defaultdict(dict)
    for deal, bots, played in games:
        for a, b in combinations(range(len(bots)), 2) if len(played) == rounds else ():
            said = [
                [any({a, b} <= set(g) for g in c["groups"]) for c in r["comparisons"]]
                for r in played
            ]
            blocks = counts[tuple(sorted((bots[a], bots[b])))]
            found = np.array([list(map(sum, said)), list(map(len, said))])
            blocks[deal % BLOCKS] = blocks.get(deal % BLOCKS, 0) + found
    pairs, by_round = [], []
    for pair, blocks in sorted(counts.items()):
        matches, prompts = np.array(list(blocks.values())).swapaxes(0, 1)
        share = ratio_of_sums(matches.sum(axis=1), prompts.sum(axis=1), 0, 1)
        pairs.append((*pair, int(prompts.sum()), *share, *_trend(matches, prompts)))
        for at in range(rounds):
            share = ratio_of_sums(matches[:, at], prompts[:, at], 0, 1)
            by_round.append((*pair, at + 1, int(prompts[:, at].sum()), *share))
    figures = ["prompts", "agreement", "low", "high"]
    return Agreement(
        pd.DataFrame(pairs, columns=[*_PAIR, *figures, "trend", "trend_low", "trend_high"]),
        pd.DataFrame(by_round, columns=[*_PAIR, "round", *figures]),
    )


def _trend(matches: np.ndarray, prompts: np.ndarray) -> tuple[float, float, float]:
    """The least-squares slope of the share of matches against the round."""
    centred = np.arange(matches.shape[1]) - (matches.shape[1] - 1) / 2
    return ratio_of_sums(matches @ centred, prompts @ centred**2, -1, 1)


def ratio_of_sums(
    top: np.ndarray, bottom: np.ndarray, least: float, most: float = math.inf
) -> tuple[float, float, float]:
    """A ratio of sums over independent deals or prompts, with its 95% interval by Student's t.

    The interval is at least wide enough for a match that has not been seen in so many prompts.
    """
    from scipy.special import stdtrit

    value, deals = float(ratio(top.sum(), bottom.sum())), len(top)
    if deals < MIN_DEALS or np.isnan(value):
        return value, np.nan, np.nan
    error = np.std(top - value * bottom, ddof=1) / bottom.mean() / deals**0.5
    reach = max(-stdtrit(deals - 1, TAIL) * error, -np.log(TAIL) / bottom.sum())
    return round(value, 9), round(max(value - reach, least), 9), round(min(value + reach, most), 9)
