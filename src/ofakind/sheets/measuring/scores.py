"""From each prompt's tally to a method's scores, with their 95% intervals."""

import numpy as np
import pandas as pd
from scipy.stats import binomtest

_RESAMPLES = 1000


def prompt_scores(prompts: pd.DataFrame) -> dict[str, float]:
    """The shares of prompts that are right and, if there was a review, its questions a round."""
    found = _share("right", prompts.right)
    if "right_after_review" in prompts:
        rounds = _by_round(prompts, "questions")
        found |= _share("right_after_review", prompts.right_after_review)
        found |= _ratio("questions_a_round", rounds.questions, np.ones(len(rounds)))
    return found


def pair_scores(prompts: pd.DataFrame) -> dict[str, float]:
    """Recall and precision, with no help."""
    rounds = _by_round(prompts, "found", "missed", "false")
    recall = _ratio("recall", rounds.found, rounds.found + rounds.missed)
    return recall | _ratio("precision", rounds.found, rounds.found + rounds.false)


def _by_round(prompts: pd.DataFrame, *columns: str) -> pd.DataFrame:
    return prompts.groupby(["sheet", "round"], sort=False)[list(columns)].sum()


def _share(name: str, right: pd.Series) -> dict[str, float]:
    low, high = binomtest(int(right.sum()), len(right)).proportion_ci(method="wilson")
    return {name: right.mean(), f"{name}_low": low, f"{name}_high": high}


def _ratio(name: str, above: pd.Series, below: pd.Series | np.ndarray) -> dict[str, float]:
    """A ratio of sums over rounds. Whole rounds are resampled, as their pairs hang together."""
    counts, rng = np.array([above, below], float), np.random.default_rng(0)
    rounds = counts.shape[1]
    drawn = (counts[:, rng.integers(rounds, size=rounds)].sum(axis=1) for _ in range(_RESAMPLES))
    ratios = [top / bottom for top, bottom in drawn if bottom]
    low, high = np.quantile(ratios, (0.025, 0.975)) if ratios and rounds > 1 else (np.nan, np.nan)
    value = counts[0].sum() / counts[1].sum() if counts[1].any() else np.nan
    return {name: value, f"{name}_low": low, f"{name}_high": high}
