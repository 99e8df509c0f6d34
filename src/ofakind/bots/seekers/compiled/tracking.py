"""What everyone at a table knows of the hands: `Beliefs` and `Tells` again, compiled.

A test holds the two together. Each seat has a list of the hands that it may hold.
"""

from typing import Any

import numpy as np

from ofakind.bots.seekers import hands
from ofakind.bots.seekers.constants import OVERSIGHT, PATIENCE
from ofakind.bots.seekers.hands import HAND_CARDS, HAND_COUNTS, HAND_IN_REACH, HANDS
from ofakind.games.three_by_three import kernel
from ofakind.games.three_by_three.actions import MAX_PLAYERS, PROPOSE_CODE, REFUSE_CODE
from ofakind.games.three_by_three.kernel import FACES, MATRIX
from ofakind.games.three_by_three.tribes import COPIES
from ofakind.games.three_by_three.views import HAND_SIZE
from ofakind.jit import TableState, count_bits, inner

Knowledge = Any  # a record of `KNOWLEDGE`

_DEALT = np.flatnonzero(hands.dealt())
_ORDERS = hands.dealt()[_DEALT]
_WITH = np.array([hands.with_card(card or 1) for card in range(FACES)])
_WITHOUT = np.array([hands.without_tribe(tribe) for tribe in range(FACES)])
_KINDS, _LISTS = len(HANDS), (MAX_PLAYERS, len(_DEALT))

KNOWLEDGE = np.dtype(
    [
        ("taken", "i8"),  # the tribes whose sets are gone
        ("careless", "i8"),  # the seats that were caught passing over a set
        ("quiet", "i8"),  # turns in a row that taught the table nothing
        ("learned", "?"),  # whether this turn has
        ("restless", "?"),  # whether `belief` has lost its patience
        ("lengths", "i2", MAX_PLAYERS),  # of the lists
        ("fixed", "i1", MATRIX),  # the card at each place of a hand, if it is certain
        ("sure", "i1", (MAX_PLAYERS, FACES)),  # the fewest cards of a tribe that a seat can hold
        ("hands", "i2", _LISTS),
        ("read", "i1", _LISTS),  # whether the seat's play has told against the hand
        ("ways", "f4", _LISTS),  # by the cards alone
        ("told", "f4", _LISTS),  # by the seat's play too
    ],
    align=True,
)


@inner
def begin(table: TableState, known: Knowledge) -> None:
    """Know nothing but that the cards are dealt."""
    known.taken = known.careless = known.quiet = 0
    known.learned = known.restless = False
    for seat in range(table.players):
        known.lengths[seat] = len(_DEALT)
        for index in range(len(_DEALT)):
            known.hands[seat, index], known.read[seat, index] = _DEALT[index], False
            known.ways[seat, index] = known.told[seat, index] = _ORDERS[index]
        for position in range(HAND_SIZE):
            known.fixed[HAND_SIZE * seat + position] = 0
        for tribe in range(FACES):
            known.sure[seat, tribe] = 0


