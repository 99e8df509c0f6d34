"""Training a classifier: from scratch on `data/`, or again with a user's pairs added."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from ofakind.language import models
from ofakind.language.embeddings import embedder
from ofakind.language.reader import reader
from ofakind.matcher import evidence
from ofakind.matcher.classifier import PROBES, RELATIONS, STAGES, Classifier, Stage
from ofakind.matcher.comparison import Comparison
from ofakind.matcher.derived import derived_pairs
from ofakind.matcher.fitting import FOLDS, fit_probe, fit_stage
from ofakind.matcher.pairs import Pair, fold, shipped_pairs, unseen
from ofakind.resources import resource
from ofakind.terminal import progress

# The reader is trained on a wider range of the light stage's probabilities than it is asked about.
_READ_BETWEEN = (0.01, 0.998)
_OWN_PAIR_WEIGHT = 3.0
_RELATION_OF_KIND = {name: name for name in RELATIONS} | {
    "form": "synonym",
    "plural": "spelling",
    "sibling": "different",
    "lookalike": "different",
    "unrelated": "different",
}
_READ_AT_ONCE = 256


@dataclass
class Examples:
    """Labelled pairs that no rule decides, with a row of evidence on each."""

    pairs: list[Pair]
    comparisons: list[Comparison]
    evidence: pd.DataFrame
    weights: np.ndarray

    @classmethod
    def of(cls, pairs: Sequence[Pair], weight: float = 1.0) -> "Examples":
        """The pairs with their lexical evidence."""
        compared = [(pair, Comparison.of(pair.a, pair.b, pair.category)) for pair in pairs]
        kept = [(pair, both) for pair, both in compared if evidence.decide(both) is None]
        found = pd.DataFrame([evidence.lexical(both) for _, both in kept], dtype=float)
        return cls([p for p, _ in kept], [c for _, c in kept], found, np.full(len(kept), weight))

    def __add__(self, other: "Examples") -> "Examples":
        return Examples(
            self.pairs + other.pairs,
            self.comparisons + other.comparisons,
            pd.concat([self.evidence, other.evidence], ignore_index=True),
            np.concatenate([self.weights, other.weights]),
        )

    def targets(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each pair's label, its relation (-1 if unknown) and its fold."""
        relations = [_RELATION_OF_KIND.get(pair.kind) for pair in self.pairs]
        return (
            np.array([pair.label for pair in self.pairs], bool),
            np.array([RELATIONS.index(name) if name else -1 for name in relations]),
            np.array([fold(pair.family, FOLDS, "fold") for pair in self.pairs]),
        )

    def fit(self, features: Sequence[str]) -> tuple[Stage, np.ndarray]:
        """A stage on the rows that have all these features, and out-of-fold probabilities."""
        x = self.evidence[list(features)].to_numpy()
        rows = ~np.isnan(x).any(axis=1)
        chances = np.full(len(x), np.nan)
        targets = (target[rows] for target in self.targets())
        labels, relations, folds = targets
        stage, chances[rows] = fit_stage(
            features, x[rows], labels, relations, folds, self.weights[rows]
        )
        return stage, chances

    def add_similarity(self, model: str) -> None:
        """Add the embedding model's evidence."""
        found = evidence.similarity(self.comparisons, embedder(model))
        self.evidence = self.evidence.join(pd.DataFrame(found, dtype=float))

    def states(self, rows: Sequence[int], model: str, preamble: str) -> np.ndarray:
        """The reader's state after each of these pairs."""
        items = [evidence.reader_item(self.comparisons[row]) for row in rows]
        parts = []
        with progress(len(items), "pair") as bar:
            for start in range(0, len(items), _READ_AT_ONCE):
                parts.append(
                    reader(model, preamble, True).read(items[start : start + _READ_AT_ONCE])
                )
                bar.update(len(parts[-1]))
        return np.vstack(parts)

    def ids(self) -> list[int]:
        """A number for each pair that does not depend on its place."""
        texts = (f"{pair.category}\t{pair.a}\t{pair.b}".encode() for pair in self.pairs)
        return [int.from_bytes(hashlib.sha256(text).digest()[:7]) for text in texts]


