"""A matcher and its peers on labelled pairs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ofakind.errors import InputError
from ofakind.matcher.labelled import Pair
from ofakind.matcher.matcher import Matcher
from ofakind.matcher.measuring import scores
from ofakind.matcher.measuring.peers import contestants

# A language model's word on each `(a, b, category)`, or None where it does not say.
Judge = Callable[[list[tuple[str, str, str]]], list[bool | None]]


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The tables that `ofakind evaluate` prints."""

    methods: pd.DataFrame  # balanced accuracy with its 95% interval
    kinds: pd.DataFrame  # each method's accuracy on each kind of pair
    rules: pd.DataFrame
    calibration: pd.DataFrame
    verdicts: pd.DataFrame  # a row for each pair


def evaluate(
    pairs: Sequence[Pair], matcher: Matcher, peers: Sequence[Any] = (), judge: Judge | None = None
) -> Evaluation:
    """The matcher as it stands, beside each peer at the threshold that suits these pairs best."""
    if not pairs:
        raise InputError("there are no pairs to evaluate")
    guesses, rows, judged = {}, [], []
    for name, method in contestants(matcher, peers).items():
        if isinstance(method, Matcher):
            judged.append(method.judge_many((pair.question for pair in pairs), progress=True))
            guesses[name] = np.array([verdict.match for verdict in judged[-1]])
            rows.append(_sureness(pairs, guesses[name], [v.sure for v in judged[-1]]))
        else:
            found = method(pairs)
            rows.append({"threshold": scores.best_threshold(pairs, found)})
            guesses[name] = found >= rows[-1]["threshold"]
    if judge:
        said = judge([pair.question for pair in pairs])
        guesses["judge"] = np.array([bool(same) for same in said])
        rows.append(_sureness(pairs, guesses["judge"], [same is not None for same in said]))
    verdicts = judged[0]
    methods = pd.DataFrame(rows, columns=["sure", "sure_right", "threshold"])
    each = [vars(pair) | verdict.to_json() for pair, verdict in zip(pairs, verdicts, strict=True)]
    return Evaluation(
        _accuracies(pairs, guesses, "method").join(methods),
        scores.by_kind(pairs, guesses),
        scores.by_rule(pairs, verdicts),
        scores.calibration(pairs, verdicts),
        pd.DataFrame(each),
    )


def evaluate_steps(pairs: Sequence[Pair], kind: str) -> pd.DataFrame:
    """The balanced accuracy after each step of a shipped matcher, and what the step added."""
    from ofakind.matcher.measuring.steps import steps

    table = _accuracies(pairs, dict(steps(pairs, kind)), "step")
    return table.assign(added=table.balanced_accuracy.diff())


def _sureness(pairs: Sequence[Pair], guesses: np.ndarray, sure: list[bool]) -> dict[str, float]:
    right = (guesses == scores.labels(pairs))[sure]
    return {"sure": len(right) / len(pairs), "sure_right": right.mean() if any(sure) else np.nan}


def _accuracies(pairs: Sequence[Pair], guesses: dict[str, np.ndarray], name: str) -> pd.DataFrame:
    truth = scores.labels(pairs)
    rows = [
        (method, scores.balanced_accuracy(pairs, guess), *scores.interval(pairs, guess == truth))
        for method, guess in guesses.items()
    ]
    return pd.DataFrame(rows, columns=[name, "balanced_accuracy", "low", "high"])
