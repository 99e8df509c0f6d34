"""What a writer expects people to answer, and how it spends that on three spaces."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np


@dataclass(frozen=True)
class Candidate:
    """An answer, the share of people expected to write it, and the evidence for that."""

    answer: str
    probability: float
    reason: str


@dataclass(frozen=True, eq=False)
class Forecast:
    """The answers to one prompt, likeliest first. The probabilities sum to one at most."""

    answers: tuple[str, ...]
    probabilities: np.ndarray
    explain: Callable[[str], str]

    @cached_property
    def agreement(self) -> float:
        """The chance that two people write the same answer."""
        return float(self.probabilities @ self.probabilities)

    def top(self, count: int = 5) -> list[Candidate]:
        """The likeliest answers, each with its reason."""
        pairs = zip(self.answers[:count], self.probabilities.tolist(), strict=False)
        return [Candidate(answer, chance, self.explain(answer)) for answer, chance in pairs]


def assign(options: Sequence[dict[str, float]]) -> tuple[list[str], float]:
    """A different answer for each space, with the greatest total worth, and that total."""
    best = [sorted(worth, key=worth.__getitem__, reverse=True)[: len(options)] for worth in options]
    fillings = [list(row) for row in product(*best) if len(set(row)) == len(row)]
    totals = [sum(worth[a] for worth, a in zip(options, row, strict=True)) for row in fillings]
    return fillings[totals.index(max(totals))], max(totals)
