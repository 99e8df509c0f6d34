"""Sentence embeddings, cached in memory and on disk."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np

from ofakind.language import models
from ofakind.language.cache import DiskCache

_MEMO_SIZE = 60_000


class Embedder:
    """Unit vectors for texts. The model loads only when a text is in neither cache."""

    def __init__(self, name: str, *, use_cache: bool = True) -> None:
        self.name = name
        self._disk = DiskCache("embedding", name, models.version(name), enabled=use_cache)
        self._memo: dict[str, np.ndarray] = {}

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """One row per text. There must be at least one."""
        if len(self._memo) > _MEMO_SIZE:
            self._memo = {}
        memo = self._memo
        if new := [text for text in dict.fromkeys(texts) if text not in memo]:
            for text, value in zip(new, self._disk.fetch(new, self._compute), strict=True):
                memo[text] = np.frombuffer(value, np.float32)
        return np.array([memo[text] for text in texts])

    @cached_property
    def _model(self) -> Any:
        with models.loading(self.name):
            models.quiet_transformers()
            from sentence_transformers import SentenceTransformer

            return SentenceTransformer(
                str(models.locate(self.name)),
                device=models.device(),
                model_kwargs={"use_safetensors": True},
            )

    def _compute(self, texts: list[str]) -> list[bytes]:
        clean = [text.encode(errors="replace").decode() for text in texts]
        vectors = self._model.encode(
            clean, batch_size=64, normalize_embeddings=True, show_progress_bar=False
        )
        return [vector.astype(np.float32).tobytes() for vector in vectors]


def embedder(name: str | None = None, *, use_cache: bool = True) -> Embedder:
    """The process's one embedder for a model; by default, the `embedding` model."""
    return _shared(models.model_name("embedding", name), use_cache)


@cache
def _shared(name: str, use_cache: bool) -> Embedder:
    return Embedder(name, use_cache=use_cache)
