"""A language model's inner state after it reads a short text, computed fast and repeatably.

Only the lower layers run, and nothing is generated. Texts are packed end to end without padding,
and those that begin alike share that work. Attention is computed text by text, so that on a
CPU a state does not depend on what else was in the batch.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

import numpy as np

from ofakind.language import models
from ofakind.language.cache import DiskCache

DEPTH = 2 / 3  # of the layers; later ones turn from meaning to the next word
_LAST_TOKENS = 3  # whose states are kept
_TOKENS_AT_ONCE = 384
_ATTENTION = "ofakind_spans"


@dataclass(eq=False)
class _Span:
    """Tokens that see each other and everything in the span before them."""

    tokens: list[int]
    before: "_Span | None" = None
    keep: bool = False  # others follow it
    memory: dict[int, tuple[Any, Any]] = field(default_factory=dict)  # keys and values by layer

    @property
    def start(self) -> int:
        return self.before.start + len(self.before.tokens) if self.before else 0


class Reader:
    """Reads texts, each given in pieces, after a fixed preamble. The model loads when needed."""

    def __init__(self, name: str, preamble: str, *, use_cache: bool = True) -> None:
        self.name, self._preamble = name, preamble
        namespace = "reader", name, models.version(name), f"{DEPTH:.3f} {_LAST_TOKENS}", preamble
        self._disk = DiskCache(*namespace, enabled=use_cache)

    def read(self, items: Sequence[Sequence[str]]) -> np.ndarray:
        """One row per item: the states at the last tokens of its last piece, end to end."""
        values = self._disk.fetch([json.dumps(item) for item in items], self._compute)
        return np.array([np.frombuffer(value, np.float16) for value in values], np.float32)

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        with models.loading(self.name):
            transformers = models.quiet_transformers()
            transformers.AttentionInterface.register(_ATTENTION, _attend)
            config = transformers.AutoConfig.from_pretrained(models.locate(self.name))
            config.num_hidden_layers = round(config.num_hidden_layers * DEPTH)
            tokenizer, network = models.load_pretrained(
                self.name,
                "AutoModel",
                config=config,
                attn_implementation=_ATTENTION,
                dtype="bfloat16",
            )
            models.widen_if_slow(network)
            return tokenizer, network

    @cached_property
    def _opening(self) -> _Span:
        span = _Span(self._loaded[0](self._preamble).input_ids, keep=True)
        with models.loading(self.name):
            self._run([span])
            if not span.memory:
                raise TypeError("a reader must be a decoder such as Llama, Qwen or SmolLM")
        return span

    def _compute(self, keys: list[str]) -> list[bytes]:
        import torch

        found = {}
        for batch in self._batches(sorted(keys)):
            for (key, _), state in zip(batch, self._run([span for _, span in batch]), strict=True):
                last = [max(at, -len(state)) for at in range(-_LAST_TOKENS, 0)]
                found[key] = state[last].to("cpu", torch.float16).numpy().tobytes()
        return [found[key] for key in keys]

    def _batches(self, keys: list[str]) -> Iterator[list[tuple[str, _Span]]]:
        batch: list[tuple[str, _Span]] = []
        path = [("", self._opening)]  # the pieces that the last text began with
        for key in keys:
            *beginning, ending = json.loads(key)
            for depth, piece in enumerate(beginning, 1):
                if depth == len(path) or path[depth][0] != piece:
                    path[depth:] = [(piece, _Span(self._tokens(piece), path[depth - 1][1], True))]
                    batch.append(("", path[depth][1]))
            batch.append((key, _Span(self._tokens(ending), path[len(beginning)][1])))
            if sum(len(span.tokens) for _, span in batch) >= _TOKENS_AT_ONCE or key == keys[-1]:
                yield batch
                batch = []

    def _tokens(self, text: str) -> list[int]:
        encoded = self._loaded[0](text, add_special_tokens=False, split_special_tokens=True)
        return list(encoded.input_ids)

    def _run(self, spans: list[_Span]) -> Sequence[Any]:
        """The states of each span's tokens."""
        import torch

        network = self._loaded[1]
        short = models.FEWEST_TOKENS - sum(len(span.tokens) for span in spans)
        packed = [*spans, _Span([0] * short)] if short > 0 else spans
        tokens = [token for span in packed for token in span.tokens]
        places = [span.start + at for span in packed for at in range(len(span.tokens))]
        with torch.inference_mode():
            states = network(
                torch.tensor([tokens], device=network.device),
                position_ids=torch.tensor([places], device=network.device),
                use_cache=False,
                spans=packed,
            ).last_hidden_state[0]
        return states.split([len(span.tokens) for span in packed])[: len(spans)]


@cache
def reader(name: str, preamble: str, use_cache: bool) -> Reader:
    """The process's one reader for a model and a preamble."""
    return Reader(name, preamble, use_cache=use_cache)


def _attend(
    layer: Any, query: Any, key: Any, value: Any, mask: Any, *, spans: list[_Span], **options: Any
) -> tuple[Any, None]:
    """Causal attention within each span and over the spans before it."""
    import torch

    sizes = [len(span.tokens) for span in spans]
    outputs = []
    parts = (tensor.split(sizes, dim=2) for tensor in (query, key, value))
    for span, queries, keys, values in zip(spans, *parts, strict=True):
        if span.keep:
            span.memory[layer.layer_idx] = keys.contiguous(), values.contiguous()
        seen, earlier = [(keys, values)], span.before
        while earlier:
            seen.insert(0, earlier.memory[layer.layer_idx])
            earlier = earlier.before
        keys, values = (torch.cat(side, dim=2) for side in zip(*seen, strict=True))
        visible = torch.ones(len(span.tokens), keys.shape[2], dtype=torch.bool, device=query.device)
        outputs.append(
            torch.nn.functional.scaled_dot_product_attention(
                queries,
                keys,
                values,
                attn_mask=visible.tril(span.start),
                scale=options.get("scaling"),
                enable_gqa=True,
            )
        )
    return torch.cat(outputs, dim=2).transpose(1, 2), None
