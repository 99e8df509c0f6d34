"""Fitting a whole classifier to a table of examples."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ofakind.language import models
from ofakind.language.fingerprints import fingerprint
from ofakind.matcher.classifier import PROBES, RELATIONS, STAGES, Classifier, Stage
from ofakind.matcher.labelled import shipped_pairs, unseen
from ofakind.matcher.learning import examples
from ofakind.matcher.learning.derived import derived_pairs
from ofakind.matcher.learning.fitting import fit_probe, fit_stage
from ofakind.resources import resource

# The reader is trained on the pairs that leave the light stage in some doubt, as those are the
# ones that it will be asked about.
_READ_BETWEEN = (0.04, 0.985)


def fit(table: pd.DataFrame, features: Sequence[str]) -> tuple[Stage, pd.Series]:
    """A stage on the rows that have all these features, and their out-of-fold probabilities."""
    rows = table.dropna(subset=list(features))
    stage, chances = fit_stage(
        features,
        rows[list(features)].to_numpy(float),
        rows.label.to_numpy(bool),
        rows.relation.to_numpy(int),
        rows.fold.to_numpy(int),
        rows.weight.to_numpy(float),
    )
    return stage, pd.Series(chances, rows.index)


def build() -> tuple[Classifier, pd.DataFrame]:
    """The classifier that `data/` and the default models give, and what it was fitted on."""
    pairs = (*shipped_pairs("train"), *unseen(list(derived_pairs()), shipped_pairs("test")))
    used = {role: _used(models.DEFAULT_MODELS[role]) for role in ("embedding", "reader")}
    preamble = resource("data", "reader_preamble.txt").read_text("utf-8")
    table = examples.examples_of(pairs).reset_index(drop=True)
    lexical, _ = fit(table, examples.features(table))
    table = examples.with_similarity(table, used["embedding"]["name"])
    light, chances = fit(table, examples.features(table))
    doubts = table.index[chances.between(*_READ_BETWEEN)]
    probe, table = _with_reader(table, doubts, used["reader"]["name"], preamble)
    full, _ = fit(table, examples.features(table))
    stages = dict(zip(STAGES, (lexical, light, full), strict=True))
    return Classifier(stages, probe, preamble, used), table


def with_models(
    base: Classifier, table: pd.DataFrame, embedding: str | None, reader: str | None
) -> tuple[Classifier, pd.DataFrame]:
    """The classifier and its examples, fitted to another embedding model, reader or both."""
    if embedding:
        table = examples.with_similarity(table, embedding)
        base = replace(base, models={**base.models, "embedding": _used(embedding)})
    if reader:
        doubts = table.dropna(subset=list(PROBES)).index
        probe, table = _with_reader(table, doubts, reader, base.preamble)
        base = replace(base, probe=probe, models={**base.models, "reader": _used(reader)})
    return refit(base, table, STAGES[1:]) if embedding or reader else base, table


def refit(base: Classifier, table: pd.DataFrame, stages: Sequence[str]) -> Classifier:
    """The classifier with these stages fitted again. The probe stays as it is."""
    fresh = {name: fit(table, base.stages[name].features)[0] for name in stages}
    return replace(base, stages={**base.stages, **fresh})


def _used(name: str) -> dict[str, str]:
    return {"name": name, "fingerprint": fingerprint(name)}


def _with_reader(
    table: pd.DataFrame, doubts: pd.Index, model: str, preamble: str
) -> tuple[np.ndarray, pd.DataFrame]:
    rows = table.loc[doubts]
    probe, scores = fit_probe(
        examples.states(rows, model, preamble),
        rows.label.to_numpy(bool),
        rows.relation.to_numpy(int),
        _narrower(rows),
        rows.fold.to_numpy(int),
    )
    return probe, examples.with_probes(table, doubts, scores)


def _narrower(rows: pd.DataFrame) -> np.ndarray:
    """Which answer is known to be the narrower: 1 the longer, -1 the shorter, 0 neither."""
    longer = rows.longer_is_a_kind + rows.longer_listed_under + rows.words_inside
    lean = longer - rows.shorter_is_a_kind - rows.shorter_listed_under
    return np.sign(lean.to_numpy()) * (rows.relation == RELATIONS.index("specificity")).to_numpy()