def training_pairs() -> tuple[Pair, ...]:
    """The model-labelled and the derived pairs, without the test split."""
    return (*shipped_pairs("train"), *unseen(list(derived_pairs()), shipped_pairs("test")))


def build(
    own: Sequence[Pair] = (), embedding_model: str | None = None, reader_model: str | None = None
) -> tuple[Classifier, Examples]:
    """A classifier from scratch, and what it was fitted on. The models read every pair."""
    names = {
        "embedding": models.model_name("embedding", embedding_model),
        "reader": models.model_name("reader", reader_model),
    }
    used = {role: {"name": n, "fingerprint": models.fingerprint(n)} for role, n in names.items()}
    preamble = resource("data", "reader_preamble.txt").read_text("utf-8")
    examples = Examples.of(training_pairs()) + Examples.of(own, _OWN_PAIR_WEIGHT)
    lexical, _ = examples.fit(list(examples.evidence))
    examples.add_similarity(names["embedding"])
    light, chances = examples.fit(list(examples.evidence))
    rows = np.flatnonzero((_READ_BETWEEN[0] < chances) & (chances < _READ_BETWEEN[1]))
    labels, relations, folds = (target[rows] for target in examples.targets())
    narrower = _narrower(examples.evidence.iloc[rows]) * (
        relations == RELATIONS.index("specificity")
    )
    states = examples.states(rows.tolist(), names["reader"], preamble)
    probe, scores = fit_probe(states, labels, relations, narrower, folds)
    examples.evidence = examples.evidence.join(pd.DataFrame(scores, rows, list(PROBES)))
    full, _ = examples.fit(list(examples.evidence))
    return Classifier(
        dict(zip(STAGES, (lexical, light, full), strict=True)), probe, preamble, used
    ), examples


def _narrower(found: pd.DataFrame) -> np.ndarray:
    """Which answer the lexicon or the words show to be the narrower: 1 the longer, -1 the shorter."""
    longer = found.longer_is_a_kind + found.longer_listed_under + found.words_inside
    return np.sign(longer - found.shorter_is_a_kind - found.shorter_listed_under).to_numpy()


def save_model_evidence(classifier: Classifier, examples: Examples, path: Path) -> None:
    """Keep the models' evidence on the training pairs, so that a refit need not read them again."""
    lexical = classifier.stages["lexical"].features
    found = examples.evidence.drop(columns=list(lexical)).set_axis(examples.ids())
    found[~found.index.duplicated()].astype(np.float16).pipe(
        lambda table: np.savez_compressed(
            path,
            ids=table.index.to_numpy(),
            names=np.array(list(table), str),
            values=table.to_numpy(),
        )
    )


def shipped_examples() -> Examples:
    """The training pairs with all their evidence. No model is loaded."""
    examples = Examples.of(training_pairs())
    with np.load(resource("models", "matcher_evidence.npz"), allow_pickle=False) as saved:
        found = pd.DataFrame(saved["values"].astype(float), saved["ids"], saved["names"].tolist())
    examples.evidence = examples.evidence.join(found.reindex(examples.ids()).reset_index(drop=True))
    return examples


def own_examples(pairs: Sequence[Pair], base: Classifier, kind: str) -> Examples:
    """A user's pairs with the evidence that this kind of matcher gathers."""
    examples = Examples.of([replace(pair, kind="") for pair in pairs], _OWN_PAIR_WEIGHT)
    if examples.pairs and kind != "lexical":
        examples.add_similarity(base.models["embedding"]["name"])
    if examples.pairs and kind == "full":
        rows = range(len(examples.pairs))
        states = examples.states(rows, base.models["reader"]["name"], base.preamble)
        examples.evidence = examples.evidence.join(
            pd.DataFrame(evidence.reading(states, base.probe))
        )
    return examples


def refit(base: Classifier, examples: Examples, kind: str) -> Classifier:
    """The classifier with the stages that `kind` uses fitted again. The probe stays as it is."""
    used = {"lexical": STAGES[:1], "light": STAGES[:2], "full": STAGES}[kind]
    fresh = {name: examples.fit(base.stages[name].features)[0] for name in used}
    return replace(base, stages={**base.stages, **fresh})
