"""Dealing the hidden cards in ways that fit what one seat knows."""

import numpy as np

from ofakind.games.three_by_three.kernel.rules import FACES, MATRIX, TABLE, apply, table_changed
from ofakind.games.three_by_three.kernel.tools import Table, compiled, inner, shuffle, uniform
from ofakind.games.three_by_three.views import HAND_SIZE

FACE_DOWN = -1  # in the `cards` of a table that is yet to be dealt
_TRIES = 100_000  # dead ends in a row, before what is known is taken to be impossible

# One hand that a seat may hold. `loose` are its cards that the seat is not sure to hold,
# padded with faces past the last tribe. `seen` marks its places whose cards everyone knows of.
OPTION = np.dtype(
    [("weight", "f8"), ("cards", "i1", HAND_SIZE), ("loose", "u1", HAND_SIZE), ("seen", "i1")],
    align=True,
)


@compiled
def sample(
    known: np.ndarray,
    options: np.ndarray,
    spans: np.ndarray,
    spare: np.ndarray,
    shown: np.ndarray,
    count: int,
) -> np.ndarray:
    """`count` equally likely tables, in no random order, or none if no deal fits.

    `known` holds the table without its hidden cards, at the start of the turn; `shown` are the
    reveals since. Each row of `spans` is a seat and its range in `options`. `spare` counts the
    cards of each tribe whose place is unknown. Hands are drawn one after another from what is
    left, and the bias of that order is taken out by importance resampling.
    """
    scratch, tables = np.empty(1, TABLE), np.empty(count, TABLE)
    scratch[0] = known[0]
    chosen = np.empty((count, len(spans)), np.int64)
    ends, running, left = np.empty(count), np.empty(len(options)), spare.copy()
    total = 0.0
    for index in range(count):
        weight, tries = 0.0, 0
        while not weight:
            if (tries := tries + 1) > _TRIES:
                return tables[:0]
            _refill(left, spare)
            weight = _draw_hands(scratch[0], options, spans, left, running, chosen[index])
        total += weight
        ends[index] = total
    source, offset = 0, uniform(scratch[0])
    for index in range(count):
        while source < count - 1 and ends[source] < (index + offset) * total / count:
            source += 1
        tables[index] = known[0]
        table = tables[index]
        table.rng = np.uint64(uniform(scratch[0]) * 2.0**63)
        _refill(left, spare)
        for row in range(len(spans)):
            _lay_hand(table, spans[row, 0], options[chosen[source, row]], left)
        _lay_rest(table, left)
        for code in shown:
            apply(table, code)
    return tables


@inner
def _refill(left: np.ndarray, spare: np.ndarray) -> None:
    for face in range(len(spare)):
        left[face] = spare[face]


@inner
def _draw_hands(
    table: Table,
    options: np.ndarray,
    spans: np.ndarray,
    left: np.ndarray,
    running: np.ndarray,
    chosen: np.ndarray,
) -> float:
    """Choose each seat's hand, and return the draw's weight: 0 at a dead end."""
    weight = 1.0
    for row in range(len(spans)):
        total = 0.0
        for index in range(spans[row, 1], spans[row, 2]):
            option = options[index]
            a, b, c = option.loose[0], option.loose[1], option.loose[2]
            ways = left[a] * (left[b] - (a == b)) * (left[c] - (a == c) - (b == c))
            total += option.weight * ways
            running[index] = total
        if total <= 0:
            return 0.0
        index, cut = spans[row, 1], uniform(table) * total
        while running[index] <= cut:
            index += 1
        chosen[row] = index
        _use(options[index], left)
        weight *= total
    return weight


@inner
def _use(option: np.void, left: np.ndarray) -> None:
    for position in range(HAND_SIZE):
        if option["loose"][position] < FACES:
            left[option["loose"][position]] -= 1


@inner
def _lay_hand(table: Table, seat: int, option: np.void, left: np.ndarray) -> None:
    for position in range(HAND_SIZE):
        table.cards[HAND_SIZE * seat + position] = option["cards"][position]
    table.seen |= option["seen"] << HAND_SIZE * seat
    _use(option, left)


@inner
def _lay_rest(table: Table, left: np.ndarray) -> None:
    """Shuffle the cards that no hand took into the matrix's unseen slots and the pile."""
    for tribe in range(1, FACES):
        for _ in range(left[tribe]):
            table.pile[table.left] = tribe
            table.left += 1
    shuffle(table, table.left)
    for place in range(MATRIX, MATRIX + table.slots):
        if table.cards[place] == FACE_DOWN:
            table.left -= 1
            table.cards[place] = table.pile[table.left]
    table_changed(table)
