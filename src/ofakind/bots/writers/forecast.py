"""What a writer expects people to answer, and how it spends that on three spaces."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np


@dataclass(frozen=True)
class Poll:
    """A prompt, and how many people gave each answer. The adjective may be blank."""

    category: str
    adjective: str
    counts: dict[str, float]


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

    @classmethod
    def of(
        cls, shares: Mapping[str, float], explain: Callable[[str], str], most: int | None = None
    ) -> "Forecast":
        """The forecast of these shares, or of the `most` greatest."""
        answers = tuple(sorted(shares, key=shares.__getitem__, reverse=True)[:most])
        return cls(answers, np.array([shares[answer] for answer in answers]), explain)

    @cached_property
    def shares(self) -> dict[str, float]:
        """Each answer's probability."""
        return dict(zip(self.answers, self.probabilities.tolist(), strict=True))

    @cached_property
    def agreement(self) -> float:
        """The chance that two people write the same answer."""
        return float(self.probabilities @ self.probabilities)

    def top(self, count: int = 5) -> list[Candidate]:
        """The likeliest answers, each with its reason."""
        return [Candidate(a, self.shares[a], self.explain(a)) for a in self.answers[:count]]


def assign(options: Sequence[Mapping[str, float]]) -> tuple[list[str], float]:
    """A different answer for each space, with the greatest total worth, and that total.

    A space is left blank only if the others need all of its answers.
    """
    best = [
        [*sorted(worth, key=worth.__getitem__, reverse=True)[: len(options)], ""]
        for worth in options
    ]

    def total(row: Sequence[str]) -> float:
        return sum(worth.get(answer, 0.0) for worth, answer in zip(options, row, strict=True))

    def distinct(row: Sequence[str]) -> bool:
        return len({*row} - {""}) == len(row) - row.count("")

    filling: Sequence[str] = [answers[0] for answers in best]
    if not distinct(filling):
        filling = max(filter(distinct, product(*best)), key=total)
    return list(filling), total(filling)
