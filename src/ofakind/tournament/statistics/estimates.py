"""Figures with their 95% intervals, from a tally."""

import math
from typing import NamedTuple

import numpy as np

from ofakind.tournament.statistics.tally import RESAMPLES, Tally

TAIL = 0.025
MIN_DEALS = 6  # with fewer, even winning every deal is too likely by chance
ELO = 400 / math.log(10)
PRIOR_WINS = 0.5  # and as many losses, shared among a bot's opponents, to keep ratings finite
_NEWTON_STEPS = 100

Deals = np.ndarray | int  # how many deals each figure rests on


class Estimate(NamedTuple):
    """Figures and the ends of their intervals. What is not known is NaN."""

    value: np.ndarray
    low: np.ndarray
    high: np.ndarray


def interval(tally: Tally, value: np.ndarray, resampled: np.ndarray, deals: Deals) -> Estimate:
    """A percentile bootstrap interval. With few deals it takes wider percentiles, from Student's t.

    In a large field, each figure rests on only some of the run's deals. One that has fewer than
    `MIN_DEALS` gets no interval, since resampling so few would claim more than they show.
    """
    from scipy.special import ndtr, stdtrit

    tail = ndtr(stdtrit(np.maximum(np.minimum(deals - 1, tally.freedom), 1), TAIL))
    ordered = np.sort(resampled, axis=0)  # NaN goes last
    last = np.maximum((~np.isnan(ordered)).sum(axis=0) - 1, 0)
    cut = (tail * last).astype(int)
    ends = np.take_along_axis(ordered, np.stack([cut, last - cut]), axis=0)
    low, high = np.where(deals >= MIN_DEALS, ends, np.nan)
    return Estimate(value, np.minimum(low, value), np.maximum(high, value))


