"""The rules again, compiled with Numba. `game.py` states them, and a test holds the two together.

A table is one NumPy record. Sets of places, actions and tribes are the bits of an integer.
"""

import numpy as np

from ofakind.jit import TableState, count_bits, inner, lowest_bit

from .actions import AGREE_CODE, FIRST_FLIP, MAX_PLAYERS, MAX_SLOTS, PROPOSE_CODE, REFUSE_CODE
from .events import Place
from .game import CARDS_ADDED, MATRIX_SIZE, SETS_TO_WIN
from .tribes import COPIES, DECK, LEVI, TRIBES
from .views import HAND_SIZE

# A place is a number: three for each seat's hand, lowest card first, and then the matrix.
MATRIX = HAND_SIZE * MAX_PLAYERS
PLACES = MATRIX + MAX_SLOTS
CARDS = len(DECK)
FACES = TRIBES.stop  # 0 is no card
NOBODY = -1

TABLE = np.dtype(
    [
        ("players", "i8"),
        ("referee", "?"),
        ("turn_limit", "i8"),
        ("cards", "i1", PLACES),
        ("sizes", "i1", MAX_PLAYERS),  # of the hands
        ("slots", "i8"),
        ("pile", "i1", CARDS),  # drawn from the end
        ("left", "i8"),  # cards in the pile
        ("scores", "i1", MAX_PLAYERS),
        ("sets", "i2", MAX_PLAYERS),  # the tribes that each seat has collected
        ("first_set", "i1"),
        ("last_set", "i1"),
        ("over", "?"),
        ("winner", "i8"),
        # This turn.
        ("turn", "i8"),
        ("on_turn", "i8"),
        ("seat", "i8"),
        ("shown", "i8"),  # how many cards are out
        ("opening", "i1"),  # the reveal that showed the first
        ("wanted", "i8"),  # their tribe
        ("out", "i8"),  # their places
        ("ends", "u1", FIRST_FLIP),  # the place that each reveal from a hand would show next
        ("open", "i8"),  # the reveals that are left
        ("agreed", "?"),
        ("refused", "?"),
        # Worked out whenever cards move.
        ("all_reveals", "i8"),
        ("all_ends", "u1", FIRST_FLIP),
        ("homes", "i8", FACES),  # each tribe's places
        ("reachable", "i8"),  # the tribes whose set can be taken
        # For the players, and no part of the rules.
        ("seen", "i8"),  # the places whose cards everyone knows
        ("rng", "u8"),
    ],
    align=True,
)


def place_number(place: Place) -> int:
    """The kernel's number for a place."""
    return place.position + (MATRIX if place.seat is None else HAND_SIZE * place.seat)


@inner
def deal(table: TableState) -> None:
    """Start a game at a new table whose `pile` holds the whole deck."""
    table.left, table.slots, table.winner = CARDS, MATRIX_SIZE, NOBODY
    for seat in range(table.players):
        for position in range(HAND_SIZE):
            table.cards[HAND_SIZE * seat + position] = _draw(table)
        _sort_hand(table, seat)
    for slot in range(MATRIX_SIZE):
        table.cards[MATRIX + slot] = _draw(table)
    table_changed(table)


@inner
def legal_actions(table: TableState) -> int:
    """The codes that `table.seat` may play."""
    if table.seat != table.on_turn:
        return 1 << AGREE_CODE | 1 << REFUSE_CODE
    can_propose = (table.left > 0) & (table.shown == 0) & (not table.refused) & (not table.over)
    return table.open | np.int64(can_propose) << PROPOSE_CODE


@inner
def apply(table: TableState, code: int) -> None:
    """Take a legal action."""
    if code < PROPOSE_CODE:
        _reveal(table, code)
        return
    table.agreed = code == PROPOSE_CODE or (table.agreed and code == AGREE_CODE)
    table.seat = next_seat(table)
    if table.seat != table.on_turn:
        return
    if table.agreed:
        _add_cards(table)
        table_changed(table)
    else:
        table.refused = True


@inner
def place_of(table: TableState, code: int) -> int | np.int64:
    """The place that an open reveal would show."""
    return MATRIX + code - FIRST_FLIP if code >= FIRST_FLIP else np.int64(table.ends[code])


@inner
def place_at(table: TableState, code: int, depth: int) -> int:
    """The place that a reveal shows when it has been played `depth` times this turn."""
    if code >= FIRST_FLIP:
        return MATRIX + code - FIRST_FLIP
    seat = code >> 1
    return HAND_SIZE * seat + (table.sizes[seat] - 1 - depth if code & 1 else depth)


