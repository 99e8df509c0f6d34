"""The likeliest ways in which a local language model would finish a line."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, NamedTuple

from ofakind.language import models
from ofakind.language.model_cache import ModelCache
from ofakind.language.packing import NO_DECODER, Segment, load_decoder, run
from ofakind.language.quantisation import round_if_slow, widen_if_slow

_LINES_AT_ONCE = 16
_MEMO_SIZE = 2_000
_DEPTH = 6  # tokens in an ending
_WIDTH = 8  # unfinished endings that are followed at each step
_BRANCHES = 40  # next tokens that are looked at
_OPENINGS = 300
# An unfinished ending is worth a step if it has this probability, and this part of the best one's.
_LEAST, _PART = 0.008, 0.2
_STOPS = tuple("\n.,(/")


@dataclass(frozen=True)
class Completions:
    """The probabilities of whole endings, and of the likeliest first tokens."""

    endings: dict[str, float] = field(default_factory=dict)
    openings: dict[str, float] = field(default_factory=dict)


class _Path(NamedTuple):
    chance: float
    tokens: tuple[int, ...]
    segment: Segment  # what the model has yet to read of it


class Completer:
    """Finishes lines that follow a fixed preamble. The model loads only for a line not on disk."""

    def __init__(self, name: str, preamble: str) -> None:
        self.name, self._preamble = name, preamble
        shape = f"{_DEPTH} {_WIDTH} {_BRANCHES} {_OPENINGS} {_LEAST} {_PART}"
        self._disk = ModelCache("completion", name, shape, preamble)
        self._memo: dict[str, bytes] = {}

    def complete(self, lines: Sequence[str]) -> list[Completions]:
        """The endings of each line. Many at once cost less than one by one."""
        if len(self._memo) > _MEMO_SIZE:
            self._memo = {}
        new = [line for line in dict.fromkeys(lines) if line not in self._memo]
        for start in range(0, len(new), _LINES_AT_ONCE):
            part = new[start : start + _LINES_AT_ONCE]
            self._memo.update(zip(part, self._disk.fetch(part, self._search), strict=True))
        return [Completions(**json.loads(self._memo[line])) for line in lines]

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        tokenizer, network = load_decoder(self.name, "AutoModelForCausalLM")
        widen_if_slow(network)  # the output layer stays so, as rounding it would blur the odds
        round_if_slow(network.base_model, models.locate(self.name))
        return tokenizer, network

    @cached_property
    def _opening(self) -> Segment:
        segment = Segment(self._loaded[0](self._preamble).input_ids, keep=True)
        with models.loading(self.name):
            self._next_tokens([segment])
            # An encoder loads too, under an output layer of random weights.
            network = self._loaded[1]
            trained_as = network.config.architectures or [type(network).__name__]
            if type(network).__name__ not in trained_as:
                raise TypeError(NO_DECODER)
        return segment

    def _search(self, lines: list[str]) -> list[bytes]:
        """A beam search for each line, all in step."""
        tokenizer = self._loaded[0]
        texts = [line.encode(errors="replace").decode() for line in lines]
        read = tokenizer(texts, add_special_tokens=False, split_special_tokens=True).input_ids
        beams = [[_Path(1.0, (), Segment(tokens, self._opening, True))] for tokens in read]
        found = [Completions() for _ in lines]
        for _ in range(_DEPTH + 1):
            if segments := [path.segment for beam in beams for path in beam]:
                offers = dict(zip(segments, self._next_tokens(segments), strict=True))
                beams = [self._branch(*line, offers) for line in zip(beams, found, strict=True)]
        return [json.dumps(vars(completions)).encode() for completions in found]

    def _next_tokens(self, segments: list[Segment]) -> list[dict[int, float]]:
        """The likeliest tokens to follow each segment, with their probabilities."""
        import torch

        network = self._loaded[1]
        # Padded with segments of one token, so that the output layer too has enough rows.
        packed = [*segments, *(Segment([0]) for _ in range(models.FEWEST_TOKENS - len(segments)))]
        ends = torch.tensor(
            [len(segment.tokens) for segment in packed], device=network.device
        ).cumsum(0)
        logits = run(network, packed, logits_to_keep=ends - 1).logits[0, : len(segments)]
        best = logits.float().softmax(-1).topk(_OPENINGS)
        rows = zip(best.indices.tolist(), best.values.tolist(), strict=True)
        return [dict(zip(*row, strict=True)) for row in rows]

    def _branch(
        self, beam: list[_Path], found: Completions, offers: dict[Segment, dict[int, float]]
    ) -> list[_Path]:
        """The likeliest paths one token longer. Those that stop are added to `found`."""
        decode, longer = self._loaded[0].decode, []
        for path in beam:
            if not path.tokens:
                found.openings.update({decode([t]): p for t, p in offers[path.segment].items()})
            text = decode(path.tokens).strip()
            for token, share in list(offers[path.segment].items())[:_BRANCHES]:
                piece = decode([token], skip_special_tokens=True).lstrip(" ")
                if piece and not piece.startswith(_STOPS):
                    segment = Segment([token], path.segment, True)
                    longer.append(_Path(path.chance * share, (*path.tokens, token), segment))
                elif text:
                    found.endings[text] = found.endings.get(text, 0.0) + path.chance * share
        least = max(_LEAST, _PART * max(found.endings.values(), default=0))
        longer.sort(key=lambda path: -path.chance)
        return [path for path in longer[:_WIDTH] if path.chance > least]


@cache
def completer(name: str, preamble: str) -> Completer:
    """The process's one completer for a model and a preamble."""
    return Completer(name, preamble)
