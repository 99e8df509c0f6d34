"""A language model's inner state after it reads a short text, computed fast and repeatably.

Only the lower layers run, and nothing is generated.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np

from ofakind.language import models
from ofakind.language.model_cache import ModelCache
from ofakind.language.packing import Segment, load_decoder, run
from ofakind.language.quantisation import round_if_slow

DEPTH = 2 / 3  # of the layers; later ones turn from meaning to the next word
_LAST_TOKENS = 3  # whose states are kept
_TOKENS_AT_ONCE = 384


class Reader:
    """Reads texts, each given in pieces, after a fixed preamble. The model loads when needed."""

    def __init__(self, name: str, preamble: str, *, use_cache: bool = True) -> None:
        self.name, self._preamble = name, preamble
        shape = f"{DEPTH:.3f} {_LAST_TOKENS}"
        self._disk = ModelCache("reader", name, shape, preamble, enabled=use_cache)

    def read(self, items: Sequence[Sequence[str]]) -> np.ndarray:
        """One row per item: the states at the last tokens of its last piece, end to end."""
        values = self._disk.fetch([json.dumps(item) for item in items], self._compute)
        return np.array([np.frombuffer(value, np.float16) for value in values], np.float32)

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        with models.loading(self.name):
            folder = models.locate(self.name)
            config = models.quiet_transformers().AutoConfig.from_pretrained(folder)
            config.num_hidden_layers = round(config.num_hidden_layers * DEPTH)
            tokenizer, network = load_decoder(self.name, "AutoModel", config=config)
            round_if_slow(network, folder)
            return tokenizer, network

    @cached_property
    def _opening(self) -> Segment:
        segment = Segment(self._loaded[0](self._preamble).input_ids, keep=True)
        with models.loading(self.name):
            run(self._loaded[1], [segment])
        return segment

    def _compute(self, keys: list[str]) -> list[bytes]:
        import torch

        found = {}
        for batch in self._batches(sorted(keys)):
            for (key, _), state in zip(
                batch, run(self._loaded[1], [segment for _, segment in batch]), strict=True
            ):
                last = [max(at, -len(state)) for at in range(-_LAST_TOKENS, 0)]
                found[key] = state[last].to("cpu", torch.float16).numpy().tobytes()
        return [found[key] for key in keys]

    def _batches(self, keys: list[str]) -> Iterator[list[tuple[str, Segment]]]:
        batch: list[tuple[str, Segment]] = []
        path = [("", self._opening)]  # the pieces that the last text began with
        for key in keys:
            *beginning, ending = json.loads(key)
            for depth, piece in enumerate(beginning, 1):
                if depth == len(path) or path[depth][0] != piece:
                    path[depth:] = [(piece, Segment(self._tokens(piece), path[depth - 1][1], True))]
                    batch.append(("", path[depth][1]))
            batch.append((key, Segment(self._tokens(ending), path[len(beginning)][1])))
            if (
                sum(len(segment.tokens) for _, segment in batch) >= _TOKENS_AT_ONCE
                or key == keys[-1]
            ):
                yield batch
                batch = []

    def _tokens(self, text: str) -> list[int]:
        encoded = self._loaded[0](text, add_special_tokens=False, split_special_tokens=True)
        return list(encoded.input_ids)


@cache
def reader(name: str, preamble: str, use_cache: bool) -> Reader:
    """The process's one reader for a model and a preamble."""
    return Reader(name, preamble, use_cache=use_cache)
