"""Fitting the classifier again with a user's pairs, and finding out whether that helped."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.model_selection import GroupKFold

from ofakind.errors import InputError, suggestion
from ofakind.language.lexicon import key
from ofakind.matcher.classifier import STAGES, Classifier, affine, load_classifier
from ofakind.matcher.labelled import Pair, fold
from ofakind.matcher.learning import examples
from ofakind.matcher.learning.fitting import FOLDS
from ofakind.matcher.learning.training import refit, with_models
from ofakind.matcher.matcher import Matcher

FEWEST_TO_TELL = 30  # pairs that reach the classifier
MAX_PAIRS = 200_000
_PARTS = 3
# A user's pairs together weigh this share of the shipped ones, but none more than _HEAVIEST.
_OWN_SHARE, _HEAVIEST = 0.25, 20.0


@dataclass(frozen=True)
class Training:
    """A new classifier. `before` and `after` are accuracies on pairs that were held out."""

    classifier: Classifier
    pairs: int
    learned_from: int  # the others are settled by the deciding rules
    before: float | None = None
    after: float | None = None
    p_value: float | None = None  # of the sign test on the pairs whose verdict changed

    @property
    def conclusion(self) -> str:
        """What the figures show, in a sentence."""
        if self.learned_from < FEWEST_TO_TELL or self.p_value is None:
            return (
                f"There are too few pairs to tell whether it helped: {self.learned_from} reach "
                f"the classifier, and it takes at least {FEWEST_TO_TELL}."
            )
        if self.p_value >= 0.05:
            return "Too few verdicts changed to tell the difference from chance."
        better = (self.after or 0) > (self.before or 0)
        return f"The new classifier is {'better' if better else 'worse'} on pairs like these."


def train(
    pairs: Sequence[Pair],
    kind: str = "full",
    embedding_model: str | None = None,
    reader_model: str | None = None,
) -> Training:
    """The shipped classifier, fitted again with these pairs for a matcher of this kind."""
    if kind not in STAGES:
        raise InputError(f"the matcher {kind!r} cannot be trained. {suggestion(kind, STAGES)}")
    if len(pairs) > MAX_PAIRS:
        raise InputError(f"there are {len(pairs):,} pairs, and the limit is {MAX_PAIRS:,}")
    pairs = [replace(pair, kind="") for pair in pairs]  # a user's kinds need not be ours
    own = examples.examples_of(pairs)
    if own.empty and not (embedding_model or reader_model):
        raise InputError(
            "there is nothing to learn from: the deciding rules settle every "
            "pair, and only a ruling can overrule those"
        )
    base, shipped = with_models(
        load_classifier(), examples.thinned_examples(), embedding_model, reader_model
    )
    if own.empty:
        return Training(base, len(pairs), 0)
    own = _with_models_evidence(own, base, kind)
    own["weight"] = np.clip(_OWN_SHARE * len(shipped) / len(own), 1, _HEAVIEST)
    groups = _groups(pairs)
    own["fold"] = [fold(group, FOLDS) for group in groups[own.index]]

    def fitted(rows: pd.DataFrame) -> Classifier:
        stages = STAGES[: STAGES.index(kind) + 1]
        return refit(base, pd.concat([shipped, rows], ignore_index=True), stages)

    def right(classifier: Classifier, places: Sequence[int]) -> list[bool]:
        asked = [pairs[at] for at in places]
        verdicts = Matcher(kind, classifier=classifier).judge_many(p.question for p in asked)
        return [verdict.match == pair.label for verdict, pair in zip(verdicts, asked, strict=True)]

    result = Training(fitted(own), len(pairs), len(own))
    if len(set(groups)) < _PARTS:
        return result
    before = np.array(right(base, range(len(pairs))))
    after = before.copy()
    for _, held in GroupKFold(_PARTS).split(groups, groups=groups):
        after[held] = right(fitted(own[~own.index.isin(held)]), held.tolist())
    changed = int((before != after).sum())
    p_value = binomtest(int((after > before).sum()), changed).pvalue if changed else 1.0
    return replace(result, before=before.mean(), after=after.mean(), p_value=float(p_value))


def _with_models_evidence(own: pd.DataFrame, base: Classifier, kind: str) -> pd.DataFrame:
    if kind != "lexical":
        own = examples.with_similarity(own, base.models["embedding"]["name"])
    if kind == "full":
        states = examples.states(own, base.models["reader"]["name"], base.preamble)
        own = examples.with_probes(own, own.index, affine(states, base.probe))
    return own


def _groups(pairs: Sequence[Pair]) -> np.ndarray:
    """What is held out together: a category or, if there are few, one answer's pairs."""
    if len({pair.family for pair in pairs}) >= 2 * _PARTS:
        return np.array([pair.family for pair in pairs])
    return np.array([min(key(pair.a), key(pair.b)) for pair in pairs])
