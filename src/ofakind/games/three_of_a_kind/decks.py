"""The Category and Adjective decks."""

import random
from collections.abc import Iterable
from functools import cache

from ofakind.errors import InputError
from ofakind.resources import resource


@cache
def _shipped(name: str) -> tuple[str, ...]:
    return tuple(resource("data", "decks", f"{name}.txt").read_text("utf-8").splitlines())


def default_categories() -> tuple[str, ...]:
    """The 110 shipped Category cards."""
    return _shipped("categories")


def default_adjectives() -> tuple[str, ...]:
    """The 110 shipped Adjective cards."""
    return _shipped("adjectives")


class Deck:
    """A face-down pile that is refilled from its shuffled discards."""

    def __init__(self, name: str, cards: Iterable[str], needed: int, rng: random.Random) -> None:
        if isinstance(cards, str) or not isinstance(cards, Iterable):
            raise InputError(
                f"the {name} deck must be a list of cards, not {cards!r}; "
                "ofakind.sheets.load_deck reads one from a file"
            )
        self._pile: list[str] = []
        self._discards = list(cards)
        self._rng = rng
        if not all(isinstance(card, str) and card.strip() for card in self._discards):
            raise InputError(f"every card of the {name} deck must be text, and not blank")
        if len(self._discards) < needed:
            raise InputError(
                f"the {name} deck has {len(self._discards)} cards, and a round needs {needed}"
            )

    def draw(self, count: int) -> tuple[str, ...]:
        """The next `count` cards."""
        return tuple(self._draw_one() for _ in range(count))

    def discard(self, cards: Iterable[str]) -> None:
        """Put cards aside until the pile runs out."""
        self._discards.extend(cards)

    def _draw_one(self) -> str:
        if not self._pile:
            self._pile, self._discards = self._discards, []
            self._rng.shuffle(self._pile)
        return self._pile.pop()
