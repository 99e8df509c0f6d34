"""Every sorted hand of up to three cards, for those who reason about hidden ones."""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from ofakind.games.three_by_three.tribes import TRIBES
from ofakind.games.three_by_three.views import HAND_SIZE

HANDS = [
    hand for size in range(HAND_SIZE + 1) for hand in combinations_with_replacement(TRIBES, size)
]
HAND_INDEX = {hand: index for index, hand in enumerate(HANDS)}

# A row for each hand: its cards, with gaps last as 0, and how many it has of each tribe.
HAND_CARDS = np.array([hand + (0,) * (HAND_SIZE - len(hand)) for hand in HANDS], np.int8)
HAND_COUNTS = (HAND_CARDS[:, :, None] == np.arange(TRIBES.stop)).sum(axis=1, dtype=np.int8)
HAND_COUNTS[:, 0] = 0

# The same for the cards that can be shown in one turn: all but a middle card with no twin.
_LOW, _MIDDLE, _HIGH = HAND_CARDS.T
_BURIED = _MIDDLE * ((_LOW < _MIDDLE) & (_MIDDLE < _HIGH))
HAND_IN_REACH = HAND_COUNTS * (np.arange(TRIBES.stop) != _BURIED[:, None])


@cache
def with_card(card: int) -> np.ndarray:
    """What each hand that has room becomes on drawing the card."""
    return np.array([HAND_INDEX[tuple(sorted((*h, card)))] for h in HANDS if len(h) < HAND_SIZE])


@cache
def without_tribe(tribe: int) -> np.ndarray:
    """What each hand becomes on losing its cards of the tribe."""
    return np.array([HAND_INDEX[tuple(c for c in hand if c != tribe)] for hand in HANDS])


def after_draw(ways: np.ndarray, cards: list[int]) -> np.ndarray:
    """The number of ways to hold each hand, after drawing one of these cards."""
    hands = np.flatnonzero(ways)
    grown = np.concatenate([with_card(card)[hands] for card in cards])
    return np.bincount(grown, np.tile(ways[hands], len(cards)), len(HANDS))


@cache
def dealt() -> np.ndarray:
    """The number of orders in which each hand can be dealt."""
    ways = np.eye(1, len(HANDS))[0]
    for _ in range(HAND_SIZE):
        ways = after_draw(ways, list(TRIBES))
    return ways
