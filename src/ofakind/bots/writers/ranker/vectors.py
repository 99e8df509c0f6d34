"""Sentence embeddings, with those of the shipped data worked out ahead.

So a game on the shipped decks loads no model, and only a new prompt's few texts need one.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ofakind.errors import ModelError
from ofakind.language import models
from ofakind.language.embeddings import embedder
from ofakind.resources import resource

from . import archive

PATH = resource("models", "writer", "vectors.npz")
_DIMENSIONS = 320
_SAME_MODEL = 0.98  # the least cosine between a stored vector and the model's own


@dataclass(frozen=True, eq=False)
class Vectors:
    """Texts' vectors, cut down to their main directions and to a byte a number."""

    rows: dict[str, np.ndarray]
    directions: np.ndarray

    @classmethod
    def build(cls, texts: Iterable[str]) -> "Vectors":
        """Embed these texts."""
        distinct = sorted({text.lower() for text in texts})
        full = _embed(distinct)
        directions = np.linalg.eigh(full.T @ full)[1][:, -_DIMENSIONS:]
        # A rotation spreads the variance over all the bytes, which then lose less.
        turn = np.linalg.qr(np.random.default_rng(0).normal(size=(_DIMENSIONS, _DIMENSIONS)))[0]
        directions = (directions @ turn).astype(np.float16).astype(np.float32)
        return cls(dict(zip(distinct, _bytes(full @ directions), strict=True)), directions)

    def save(self, path: Path) -> None:
        """Write the vectors as a NumPy archive."""
        vectors, directions = np.array(list(self.rows.values())), self.directions.astype(np.float16)
        archive.save(path, texts=self.rows, vectors=vectors, directions=directions)

    @classmethod
    def load(cls, path: Path) -> "Vectors":
        """Read what `save` wrote."""
        stored = archive.load(path)
        rows = dict(zip(archive.lines(stored["texts"]), stored["vectors"], strict=True))
        return cls(rows, stored["directions"].astype(np.float32))

    def compute(self, texts: Sequence[str]) -> np.ndarray:
        """Rows for new texts, from the model, which must be the one that made the stored rows."""
        probe, stored = next(iter(self.rows.items()))
        full = _embed([probe, *texts])
        if full.shape[1] == len(self.directions):
            rows = full @ self.directions
            if unit(rows[0]) @ unit(stored.astype(np.float32)) > _SAME_MODEL:
                return _bytes(rows[1:])
        raise ModelError(
            f"the writers were not trained on the model {models.model_name('ranker')!r}: "
            f"OFAKIND_RANKER_MODEL must name a copy of {models.DEFAULT_MODELS['ranker']}"
        )


@cache
def shipped() -> Vectors:
    """The vectors of the decks, the vocabulary and the labelled prompts."""
    return Vectors.load(PATH)


def encode(texts: Sequence[str]) -> np.ndarray:
    """A unit vector for each text, whatever its case."""
    texts, rows = [text.lower() for text in texts], shipped().rows
    new = [text for text in dict.fromkeys(texts) if text not in rows]
    fresh = dict(zip(new, shipped().compute(new), strict=True)) if new else {}
    return unit(np.array([fresh[t] if t in fresh else rows[t] for t in texts], np.float32))


def unit(vectors: np.ndarray) -> np.ndarray:
    """The vectors at length one; a zero vector stays zero."""
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)


def _embed(texts: Sequence[str]) -> np.ndarray:
    return embedder(models.model_name("ranker")).encode(texts)


def _bytes(vectors: np.ndarray) -> np.ndarray:
    return np.round(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
