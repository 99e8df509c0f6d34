"""Which answers real people give to which sort of prompt, as a log-bilinear model."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from ofakind.bots.writers.family import is_adult
from ofakind.language.spelling import is_real
from ofakind.language.vocabulary import Board
from ofakind.resources import resource

from . import archive
from .vectors import encode, unit
from .wording import PLAIN, answer_key, prompt_key, words

PATH = resource("models", "writer", "associations.npz")
LEAN = 0.5  # of a prompt's vector towards its adjective
_LEAST_BOARDS = 3  # that an answer is on, to have weights of its own
_SCALE, _RATE, _BATCH, _EPOCHS, _NOISE, _DECAY = 10.0, 3e-3, 128, 12, 0.2, 0.5


def prompt_vector(category: str, adjective: str) -> np.ndarray:
    """The category's embedding, moved towards the adjective's."""
    topic, quality = prompt_key(category, adjective)
    what, how = encode([topic, quality])
    return what if quality == PLAIN else unit(what + LEAN * how)


def common_answers(boards: Sequence[Board]) -> list[str]:
    """The answers that many boards have, each in its commonest spelling."""
    spellings = Counter(answer for board in boards for answer in board.shares)
    counts = Counter(key for board in boards for key in {*map(answer_key, board.shares)})
    names = {answer_key(answer): answer for answer, _ in reversed(spellings.most_common())}
    return sorted(a for key, a in names.items() if counts[key] >= _LEAST_BOARDS and _is_tidy(a))


def _is_tidy(answer: str) -> bool:
    """Whether it is fit to be written: no slip, no stray mark, and nothing for adults."""
    parts = words(answer)
    return " ".join(parts) == answer and all(map(is_real, parts)) and not is_adult(answer)


@dataclass(frozen=True, eq=False)
class Associations:
    """An answer's logit is its embedding times the prompt's, mapped, plus terms of its own."""

    answers: list[str]
    mapping: np.ndarray
    own: np.ndarray  # for each answer, weights on the prompt
    bias: np.ndarray

    @cached_property
    def places(self) -> dict[str, int]:
        """Each answer's place, by its key."""
        return {answer_key(answer): place for place, answer in enumerate(self.answers)}

    def shares(self, prompt: np.ndarray) -> np.ndarray:
        """Each answer's probability, for a prompt's vector."""
        odds = np.exp(self._weights @ prompt + self.bias)
        return odds / odds.sum()

    @cached_property
    def _weights(self) -> np.ndarray:
        return encode(self.answers) @ self.mapping.T + self.own

    @classmethod
    def fit(cls, boards: Sequence[Board], answers: list[str]) -> "Associations":
        """The weights with the least cross-entropy to people's shares. It is seeded."""
        import torch

        places = {answer_key(answer): place for place, answer in enumerate(answers)}
        shares = torch.zeros(len(boards), len(answers) + 1)  # the last for all other answers
        for row, board in enumerate(boards):
            for answer, share in board.shares.items():
                shares[row, places.get(answer_key(answer), -1)] += share**0.5
        prompts = torch.tensor(np.array([prompt_vector(b.category, b.adjective) for b in boards]))
        vectors = torch.tensor(encode(answers))
        shapes = (vectors.shape[1],) * 2, vectors.shape, len(answers)
        mapping, own, bias = weights = [torch.zeros(shape, requires_grad=True) for shape in shapes]
        with torch.random.fork_rng([]), torch.enable_grad():
            torch.manual_seed(0)
            optimiser = torch.optim.AdamW(weights, weight_decay=_DECAY)
            batches = [b for _ in range(_EPOCHS) for b in torch.randperm(len(boards)).split(_BATCH)]
            schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, len(batches))
            for batch in batches:
                asked = torch.nn.functional.dropout(prompts[batch], _NOISE)
                logits = _SCALE * (asked @ mapping @ vectors.T + asked @ own.T + bias)
                optimiser.zero_grad()
                (-shares[batch, :-1] * logits.log_softmax(1)).sum(1).mean().backward()
                optimiser.step()
                schedule.step()
        return cls(answers, *(_SCALE * part.detach().numpy() for part in weights))

    def save(self, path: Path) -> None:
        """Write the weights as a NumPy archive."""
        weights = {name: getattr(self, name).astype("f2") for name in ("mapping", "own", "bias")}
        archive.save(path, answers=self.answers, **weights)


@cache
def associations() -> Associations:
    """The shipped model."""
    stored = archive.load(PATH)
    weights = (stored[name].astype("f") for name in ("mapping", "own", "bias"))
    return Associations(archive.lines(stored["answers"]), *weights)
