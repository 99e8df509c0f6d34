"""Balanced accuracy, and the tables that show where a matcher is right and how sure it is."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ofakind.matcher.labelled import Pair
from ofakind.matcher.verdict import Verdict

_BIN_EDGES = (0, 0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 0.98, 1)
_RESAMPLES = 1000


def labels(pairs: Sequence[Pair]) -> np.ndarray:
    """Whether each pair is labelled a match."""
    return np.array([pair.label for pair in pairs], bool)


def weights(pairs: Sequence[Pair]) -> np.ndarray:
    """Each pair's share of the score: matches weigh as much as the rest, and kinds alike."""
    sizes = Counter((pair.label, pair.kind) for pair in pairs)
    kinds = Counter(label for label, _ in sizes)
    return np.array([1 / (len(kinds) * kinds[p.label] * sizes[p.label, p.kind]) for p in pairs])


def balanced_accuracy(pairs: Sequence[Pair], guesses: ArrayLike) -> float:
    """The accuracy of each kind, averaged within matches and non-matches, then over the two."""
    return float(weights(pairs) @ (labels(pairs) == np.asarray(guesses)))


def interval(pairs: Sequence[Pair], values: ArrayLike) -> tuple[float, float]:
    """A 95% interval for the balanced mean of a value per pair, from resampling within kinds."""
    rng, totals = np.random.default_rng(0), np.zeros(_RESAMPLES)
    table = pd.DataFrame({"weight": weights(pairs), "value": np.asarray(values, float)})
    for _, kind in table.groupby([labels(pairs), np.array([pair.kind for pair in pairs])]):
        found, counts = np.unique(kind.value, return_counts=True)
        drawn = rng.multinomial(len(kind), counts / len(kind), _RESAMPLES)
        totals += drawn @ found * kind.weight.iloc[0]
    low, high = np.quantile(totals, (0.025, 0.975))
    return float(low), float(high)


def best_threshold(pairs: Sequence[Pair], scores: np.ndarray) -> float:
    """The least score to call a match that gives the best balanced accuracy on these pairs."""
    cuts, place = np.unique(scores, return_inverse=True)
    gains = np.bincount(place, weights(pairs) * np.where(labels(pairs), 1, -1))
    from_here_up = np.append(gains[::-1].cumsum()[::-1], 0)
    return float(np.append(cuts, cuts[-1] + 1e-6)[from_here_up.argmax()])


def by_kind(pairs: Sequence[Pair], guesses: dict[str, np.ndarray]) -> pd.DataFrame:
    """Each method's accuracy on each kind of pair, matches first."""
    truth = labels(pairs)
    right = pd.DataFrame({method: guess == truth for method, guess in guesses.items()})
    keys = pd.Series(truth.astype(int), name="label"), pd.Series(p.kind for p in pairs)
    groups = right.groupby([keys[0], keys[1].rename("kind")])
    table = pd.concat([groups.size().rename("pairs"), groups.mean()], axis=1).reset_index()
    return table.sort_values(["label", "kind"], ascending=[False, True], ignore_index=True)


def by_rule(pairs: Sequence[Pair], verdicts: Sequence[Verdict]) -> pd.DataFrame:
    """How many pairs each rule accounts for, and the shares of them that are sure and right."""
    groups = _outcomes(pairs, verdicts).groupby("rule")
    table = groups.agg(pairs=("right", "size"), sure=("sure", "mean"), right=("right", "mean"))
    return table.sort_values("pairs", ascending=False, kind="stable").reset_index()


def calibration(pairs: Sequence[Pair], verdicts: Sequence[Verdict]) -> pd.DataFrame:
    """For each range of probability, its mean and the share of its pairs that do match."""
    table = _outcomes(pairs, verdicts)
    names = [f"{low} to {high}" for low, high in pairwise(_BIN_EDGES)]
    bins = pd.cut(table.probability, list(_BIN_EDGES), labels=names, include_lowest=True)
    found = table.groupby(bins.rename("range"), observed=True).agg(
        pairs=("label", "size"), predicted=("probability", "mean"), matched=("label", "mean")
    )
    return found.reset_index().astype({"range": str})


def _outcomes(pairs: Sequence[Pair], verdicts: Sequence[Verdict]) -> pd.DataFrame:
    return pd.DataFrame(
        [
            (str(v.rule), v.sure, v.match == pair.label, v.probability, pair.label)
            for pair, v in zip(pairs, verdicts, strict=True)
        ],
        columns=["rule", "sure", "right", "probability", "label"],
    )
