"""The likeliest ways in which a local language model would finish a line."""

import json
import math
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

from ofakind.language import models
from ofakind.language.cache import DiskCache

_DEPTH = 4  # tokens in an ending
_WIDTH = 10  # unfinished endings that are followed at each step
_BRANCHES = 40  # next tokens that are looked at
_OPENINGS = 300
_LEAST = 0.004  # the probability below which an ending is not worth a step
_STOPS = tuple("\n.,(/")


@cache
def causal_model(name: str) -> tuple[Any, Any]:
    """The process's one copy of a generative model: its tokenizer and its network."""
    tokenizer, network = models.load_pretrained(name, "AutoModelForCausalLM", dtype="bfloat16")
    models.widen_if_slow(network)
    return tokenizer, network


@dataclass(frozen=True)
class Completions:
    """The probabilities of whole endings, and of the likeliest first tokens."""

    endings: dict[str, float]
    openings: dict[str, float]


class _Path(NamedTuple):
    chance: float
    tokens: tuple[int, ...]
    slots: tuple[int, ...]  # where its earlier tokens lie in the model's memory


class Completer:
    """Finishes lines that follow a fixed preamble. The model loads only for a line not on disk."""

    def __init__(self, name: str, preamble: str) -> None:
        self.name, self._preamble = name, preamble
        shape = f"{_DEPTH} {_WIDTH} {_BRANCHES} {_OPENINGS} {_LEAST}"
        self._disk = DiskCache("completion", name, models.version(name), shape, preamble)

    def complete(self, line: str) -> Completions:
        """The endings of one line. No other line shares its batch, so none can affect it."""
        (stored,) = self._disk.fetch([line], lambda _: [json.dumps(self._search(line)).encode()])
        return Completions(*json.loads(stored))

    @cached_property
    def _opening(self) -> tuple[Any, int]:
        """The model's memory of the preamble, and its length."""
        import torch

        tokenizer, network = causal_model(self.name)
        tokens = torch.tensor([tokenizer(self._preamble).input_ids], device=network.device)
        with torch.inference_mode():
            return network(tokens, logits_to_keep=1).past_key_values, tokens.shape[1]

    def _search(self, line: str) -> tuple[dict[str, float], dict[str, float]]:
        """A beam search whose paths share one memory, each seeing only its own tokens."""
        import torch

        tokenizer, network = causal_model(self.name)
        memory, start = self._opening
        tokens = tokenizer(line, add_special_tokens=False, split_special_tokens=True).input_ids
        endings: dict[str, float] = {}
        try:
            with torch.inference_mode():
                batch = torch.tensor([tokens], device=network.device)
                logits = network(batch, past_key_values=memory, logits_to_keep=1).logits[0]
                best = logits[0].float().softmax(-1).topk(_OPENINGS)
                firsts = (tokenizer.decode([token]) for token in best.indices.tolist())
                openings = dict(zip(firsts, best.values.tolist(), strict=True))
                paths = self._branch([_Path(1.0, (), ())], logits, endings)
                for _ in range(_DEPTH):
                    if paths:
                        paths, logits = self._step(paths, start + len(tokens))
                        paths = self._branch(paths, logits, endings)
        finally:
            if added := memory.get_seq_length() - start:
                memory.crop(-added)
        return endings, openings

    def _step(self, paths: list[_Path], shared: int) -> tuple[list[_Path], Any]:
        """The paths with their last tokens in memory, and the logits of what follows each."""
        import torch

        network, memory = causal_model(self.name)[1], self._opening[0]
        used = memory.get_seq_length()
        paths = [path._replace(slots=(*path.slots, used + n)) for n, path in enumerate(paths)]
        mask = torch.full((len(paths), used + len(paths)), -math.inf, dtype=network.dtype)
        mask[:, :shared] = 0
        for row, path in enumerate(paths):
            mask[row, list(path.slots)] = 0
        device, place = network.device, shared + len(paths[0].tokens) - 1
        return paths, network(
            torch.tensor([[path.tokens[-1] for path in paths]], device=device),
            attention_mask=mask[None, None].to(device),
            position_ids=torch.full((1, len(paths)), place, device=device),
            past_key_values=memory,
        ).logits[0]

    def _branch(self, paths: list[_Path], logits: Any, endings: dict[str, float]) -> list[_Path]:
        """The likeliest paths one token longer. Those that stop are added to `endings`."""
        tokenizer = causal_model(self.name)[0]
        best, longer = logits.float().softmax(-1).topk(_BRANCHES), []
        for path, tokens, odds in zip(
            paths, best.indices.tolist(), best.values.tolist(), strict=True
        ):
            text = tokenizer.decode(path.tokens).strip()
            for token, share in zip(tokens, odds, strict=True):
                chance = path.chance * share
                piece = tokenizer.decode([token], skip_special_tokens=True).lstrip(" ")
                if piece and not piece.startswith(_STOPS):
                    longer.append(_Path(chance, (*path.tokens, token), path.slots))
                elif text:
                    endings[text] = endings.get(text, 0.0) + chance
        return [path for path in sorted(longer, reverse=True)[:_WIDTH] if path.chance > _LEAST]


@cache
def completer(name: str, preamble: str) -> Completer:
    """The process's one completer for a model and a preamble."""
    return Completer(name, preamble)
