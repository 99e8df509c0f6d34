"""Fitting a whole classifier to a table of examples."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ofakind.language import models
from ofakind.language.fingerprints import fingerprint
from ofakind.matcher import context
from ofakind.matcher.classifier import PROBES, RELATIONS, STAGES, Classifier, Network, Stage
from ofakind.matcher.labelled import Pair, pairs_in, shipped_pairs, unseen
from ofakind.matcher.learning import examples, tables
from ofakind.matcher.learning.derived import derived_pairs
from ofakind.matcher.learning.fitting import fit_network, fit_probe, fit_relations
from ofakind.matcher.learning.typed import typed_pairs
from ofakind.resources import resource

# The reader is trained on the pairs that leave the light stage in some doubt, as those are the
# ones that it will be asked about. Of the plentiful derived and pile pairs it gets the hardest.
_READ_BETWEEN, _HARDEST = (0.03, 0.98), (0.1, 0.95)
_TABLE_UNITS = 12


def fit(table: pd.DataFrame, features: Sequence[str]) -> tuple[Stage, pd.Series]:
    """A stage on the rows that have all these features, and their out-of-fold probabilities."""
    rows = table.dropna(subset=list(features))
    network, chances = _network(rows, features)
    relation = fit_relations(rows[list(features)].to_numpy(float), rows.relation.to_numpy(int))
    return Stage(**vars(network), relation=relation), pd.Series(chances, rows.index)


def _network(
    rows: pd.DataFrame, features: Sequence[str], **options: int
) -> tuple[Network, np.ndarray]:
    return fit_network(
        features,
        rows[list(features)].to_numpy(float),
        rows.label.to_numpy(bool),
        rows.fold.to_numpy(int),
        rows.weight.to_numpy(float),
        **options,
    )


def fit_table(table: pd.DataFrame, chances: pd.Series) -> tuple[Network, pd.Series]:
    """The network that weighs a pair again at a table, from a stage's out-of-fold probabilities."""
    found = tables.surroundings(table, chances)
    network, again = _network(
        table.loc[found.index].join(found), [*found, *context.OWN], units=_TABLE_UNITS
    )
    return network, pd.Series(again, found.index)


def training_pairs(held_out: Sequence[Pair]) -> tuple[list[Pair], list[Pair]]:
    """The written pairs with those of the training games, and the derived and pile pairs.

    None has the two answers of a held-out pair, nor a category of the test split.
    """
    test, known = shipped_pairs("test"), {pair.keys for pair in held_out}
    blind = {pair.keys for pair in pairs_in(resource("data", "pairs", "blind"))}
    typed = pairs_in(resource("data", "pairs", "typed"))
    games, piles = ([p for p in part if p.keys not in blind] for part in tables.table_pairs())
    parts = (*shipped_pairs("train"), *games), (*derived_pairs(), *typed_pairs(), *typed, *piles)
    first, second = ([p for p in unseen(part, test) if p.keys not in known] for part in parts)
    return first, second


def build(held_out: Sequence[Pair] = ()) -> tuple[Classifier, pd.DataFrame]:
    """The classifier that `data/` and the default models give, and what it was fitted on."""
    written, plentiful = training_pairs(held_out)
    used = {role: _used(models.DEFAULT_MODELS[role]) for role in ("embedding", "reader")}
    preamble = resource("data", "reader_preamble.txt").read_text("utf-8")
    table = examples.examples_of([*written, *plentiful])
    is_written, table = table.index < len(written), table.reset_index(drop=True)
    fits = {"lexical": fit(table, examples.features(table))}
    table = examples.with_similarity(table, used["embedding"]["name"])
    fits["light"] = _, light = fit(table, examples.features(table))
    doubts = table.index[light.between(*_HARDEST) | (light.between(*_READ_BETWEEN) & is_written)]
    probe, table = _with_reader(table, doubts, used["reader"]["name"], preamble)
    full, chances = fit(table, examples.features(table))
    fits["full"] = full, chances.combine_first(light)
    stages = {
        name: replace(stage, table=fit_table(table, chances)[0])
        for name, (stage, chances) in fits.items()
    }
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
    """The classifier with these stages fitted again. The probe and the table networks stay."""
    fresh = {
        name: replace(fit(table, base.stages[name].features)[0], table=base.stages[name].table)
        for name in stages
    }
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
