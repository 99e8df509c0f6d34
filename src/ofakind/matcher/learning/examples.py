"""Tables of examples: a row for each labelled pair that no rule decides, with its evidence."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from ofakind.language.embeddings import embedder
from ofakind.language.reader import reader
from ofakind.matcher import evidence
from ofakind.matcher.answer_pair import AnswerPair, Evidence
from ofakind.matcher.classifier import PROBES, RELATIONS, load_classifier
from ofakind.matcher.labelled import Pair, fold
from ofakind.matcher.learning.fitting import FOLDS
from ofakind.matcher.reading.pairing import ReadPair, as_read
from ofakind.matcher.rules.deciding import decide
from ofakind.resources import resource
from ofakind.terminal import progress

SHIPPED = resource("models", "matcher", "examples.npz")
# The columns that are not evidence. A relation is a place in RELATIONS, or -1 if it is unknown.
ABOUT = ["a", "b", "category", "kind", "label", "relation", "fold", "weight"]
_RELATION_OF_KIND = {name: name for name in RELATIONS} | {
    "form": "synonym",
    "plural": "spelling",
    "sibling": "different",
    "lookalike": "different",
    "unrelated": "different",
}
_READ_AT_ONCE = 256
_EASY, _EASY_STEP = 0.03, 8  # an easy row's error, and how many such rows make one


def examples_of(pairs: Sequence[Pair]) -> pd.DataFrame:
    """The pairs with their lexical evidence. The index is a pair's place among those given."""
    rows = {}
    for at, pair in enumerate(pairs):
        both = AnswerPair.of(pair.a, pair.b, pair.category)
        if decide(both) is None:
            name = _RELATION_OF_KIND.get(pair.kind)
            relation = RELATIONS.index(name) if name else -1
            about = pair.a, pair.b, pair.category, pair.kind, pair.label, relation
            rows[at] = (
                (*about, fold(pair.family, FOLDS, "fold"), pair.weight),
                evidence.lexical(as_read(both)),
            )
    table = pd.DataFrame([about for about, _ in rows.values()], list(rows), ABOUT)
    return _joined(table, [found for _, found in rows.values()])


def with_similarity(table: pd.DataFrame, model: str) -> pd.DataFrame:
    """The table with this embedding model's evidence."""
    return _joined(table, evidence.similarity(_comparisons(table), embedder(model)))


def with_probes(table: pd.DataFrame, rows: pd.Index, scores: np.ndarray) -> pd.DataFrame:
    """The table with the probe's scores on these rows, and none on the others."""
    return table.drop(columns=list(PROBES), errors="ignore").join(
        pd.DataFrame(scores, rows, list(PROBES))
    )


def states(table: pd.DataFrame, model: str, preamble: str) -> np.ndarray:
    """The reader's state after each pair."""
    items = list(map(evidence.reader_item, _comparisons(table)))
    waiting = sorted(set(items))  # those that begin alike share that work
    found: dict[tuple[str, ...], np.ndarray] = {}
    with progress(len(waiting), "pair") as bar:
        for start in range(0, len(waiting), _READ_AT_ONCE):
            part = waiting[start : start + _READ_AT_ONCE]
            found.update(zip(part, reader(model, preamble, True).read(part), strict=True))
            bar.update(len(part))
    return np.array([found[item] for item in items])


def features(table: pd.DataFrame) -> list[str]:
    """The names of the evidence."""
    return [name for name in table.columns if name not in ABOUT]


def save_examples(table: pd.DataFrame, path: Path = SHIPPED) -> None:
    """Keep the examples, so that fitting again needs no model to read them again."""
    about = {"features": features(table), "rows": table[ABOUT].to_numpy().tolist()}
    np.savez_compressed(
        path,
        about=np.frombuffer(json.dumps(about).encode(), np.uint8),
        evidence=np.ascontiguousarray(table[features(table)].to_numpy(np.float16).T),
    )


def shipped_examples() -> pd.DataFrame:
    """What the shipped classifier was fitted on."""
    with np.load(SHIPPED, allow_pickle=False) as saved:
        about = json.loads(saved["about"].tobytes())
        found = pd.DataFrame(saved["evidence"].T.astype(float), columns=about["features"])
    return pd.DataFrame(about["rows"], columns=ABOUT).join(found)


def thinned_examples() -> pd.DataFrame:
    """The shipped examples, with one easy row standing for several. A fit is then faster."""
    table, stage = shipped_examples(), load_classifier().stages["lexical"]
    chances = stage.chances_of(table[list(stage.features)].to_numpy(float))
    easy = ((chances - table.label.astype(float)).abs() < _EASY) & table[PROBES[0]].isna()
    table.loc[easy, "weight"] *= _EASY_STEP
    return table[~easy | (table.index % _EASY_STEP == 0)].reset_index(drop=True)


def _comparisons(table: pd.DataFrame) -> list[ReadPair]:
    return [as_read(pair) for pair in map(AnswerPair.of, table.a, table.b, table.category)]


def _joined(table: pd.DataFrame, found: Sequence[Evidence]) -> pd.DataFrame:
    more = pd.DataFrame(found, table.index, dtype=float)
    return table.drop(columns=more.columns, errors="ignore").join(more)
