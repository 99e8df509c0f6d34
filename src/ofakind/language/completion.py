"""The likeliest ways in which a local language model would finish a line."""

import json
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from ofakind.language import devices, models
from ofakind.language.model_cache import ModelCache
from ofakind.language.packing import NO_DECODER, Segment, load_decoder, run
from ofakind.language.quantisation import round_if_slow, widen_if_slow

_LINES_AT_ONCE = 16
_MEMO_SIZE = 2_000
_DEPTH = 6  # tokens in an ending
_WIDTH = 8  # unfinished endings that are followed at each step
_BRANCHES = 40  # next tokens that are looked at
# An unfinished ending is worth a step if it has this probability, and this part of the best one's.
_LEAST, _PART = 0.008, 0.2
_STOPS = tuple("\n.,(/")
Endings = dict[str, float]  # each with its probability


class Adapter(NamedTuple):
    """What to add to the model's last state at the end of a line. It moves the first token."""

    shift: Callable[[np.ndarray], np.ndarray]
    version: str  # keeps its results apart on disk


class _Path(NamedTuple):
    chance: float
    tokens: tuple[int, ...]
    segment: Segment  # what the model has yet to read of it


class Completer:
    """Finishes lines that follow a fixed preamble. The model loads only for a line not on disk."""

    def __init__(self, name: str, preamble: str, adapter: Adapter | None = None) -> None:
        self.name, self._preamble, self._adapter = name, preamble, adapter
        shape = f"{_DEPTH} {_WIDTH} {_BRANCHES} {_LEAST} {_PART}"
        adapted = [adapter.version] if adapter else []
        self._disk = ModelCache("completion", name, shape, preamble, *adapted)
        self._memo: dict[str, bytes] = {}

    def complete(self, lines: Sequence[str]) -> list[Endings]:
        """The endings of each line. Many at once cost less than one by one."""
        if len(self._memo) > _MEMO_SIZE:
            self._memo = {}
        new = [line for line in dict.fromkeys(lines) if line not in self._memo]
        for start in range(0, len(new), _LINES_AT_ONCE):
            part = new[start : start + _LINES_AT_ONCE]
            self._memo.update(zip(part, self._disk.fetch(part, self._search), strict=True))
        return [json.loads(self._memo[line]) for line in lines]

    def states(self, lines: Sequence[str]) -> np.ndarray:
        """The model's own last state at the end of each line, to fit an adapter to."""

        def compute(new: list[str]) -> list[bytes]:
            return [state.tobytes() for state in self._states(self._segments(new)).astype("f2")]

        disk = ModelCache("line states", self.name, self._preamble)
        parts = (lines[at : at + _LINES_AT_ONCE] for at in range(0, len(lines), _LINES_AT_ONCE))
        found = (state for part in parts for state in disk.fetch(part, compute))
        return np.array([np.frombuffer(state, "f2") for state in found], "f")

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        return _load(self.name, devices.device(), devices.backend())

    @cached_property
    def _opening(self) -> Segment:
        segment = Segment(self._loaded[0](self._preamble).input_ids, keep=True)
        with models.loading(self.name):
            self._states([segment])
            # An encoder loads too, under an output layer of random weights.
            network = self._loaded[1]
            trained_as = network.config.architectures or [type(network).__name__]
            if type(network).__name__ not in trained_as:
                raise TypeError(NO_DECODER)
        return segment

    def _segments(self, lines: list[str]) -> list[Segment]:
        texts = [line.encode(errors="replace").decode() for line in lines]
        read = self._loaded[0](texts, add_special_tokens=False, split_special_tokens=True)
        return [Segment(tokens, self._opening, True) for tokens in read.input_ids]

    def _search(self, lines: list[str]) -> list[bytes]:
        """A beam search for each line, all in step."""
        beams = [[_Path(1.0, (), segment)] for segment in self._segments(lines)]
        found: list[Endings] = [{} for _ in lines]
        for step in range(_DEPTH + 1):
            if segments := [path.segment for beam in beams for path in beam]:
                states = self._states(segments)
                if self._adapter and not step:
                    states = states + self._adapter.shift(states)
                offers = dict(zip(segments, self._next_tokens(states), strict=True))
                beams = [self._branch(*line, offers) for line in zip(beams, found, strict=True)]
        return [json.dumps(endings).encode() for endings in found]

    def _states(self, segments: list[Segment]) -> np.ndarray:
        """The model's last state at the end of each segment."""
        import torch

        states = run(self._loaded[1].base_model, segments)
        return torch.stack([each[-1] for each in states]).float().cpu().numpy()

    def _next_tokens(self, states: np.ndarray) -> list[dict[int, float]]:
        """The likeliest tokens to follow each state, with their probabilities."""
        import torch

        layer = self._loaded[1].get_output_embeddings()
        padded = np.pad(states, ((0, max(models.FEWEST_TOKENS - len(states), 0)), (0, 0)))
        logits = layer(torch.tensor(padded).to(layer.weight))[: len(states)]
        best = logits.float().softmax(-1).topk(_BRANCHES)
        rows = zip(best.indices.tolist(), best.values.tolist(), strict=True)
        return [dict(zip(*row, strict=True)) for row in rows]

    def _branch(
        self, beam: list[_Path], found: Endings, offers: dict[Segment, dict[int, float]]
    ) -> list[_Path]:
        """The likeliest paths one token longer. Those that stop are added to `found`."""
        decode, longer = self._loaded[0].decode, []
        for path in beam:
            text = decode(path.tokens).strip()
            for token, share in offers[path.segment].items():
                piece = decode([token], skip_special_tokens=True).lstrip(" ")
                if piece and not piece.startswith(_STOPS):
                    segment = Segment([token], path.segment, True)
                    longer.append(_Path(path.chance * share, (*path.tokens, token), segment))
                elif text:
                    found[text] = found.get(text, 0.0) + path.chance * share
        least = max(_LEAST, _PART * max(found.values(), default=0))
        longer.sort(key=lambda path: -path.chance)
        return [path for path in longer[:_WIDTH] if path.chance > least]


@lru_cache(maxsize=1)
def _load(name: str, *_setting: str) -> tuple[Any, Any]:
    """Shared, so that an American and a British writer do not each hold the model."""
    tokenizer, network = load_decoder(name, "AutoModelForCausalLM")
    widen_if_slow(network)  # the output layer stays so, as rounding it would blur the odds
    round_if_slow(network.base_model, models.locate(name))
    return tokenizer, network


@cache
def completer(name: str, preamble: str, adapter: Adapter | None = None) -> Completer:
    """The process's one completer for a model, a preamble and an adapter."""
    return Completer(name, preamble, adapter)
