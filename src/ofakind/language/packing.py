"""Running a decoder on many short texts that follow one preamble.

Texts are packed end to end without padding, and those that begin alike share that work. Attention
is computed text by text, so that on a CPU no result depends on what else was in the batch.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ofakind.language import models

_ATTENTION = "ofakind_packed"
NO_DECODER = "it must be a decoder such as Llama, Qwen or SmolLM"


@dataclass(eq=False)
class Segment:
    """Tokens that see each other and everything in the segment before them."""

    tokens: list[int]
    before: "Segment | None" = None
    keep: bool = False  # others follow it
    memory: dict[int, tuple[Any, Any]] = field(default_factory=dict)  # keys and values by layer

    @property
    def start(self) -> int:
        """The place of its first token in the whole text."""
        return self.before.start + len(self.before.tokens) if self.before else 0


def load_decoder(name: str, auto_class: str, **options: Any) -> tuple[Any, Any]:
    """A tokenizer, and a network that `run` can use."""
    models.quiet_transformers().AttentionInterface.register(_ATTENTION, _attend)
    return models.load_pretrained(
        name, auto_class, attn_implementation=_ATTENTION, dtype="bfloat16", **options
    )


def run(network: Any, segments: Sequence[Segment]) -> Sequence[Any]:
    """The last states of each segment's tokens, from a network without its output layer."""
    import torch

    short = models.FEWEST_TOKENS - sum(len(segment.tokens) for segment in segments)
    packed = [*segments, Segment([0] * short)] if short > 0 else segments
    tokens = [token for segment in packed for token in segment.tokens]
    places = [segment.start + at for segment in packed for at in range(len(segment.tokens))]
    with torch.inference_mode():
        states = network(
            torch.tensor([tokens], device=network.device),
            position_ids=torch.tensor([places], device=network.device),
            use_cache=False,
            segments=packed,
        ).last_hidden_state[0]
    if any(segment.keep and not segment.memory for segment in segments):
        raise TypeError(NO_DECODER)
    return states.split([len(segment.tokens) for segment in packed])[: len(segments)]


def _attend(
    layer: Any,
    query: Any,
    key: Any,
    value: Any,
    mask: Any,
    *,
    segments: list[Segment],
    **options: Any,
) -> tuple[Any, None]:
    """Causal attention within each segment and over the segments before it."""
    import torch

    sizes = [len(segment.tokens) for segment in segments]
    outputs = []
    parts = (tensor.split(sizes, dim=2) for tensor in (query, key, value))
    for segment, queries, keys, values in zip(segments, *parts, strict=True):
        if segment.keep:
            segment.memory[layer.layer_idx] = keys.contiguous(), values.contiguous()
        seen, earlier = [(keys, values)], segment.before
        while earlier:
            seen.insert(0, earlier.memory[layer.layer_idx])
            earlier = earlier.before
        keys, values = (torch.cat(side, dim=2) for side in zip(*seen, strict=True))
        visible = torch.ones(
            len(segment.tokens), keys.shape[2], dtype=torch.bool, device=query.device
        )
        outputs.append(
            torch.nn.functional.scaled_dot_product_attention(
                queries.contiguous(),  # on Apple's GPU, torch 2.8 misreads a short strided one
                keys,
                values,
                attn_mask=visible.tril(segment.start),
                scale=options.get("scaling"),
                enable_gqa=True,
            )
        )
    return torch.cat(outputs, dim=2).transpose(1, 2), None
