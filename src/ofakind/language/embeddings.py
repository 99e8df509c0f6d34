"""Sentence embeddings, cached in memory and on disk."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np

from ofakind.language import devices, models
from ofakind.language.model_cache import ModelCache

_BATCH = 64
_MEMO_SIZE = 60_000


class Embedder:
    """Unit vectors for texts. The model loads only when a text is in neither cache."""

    def __init__(self, name: str, *, use_cache: bool = True) -> None:
        self.name = name
        self._disk = ModelCache("embedding", name, enabled=use_cache)
        self._memo: dict[str, np.ndarray] = {}

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """One row per text. There must be at least one."""
        if len(self._memo) > _MEMO_SIZE:
            self._memo = {}
        memo = self._memo
        if new := [text for text in dict.fromkeys(texts) if text not in memo]:
            new.sort(key=len)  # texts of one length share a batch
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
                device=devices.device(),
                model_kwargs={"use_safetensors": True},
            )

    def _compute(self, texts: list[str]) -> list[bytes]:
        """Texts of one length share a batch: with no padding, none affects another's vector."""
        clean = [text.encode(errors="replace").decode() for text in texts]
        by_length = defaultdict(list)
        for text, tokens in zip(clean, self._model.tokenizer(clean).input_ids, strict=True):
            by_length[len(tokens)].append(text)
        found: dict[str, np.ndarray] = {}
        for length, alike in by_length.items():
            for start in range(0, len(alike), _BATCH):
                batch = alike[start : start + _BATCH]
                filled = batch * math.ceil(models.FEWEST_TOKENS / (length * len(batch)))
                vectors = self._model.encode(
                    filled,
                    batch_size=len(filled),
                    normalize_embeddings=True,
                    show_progress_bar=False,
                )
                found.update(zip(batch, vectors.astype(np.float32), strict=False))
        return [found[text].tobytes() for text in clean]


def embedder(name: str | None = None, *, use_cache: bool = True) -> Embedder:
    """The process's one embedder for a model; by default, the `embedding` model."""
    return _shared(models.model_name("embedding", name), use_cache)


@cache
def _shared(name: str, use_cache: bool) -> Embedder:
    return Embedder(name, use_cache=use_cache)