def ratio(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    """The quotient, or NaN where there is nothing to divide by."""
    return top / np.where(bottom > 0, bottom, np.nan)


def _mean(tally: Tally, top: str, bottom: str, deals: Deals) -> Estimate:
    """One of the tally's sums for each unit of another."""
    value = ratio(tally.total[top], tally.total[bottom])
    return interval(tally, value, ratio(tally.resampled(top), tally.resampled(bottom)), deals)


def mean_scores(tally: Tally, points: str, games: str, deals: Deals) -> Estimate:
    """One of the tally's sums of points, for each of the games or seats that another counts."""
    return as_score(_mean(tally, points, games, deals), deals)


def as_score(estimate: Estimate, deals: Deals) -> Estimate:
    """A mean score's interval, widened for unseen deals that score a point more or less.

    Without it, a bot that has not scored yet would get 0 to 0.
    """
    value, low, high = estimate
    unseen = _unseen(deals)
    low = np.minimum(low, value - np.minimum(value, 1) * unseen)
    return Estimate(value, low, np.maximum(high, value + unseen))


def win_rates(tally: Tally) -> Estimate:
    """Each bot's wins for each seat. Its copies share one win a game, which caps the interval."""
    total = tally.total
    cap = np.nan_to_num(ratio(total["games"], total["seats"]), nan=1.0)
    found = _mean(tally, "wins", "seats", total["deals"])
    of_cap = _as_rate(Estimate(*(np.minimum(part / cap, 1) for part in found)), total["deals"])
    return Estimate(*(part * cap for part in of_cap))


def seat_win_rates(tally: Tally) -> Estimate:
    """Each seat's wins for each game that nobody forfeited."""
    deals = tally.total["clean_deals"]
    return _as_rate(_mean(tally, "seat_wins", "clean_games", deals), deals)


def head_to_head(tally: Tally) -> Estimate:
    """Of the wins that went to i or to j when both were at the table, i's share, seat for seat."""

    def share(wins: np.ndarray, forfeits: np.ndarray) -> np.ndarray:
        return ratio(wins, wins + wins.swapaxes(-1, -2) + forfeits)

    value = share(tally.total["pair_wins"], tally.total["pair_forfeits"])
    resampled = share(tally.resampled("pair_wins"), tally.resampled("pair_forfeits"))
    deals = tally.total["decisive_deals"]
    return _as_rate(interval(tally, value, resampled, deals), deals)


def ratings(tally: Tally) -> tuple[np.ndarray, np.ndarray]:
    """Each bot's rating, and its rating in each resample.

    The model is that a seat wins in proportion to its strength, and 400 points are a factor of ten.
    It follows that the head-to-head shares obey the Bradley-Terry model, which is fitted to them.
    """
    bots = len(tally.total["seats"])
    known = tally.total["seats"] > 0
    prior = np.full((1, bots, bots), PRIOR_WINS / max(bots - 1, 1))
    # The prior varies too, or a bot that never won would get an interval of no width.
    drawn = np.random.default_rng(1).gamma(prior, size=(RESAMPLES, bots, bots))
    priors = np.concatenate([prior, np.maximum(drawn, prior / 1000)])
    wins, forfeits = (
        np.concatenate([tally.total[name][None], tally.resampled(name)])
        for name in ("pair_wins", "pair_forfeits")
    )
    others = 1 - np.eye(bots)
    wins = (wins + priors) * others
    strengths = _fit(wins)
    # Zero is the field's mean strength, which a hopeless bot's vague rating hardly moves.
    strengths -= np.log(np.exp(strengths[:, known]).mean(axis=1, keepdims=True))
    if forfeits.any():
        strengths = _charge_forfeits(strengths, wins, forfeits * others)
    rated = np.where(known, ELO * strengths, np.nan)
    return rated[0], rated[1:]


def _as_rate(estimate: Estimate, deals: Deals) -> Estimate:
    """A rate's interval, widened for outcomes that have not occurred yet.

    Resampling cannot show what it has never seen: no win in 20 deals would give 0 to 0. Where there
    are too few deals to resample, each counts as one toss of a coin (Clopper-Pearson).
    """
    from scipy.special import betaincinv

    value, low, high = estimate
    wins, losses = value * deals, (1 - value) * deals
    low = np.where(np.isnan(low), betaincinv(wins, losses + 1, TAIL), low)
    high = np.where(np.isnan(high), betaincinv(wins + 1, losses, 1 - TAIL), high)
    unseen = _unseen(deals)
    low, high = np.fmin(low, value * (1 - unseen)), np.fmax(high, value + (1 - value) * unseen)
    return Estimate(value, np.nan_to_num(low, nan=0.0), np.nan_to_num(high, nan=1.0))


def _unseen(deals: Deals) -> np.ndarray:
    """The upper 97.5% bound on the rate of an outcome that did not occur in this many deals."""
    return 1 - TAIL ** (1 / np.maximum(deals, 1))


def _chances(own: np.ndarray, rivals: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(rivals[:, None, :] - own[:, :, None]))


def _fit(wins: np.ndarray) -> np.ndarray:
    """The log strengths that make each matrix of wins most likely, by Newton's method."""
    meetings = wins + wins.swapaxes(1, 2)
    strengths = np.zeros(wins.shape[:2])
    for _ in range(_NEWTON_STEPS):
        chances = _chances(strengths, strengths)
        slope = (wins - meetings * chances).sum(axis=2)
        spread = meetings * chances * (1 - chances)
        # Adding 1 everywhere fixes the sum of the strengths, which the wins leave free.
        curvature = np.eye(wins.shape[1]) * spread.sum(axis=2, keepdims=True) - spread + 1
        step = np.linalg.solve(curvature, slope[..., None])[..., 0]
        largest = np.abs(step).max(axis=1, keepdims=True)
        strengths += step / np.maximum(largest, 1)
        if largest.max() < 1e-6:
            break
    return strengths


def _charge_forfeits(strengths: np.ndarray, wins: np.ndarray, forfeits: np.ndarray) -> np.ndarray:
    """Each bot's strength with its forfeits as losses, against rivals who gain nothing by them."""
    meetings = wins + wins.swapaxes(1, 2) + forfeits
    own = strengths.copy()
    for _ in range(_NEWTON_STEPS):
        chances = _chances(own, strengths)
        spread = (meetings * chances * (1 - chances)).sum(axis=2)
        step = (wins - meetings * chances).sum(axis=2) / np.maximum(spread, 1e-12)
        own += np.clip(step, -1, 1)
        if np.abs(step).max() < 1e-6:
            break
    return own
