"""Tastes: the ways in which one player's answers lean, whatever the prompt."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from ofakind.bots.writers.ranker import vectors
from ofakind.bots.writers.ranker.boards import AMERICAN
from ofakind.bots.writers.ranker.deck import deck_table
from ofakind.bots.writers.ranker.wording import word_lists
from ofakind.language.vocabulary import exemplars


def poles() -> list[tuple[str, str]]:
    """The two ends of each taste, such as Childish and Grown-Up."""
    return list(word_lists()["tastes"].items())


@cache
def _axes() -> np.ndarray:
    """The directions from one end's exemplars to the other's, scaled to the deck's spread."""
    ends = np.array([[_mean(exemplars()[end]) for end in pair] for pair in poles()])
    axes = (ends[:, 0] - ends[:, 1]).T
    return axes / (_stored(deck_table(AMERICAN).names) @ axes).std(axis=0)


def _mean(things: Sequence[str]) -> np.ndarray:
    return _stored(things).mean(axis=0)


def _stored(answers: Sequence[str]) -> np.ndarray:
    """Shipped vectors only, and zeros for other texts: a taste is not worth loading a model."""
    shipped = vectors.shipped()
    nothing = np.zeros(shipped.directions.shape[1])
    return vectors.unit(np.array([shipped.rows.get(a.lower(), nothing) for a in answers], float))


@lru_cache(maxsize=20_000)
def _leaning(answer: str) -> np.ndarray:
    return _stored([answer])[0] @ _axes()


@lru_cache(maxsize=20_000)
def leanings(answers: tuple[str, ...]) -> np.ndarray:
    """For each answer and each taste, how far it leans to the first end, in standard deviations."""
    return np.array(list(map(_leaning, answers)))
