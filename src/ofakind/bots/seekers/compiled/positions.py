"""A table cut down to what a playout needs, with every set of cards as the bits of an integer.

Cards are numbered in order, three to a tribe, so the lowest bit of a hand is its lowest card. The
matrix's unseen slots and the pile are alike to every player, and share one shuffled `stock`.
"""

from typing import Any

import numpy as np

from ofakind.games.three_by_three.actions import MAX_PLAYERS, MAX_SLOTS
from ofakind.games.three_by_three.game import CARDS_ADDED, SETS_TO_WIN
from ofakind.games.three_by_three.kernel import CARDS, MATRIX, NOBODY, next_seat
from ofakind.games.three_by_three.tribes import COPIES, LEVI
from ofakind.games.three_by_three.views import HAND_SIZE
from ofakind.jit import TableState, compiled, count_bits, highest_bit, inner, lowest_bit, scramble

Position = Any  # a record of `POSITION`

FIRSTS = sum(1 << card for card in range(0, CARDS, COPIES))  # one card of each tribe
LEVITES = 0b111 << COPIES * (LEVI - 1)
SET_OF = np.array([0b111 << card - card % COPIES for card in range(CARDS)])

POSITION = np.dtype(
    [
        ("hands", "i8", MAX_PLAYERS),
        ("live", "i8"),  # the cards that nobody has taken
        ("seen", "i8"),  # those that everyone knows, and follows when a hand is sorted again
        ("out", "i8"),
        ("lows", "i8"),  # the ends of the hands
        ("highs", "i8"),
        ("buried", "i8"),  # middle cards that no turn can reach
        ("luck", "i8"),
        ("players", "i1"),
        ("seat", "i1"),  # on turn
        ("winner", "i1"),
        ("refused", "?"),
        ("down", "i1"),  # unseen slots, whose cards come from the front of the stock
        ("pile", "i1"),  # hands draw from its back
        ("front", "i1"),
        ("back", "i1"),
        ("scores", "i1", MAX_PLAYERS),
        ("stock", "i1", CARDS),
        ("holder", "i1", CARDS),  # of each card that is in a hand
        ("slots", "i1", MAX_SLOTS),  # the card in each slot that had been seen at the start
    ],
    align=True,
)


@compiled
def positions_of(tables: np.ndarray) -> np.ndarray:
    """The position at each table."""
    positions = np.zeros(len(tables), POSITION)
    for index in range(len(tables)):
        _cut_down(tables[index], positions[index])
    return positions


@inner
def _cut_down(table: TableState, position: Position) -> None:
    position.players, position.seat, position.winner = table.players, table.on_turn, NOBODY
    position.refused, position.pile = table.refused, table.left
    position.luck = scramble(table.rng)
    for place in range(MATRIX + table.slots):
        if not table.cards[place]:
            continue
        card = _number(position, table.cards[place])
        position.seen |= (table.seen >> place & 1) << card
        position.out |= (table.out >> place & 1) << card
        if place < MATRIX:
            _give(position, place // HAND_SIZE, card)
        elif table.seen >> place & 1:
            position.slots[place - MATRIX] = card
        else:
            position.down += 1
            _stock(position, card)
    for index in range(table.left):
        _stock(position, _number(position, table.pile[index]))
    for seat in range(table.players):
        position.scores[seat] = table.scores[seat]
        _sort_hand(position, seat)


@inner
def _number(position: Position, tribe: int) -> int:
    """The tribe's next card."""
    card = lowest_bit(0b111 << COPIES * (tribe - 1) & ~position.live)
    position.live |= 1 << card
    return card


@inner
def _stock(position: Position, card: int) -> None:
    position.stock[position.back] = card
    position.back += 1


@inner
def _give(position: Position, seat: int, card: int) -> None:
    position.hands[seat] |= 1 << card
    position.holder[card] = seat


@inner
def _sort_hand(position: Position, seat: int) -> None:
    hand = position.hands[seat]
    if hand:
        low, high = lowest_bit(hand), highest_bit(hand)
        position.lows = position.lows & ~hand | 1 << low
        position.highs = position.highs & ~hand | 1 << high
        position.buried = position.buried & ~hand | hand & ~SET_OF[low] & ~SET_OF[high]


@inner
def roll(position: Position) -> int:
    """The next 32 random bits in the position's own stream."""
    position.luck = position.luck * 0x5851F42D4C957F2D + 1
    return position.luck >> 32 & 0xFFFFFFFF


@inner
def reshuffle(position: Position, game: int) -> None:
    """Give a position that has not been played the stock and the luck of this game's number."""
    position.luck = scramble(position.luck + game)
    for last in range(position.back - 1, 0, -1):
        other = roll(position) * (last + 1) >> 32
        position.stock[last], position.stock[other] = position.stock[other], position.stock[last]


@inner
def flip(position: Position) -> int:
    """The card in an unseen slot."""
    position.down -= 1
    position.front += 1
    return position.stock[position.front - 1]


@inner
def add_cards(position: Position) -> None:
    """Carry out a vote that passed."""
    position.down += CARDS_ADDED
    position.pile -= CARDS_ADDED


@inner
def end_turn(position: Position, taken: int) -> None:
    """Give the seat on turn the cards of the set that it found, if any, and pass to the left."""
    if taken:
        _take(position, taken)
    position.refused = False
    position.seat = next_seat(position)


@inner
def _take(position: Position, cards: int) -> None:
    position.scores[position.seat] += 1
    if cards == LEVITES or position.scores[position.seat] == SETS_TO_WIN:
        position.winner = position.seat
        return
    held = cards & (position.lows | position.highs)
    position.live &= ~cards
    position.seen &= ~cards
    position.lows &= ~cards
    position.highs &= ~cards
    holes = COPIES
    while held:
        seat = position.holder[lowest_bit(held)]
        lost = count_bits(position.hands[seat] & cards)
        held &= ~position.hands[seat]
        position.hands[seat] &= ~cards
        holes -= lost
        for _ in range(lost if position.pile else 0):
            position.back -= 1
            _give(position, seat, position.stock[position.back])
        _sort_hand(position, seat)
    if position.pile:
        position.down += holes
        position.pile -= COPIES