@inner
def hand_places(seat: int) -> int:
    """The three places of a hand."""
    return 0b111 << HAND_SIZE * seat


@inner
def table_changed(table: TableState) -> None:
    """Let the referee add cards, and note what every turn needs until the next change."""
    _survey(table)
    while table.referee and table.left and not table.over and not table.reachable:
        _add_cards(table)
        _survey(table)
    _put_back(table)


@inner
def _put_back(table: TableState) -> None:
    table.shown = table.out = 0
    table.open = 0 if table.over else table.all_reveals
    for code in range(FIRST_FLIP):
        table.ends[code] = table.all_ends[code]


@inner
def _survey(table: TableState) -> None:
    for tribe in range(FACES):
        table.homes[tribe] = 0
    reveals = buried = 0
    for seat in range(table.players):
        low, size = HAND_SIZE * seat, table.sizes[seat]
        for place in range(low, low + size):
            table.homes[table.cards[place]] |= 1 << place
        if size:
            reveals |= 0b11 << 2 * seat
            table.all_ends[2 * seat], table.all_ends[2 * seat + 1] = low, low + size - 1
        if table.cards[low] < table.cards[low + 1] < table.cards[low + 2]:
            buried |= 1 << low + 1
    for slot in range(table.slots):
        if table.cards[MATRIX + slot]:
            table.homes[table.cards[MATRIX + slot]] |= 1 << MATRIX + slot
            reveals |= 1 << FIRST_FLIP + slot
    table.all_reveals, table.reachable = reveals, 0
    for tribe in range(1, FACES):
        table.reachable |= np.int64(count_bits(table.homes[tribe] & ~buried) == COPIES) << tribe


@inner
def _reveal(table: TableState, code: int) -> None:
    place = place_of(table, code)
    table.seen |= 1 << place
    if table.shown and table.cards[place] != table.wanted:
        _end_turn(table)
        return
    if not table.shown:
        table.wanted, table.opening = table.cards[place], code
    table.shown += 1
    table.out |= 1 << place
    if table.shown == COPIES:
        _take_set(table)
    elif code >= FIRST_FLIP:
        table.open &= ~(1 << code)
    elif count_bits(table.out & hand_places(code >> 1)) == table.sizes[code >> 1]:
        table.open &= ~(0b11 << (code & ~1))
    else:
        table.ends[code] = place - 1 if code & 1 else place + 1


@inner
def _take_set(table: TableState) -> None:
    """Give the seat on turn the cards that are out, and refill their places."""
    table.scores[table.seat] += 1
    table.sets[table.seat] |= 1 << table.wanted
    table.last_set = table.wanted
    if not table.first_set:
        table.first_set = table.wanted
    if table.wanted == LEVI or table.scores[table.seat] == SETS_TO_WIN:
        table.winner = table.seat
    refill = table.left > 0 and table.winner == NOBODY
    places = table.out
    table.seen &= ~places
    while places:
        table.cards[lowest_bit(places)] = _draw(table) if refill else 0
        places &= places - 1
    for seat in range(table.players):
        if table.out & hand_places(seat):
            table.seen &= ~hand_places(seat)
            _sort_hand(table, seat)
    _end_turn(table)
    table_changed(table)


@inner
def _sort_hand(table: TableState, seat: int) -> None:
    """Lowest card first and gaps last."""
    low = HAND_SIZE * seat
    for place in (low, low + 1, low):
        card, above = table.cards[place], table.cards[place + 1]
        if above and (not card or above < card):
            table.cards[place], table.cards[place + 1] = above, card
    table.sizes[seat] = 0
    for place in range(low, low + HAND_SIZE):
        table.sizes[seat] += table.cards[place] > 0


@inner
def _end_turn(table: TableState) -> None:
    """Put the cards back, and pass the turn to the left."""
    table.turn += 1
    table.refused = False
    table.over = table.winner != NOBODY or table.turn == table.turn_limit
    if not table.over:
        table.seat = table.on_turn = next_seat(table)
    _put_back(table)


@inner
def next_seat(table: TableState) -> int:
    """The seat to the left of the one that must act, at a table or in a position."""
    return table.seat + 1 if table.seat + 1 < table.players else 0


@inner
def _add_cards(table: TableState) -> None:
    for _ in range(CARDS_ADDED):
        table.cards[MATRIX + table.slots] = _draw(table)
        table.slots += 1


@inner
def _draw(table: TableState) -> int:
    table.left -= 1
    return table.pile[table.left]
