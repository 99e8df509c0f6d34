"""The ranker's forecasts for every prompt of the shipped decks, worked out ahead.

So a game on those decks costs a look-up a prompt, and is the same on every machine.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path

import numpy as np

from ofakind.bots.writers.forecast import Forecast
from ofakind.games.three_of_a_kind import default_adjectives, default_categories
from ofakind.resources import resource

from . import archive
from .boards import AMERICAN
from .ranking import ranker

_STEPS = 16  # a stored byte counts how far the probability's logarithm is below 0, in 16ths
_SAMPLED = 10  # adjectives that stand for the deck, when a new category is sized up


@dataclass(frozen=True, eq=False)
class DeckTable:
    """For each category and adjective, its answers' numbers and their surprise."""

    categories: dict[str, int]
    adjectives: dict[str, int]
    names: list[str]
    answers: np.ndarray
    surprise: np.ndarray

    @classmethod
    def build(cls, source: Callable[[str, str], Forecast]) -> "DeckTable":
        """Ask the source about every prompt."""
        categories, adjectives = default_categories(), default_adjectives()
        found = [source(category, adjective) for category in categories for adjective in adjectives]
        numbers: dict[str, int] = {}
        answers = [[numbers.setdefault(name, len(numbers)) for name in f.answers] for f in found]
        surprise = np.round(-_STEPS * np.log([f.probabilities for f in found])).clip(1, 255)
        shape = len(categories), len(adjectives), -1
        return cls(
            _places(list(categories)),
            _places(list(adjectives)),
            list(numbers),
            np.array(answers, np.uint16).reshape(shape),
            surprise.astype(np.uint8).reshape(shape),
        )

    def save(self, path: Path) -> None:
        """Write the table as a NumPy archive."""
        archive.save(path, **vars(self))

    @classmethod
    def load(cls, path: Path) -> "DeckTable":
        """Read what `save` wrote."""
        stored = archive.load(path)
        return cls(
            _places(archive.lines(stored["categories"])),
            _places(archive.lines(stored["adjectives"])),
            archive.lines(stored["names"]),
            stored["answers"],
            stored["surprise"],
        )

    @cached_property
    def probabilities(self) -> np.ndarray:
        """The forecasts' probabilities, which rounding must not lift above a total of one."""
        rounded = np.exp(self.surprise / -_STEPS)
        return rounded / rounded.sum(axis=2, keepdims=True).clip(min=1)

    def has(self, category: str, adjective: str) -> bool:
        """Whether both are cards of the shipped decks."""
        return category in self.categories and adjective in self.adjectives


def _places(cards: list[str]) -> dict[str, int]:
    return {card: place for place, card in enumerate(cards)}


def table_path(dialect: str) -> Path:
    """Where a dialect's table is shipped."""
    return resource("models", "writer", f"deck-{dialect}.npz")


@cache
def deck_table(dialect: str) -> DeckTable:
    """The shipped table."""
    return DeckTable.load(table_path(dialect))


@lru_cache(maxsize=20_000)
def forecast(category: str, adjective: str, dialect: str = AMERICAN) -> Forecast:
    """What the ranker expects people to answer."""
    table = deck_table(dialect)
    if not table.has(category, adjective):
        return ranker(dialect).forecast(category, adjective)
    place = table.categories[category], table.adjectives[adjective]
    answers = tuple(table.names[number] for number in table.answers[place].tolist())
    explain = partial(_explain, dialect, category, adjective)
    return Forecast(answers, table.probabilities[place], explain)


@lru_cache(maxsize=5_000)
def category_agreement(category: str, dialect: str = AMERICAN) -> float:
    """The chance that two people agree in this category, over the deck's adjectives."""
    table = deck_table(dialect)
    if category in table.categories:
        return float(np.square(table.probabilities[table.categories[category]]).sum(axis=1).mean())
    sample = default_adjectives()[:: len(default_adjectives()) // _SAMPLED]
    return float(np.mean([forecast(category, card, dialect).agreement for card in sample]))


def _explain(dialect: str, category: str, adjective: str, answer: str) -> str:
    return ranker(dialect).explain(category, adjective, answer)