@inner
def play(table: TableState, known: Knowledge, code: int) -> None:
    """Take a legal action, and note what it shows."""
    turn, slots, refill, taken, card = table.turn, table.slots, table.left > 0, 0, np.int64(0)
    if code < PROPOSE_CODE:
        place = kernel.place_of(table, code)
        card = np.int64(table.cards[place])
        if table.shown and card != table.wanted:
            _knew_no_set(table, known)
        elif table.shown == COPIES - 1:
            taken = table.out | 1 << place
        if place >= MATRIX:
            known.learned |= not table.seen >> place & 1
        elif not known.fixed[place]:
            known.learned = True
            _keep(known, place // HAND_SIZE, HAND_CARDS, place % HAND_SIZE, card)
    elif code != REFUSE_CODE:
        _knew_no_set(table, known)
    kernel.apply(table, code)
    if taken and not table.over:
        known.taken |= 1 << card
        for seat in range(table.players):
            lost = count_bits(taken & kernel.hand_places(seat))
            _keep(known, seat, HAND_COUNTS, card, lost)
            if lost:
                _replace(known, seat, card, lost * refill)
    if table.turn != turn:
        known.quiet = 0 if known.learned or taken else known.quiet + 1
        known.learned = False
    known.learned |= table.slots != slots
    known.restless |= known.quiet >= PATIENCE * table.players
    known.restless &= not taken and table.slots == slots


@inner
def _keep(known: Knowledge, seat: int, facts: np.ndarray, column: int, value: int) -> None:
    """Drop the seat's hands that do not have this value in this column of the facts."""
    length = 0
    for index in range(known.lengths[seat]):
        if facts[known.hands[seat, index], column] == value:
            known.hands[seat, length] = known.hands[seat, index]
            known.read[seat, length] = known.read[seat, index]
            known.ways[seat, length] = known.ways[seat, index]
            known.told[seat, length] = known.told[seat, index]
            length += 1
    known.lengths[seat] = length
    note_certainties(known, seat)


@inner
def _replace(known: Knowledge, seat: int, tribe: int, draws: int) -> None:
    """The seat gives up its cards of the tribe, and draws."""
    weights = np.zeros((_KINDS, 2))
    for index in range(known.lengths[seat]):
        hand = _WITHOUT[tribe, known.hands[seat, index]]
        weights[hand, 0], weights[hand, 1] = known.ways[seat, index], known.told[seat, index]
    for _ in range(draws):
        for hand in range(_WITH.shape[1] - 1, -1, -1):  # larger hands come later
            for card in range(1, FACES if weights[hand, 0] else 0):
                if not known.taken >> card & 1:
                    weights[_WITH[card, hand], 0] += weights[hand, 0]
                    weights[_WITH[card, hand], 1] += weights[hand, 1]
            weights[hand, 0] = weights[hand, 1] = 0
    length = 0
    for hand in range(_KINDS):
        if weights[hand, 0]:
            known.hands[seat, length], known.read[seat, length] = hand, False
            known.ways[seat, length], known.told[seat, length] = weights[hand, 0], weights[hand, 1]
            length += 1
    known.lengths[seat] = length
    note_certainties(known, seat)


@inner
def note_certainties(known: Knowledge, seat: int) -> None:
    """Work out the seat's `fixed` and `sure` from its list."""
    first = known.hands[seat, 0]
    for tribe in range(FACES):
        known.sure[seat, tribe] = 0
    for position in range(HAND_SIZE):
        card, fixed, fewest = HAND_CARDS[first, position], True, COPIES
        for index in range(known.lengths[seat]):
            hand = known.hands[seat, index]
            fixed &= HAND_CARDS[hand, position] == card
            fewest = min(fewest, HAND_COUNTS[hand, card])
            if not fewest:
                break
        known.fixed[HAND_SIZE * seat + position] = card if fixed else 0
        known.sure[seat, card] = fewest


@inner
def _knew_no_set(table: TableState, known: Knowledge) -> None:
    seat = table.seat
    if known.careless >> seat & 1:
        return
    places = np.int64(-1 << MATRIX)
    for code in range(2 * table.players):
        if code >> 1 != seat and table.sizes[code >> 1]:
            places |= 1 << np.int64(table.all_ends[code])
    places &= table.seen
    excused = False
    for index in range(known.lengths[seat]):
        excused = excused or not _has_set(table, places, known.hands[seat, index])
    for tribe in range(1, FACES):
        excused &= count_bits(table.homes[tribe] & places) < COPIES
    if not excused:
        known.careless |= 1 << seat
        return
    for index in range(known.lengths[seat]):
        if not known.read[seat, index] and _has_set(table, places, known.hands[seat, index]):
            known.told[seat, index] *= OVERSIGHT
            known.read[seat, index] = True


@inner
def _has_set(table: TableState, places: int, hand: int) -> bool:
    """Whether an end of the hand makes a set with the cards at these places."""
    for position in range(HAND_SIZE):
        card = HAND_CARDS[hand, position]
        if count_bits(table.homes[card] & places) + HAND_IN_REACH[hand, card] >= COPIES:
            return True
    return False
