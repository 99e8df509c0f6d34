"""The odds of each card as the seat to act sees them, worked out without sampling a deal.

They are exact head to head. With more hands, which compete for each tribe's cards, they come from
two sweeps of belief propagation. Of the table's hidden cards, only that seat's own are read.
"""

from typing import Any

import numpy as np

from ofakind.bots.seekers.hands import HAND_CARDS
from ofakind.games.three_by_three.actions import FIRST_FLIP, MAX_PLAYERS
from ofakind.games.three_by_three.kernel import FACES, MATRIX, PLACES
from ofakind.games.three_by_three.tribes import COPIES
from ofakind.games.three_by_three.views import HAND_SIZE
from ofakind.jit import TableState, inner

from .tracking import Knowledge

Odds = Any  # a record of `ODDS`

CERTAIN = 1 - 1e-6
SOURCES = FIRST_FLIP + 1  # where an unknown card can come from: an end of a hand, or the matrix

ODDS = np.dtype(
    [
        ("cards", "f8", (MATRIX + 1, FACES)),  # by place; the last row is any unseen slot
        ("twins", "f8", (MATRIX, FACES)),  # that the card above is of the tribe too
        ("faces", "i1", PLACES),  # the cards that the seat is certain of
        ("loose", "i8", FACES),  # the cards that it cannot put in any hand or slot
        ("pull", "f8", (MAX_PLAYERS, FACES)),  # the odds of a hand on a loose card, to the stock's
        ("factors", "f8", FACES * COPIES),
        # These are filled in by `chances`.
        ("have", "i8", FACES),  # the cards in reach that it is certain of
        ("buried", "f8", FACES),
        ("probes", "f8", (SOURCES, FACES)),  # that a source gives one more
        ("gains", "f8", (SOURCES, FACES)),  # that it does, and the set follows
        ("sets", "f8", FACES),  # the best chance of each set this turn
        ("reachable", "f8"),  # the chance that any set is in reach
        # And these by `describing`.
        ("public", "i8", FACES),  # the cards in reach that everyone knows
        ("public_in", "i8", (MAX_PLAYERS, FACES)),
    ],
    align=True,
)

# Each card of each hand as an index of `factors`: its tribe, and how many twins lie below it.
_LOW, _MIDDLE, _HIGH = HAND_CARDS.T
_BELOW = np.stack([0 * _LOW, _MIDDLE == _LOW, 1 * (_HIGH == _LOW) + (_HIGH == _MIDDLE)], axis=1)
_FACTORS = (COPIES * HAND_CARDS + _BELOW).astype(np.uint8)
_CARDS = HAND_CARDS.astype(np.uint8)  # unsigned, so that no index is checked for its sign


@inner
def infer(table: TableState, known: Knowledge, weights: np.ndarray, odds: Odds) -> None:
    """Fill in the odds of the cards. `weights` are the knowledge's `ways` or `told`."""
    for tribe in range(FACES):
        odds.loose[tribe] = 0 if known.taken >> tribe & 1 else COPIES
        for seat in range(table.players):
            odds.loose[tribe] -= known.sure[seat, tribe] * (seat != table.seat)
            odds.pull[seat, tribe] = 0
    for place in range(MATRIX, MATRIX + table.slots):
        odds.faces[place] = table.cards[place] if table.seen >> place & 1 else 0
        odds.loose[odds.faces[place]] -= 1
    own = HAND_SIZE * table.seat
    _clear(odds, own)
    for place in range(own, own + table.sizes[table.seat]):
        card = table.cards[place]
        odds.loose[card] -= 1
        odds.cards[place, card] = 1
        odds.twins[place, card] = place + 1 < own + HAND_SIZE and table.cards[place + 1] == card
    for _ in range(1 if table.players == 2 else 2):
        for seat in range(table.players):
            if seat != table.seat:
                _weigh_hands(table, known, weights, odds, seat)
    total = 1e-12
    for tribe in range(1, FACES):
        left = np.float64(odds.loose[tribe])
        for seat in range(table.players):
            if seat != table.seat:
                left -= _held(odds, seat, tribe) - known.sure[seat, tribe]
        odds.cards[MATRIX, tribe] = left if left > 1e-9 else 0.0
        total += odds.cards[MATRIX, tribe]
    for tribe in range(1, FACES):
        odds.cards[MATRIX, tribe] /= total
    for place in range(HAND_SIZE * table.players):
        odds.faces[place] = 0
        for tribe in range(1, FACES):
            if odds.cards[place, tribe] > CERTAIN:
                odds.faces[place] = tribe


@inner
def _clear(odds: Odds, low: int) -> None:
    for place in range(low, low + HAND_SIZE):
        for tribe in range(FACES):
            odds.cards[place, tribe] = odds.twins[place, tribe] = 0


@inner
def _held(odds: Odds, seat: int, tribe: int) -> float:
    low = HAND_SIZE * seat
    return odds.cards[low, tribe] + odds.cards[low + 1, tribe] + odds.cards[low + 2, tribe]


@inner
def _rivalry(table: TableState, odds: Odds, seat: int, tribe: int) -> float:
    """The pull of the stock and of the other hands on a loose card."""
    total = 1 - odds.pull[seat, tribe]
    for other in range(table.players):
        total += odds.pull[other, tribe]
    return total


@inner
def _weigh_hands(
    table: TableState, known: Knowledge, weights: np.ndarray, odds: Odds, seat: int
) -> None:
    low, factors = HAND_SIZE * seat, odds.factors
    factors[0] = factors[1] = factors[2] = 1  # the gaps of a short hand
    for tribe in range(1, FACES):
        share = 1 / _rivalry(table, odds, seat, tribe)
        for below in range(COPIES):
            drawn = below - known.sure[seat, tribe]
            left = max(odds.loose[tribe] - drawn, 0)
            factors[COPIES * tribe + below] = 1.0 if drawn < 0 else left * share
    _clear(odds, low)
    total = 0.0
    for index in range(known.lengths[seat]):
        hand = np.uint16(known.hands[seat, index])
        weight = weights[seat, index] * factors[_FACTORS[hand, 0]]
        weight *= factors[_FACTORS[hand, 1]] * factors[_FACTORS[hand, 2]]
        a, b, c = _CARDS[hand, 0], _CARDS[hand, 1], _CARDS[hand, 2]
        total += weight
        odds.cards[low, a] += weight
        odds.cards[low + 1, b] += weight
        odds.cards[low + 2, c] += weight
        if a == b:
            odds.twins[low, a] += weight
        if b == c:
            odds.twins[low + 1, b] += weight
    scale = 1 / total
    for place in range(low, low + HAND_SIZE):
        for tribe in range(FACES):
            odds.cards[place, tribe] *= scale
            odds.twins[place, tribe] *= scale
    for tribe in range(1, FACES if table.players > 2 else 0):
        if odds.loose[tribe]:
            drawn = max(_held(odds, seat, tribe) - known.sure[seat, tribe], 0.0)
            against = max(odds.loose[tribe] - drawn, 1e-3)
            odds.pull[seat, tribe] = drawn / against * _rivalry(table, odds, seat, tribe)
