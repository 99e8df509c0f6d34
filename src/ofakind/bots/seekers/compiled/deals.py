"""Dealing the hidden cards in ways that fit what one seat knows."""

import numpy as np

from ofakind.bots.seekers.hands import HAND_CARDS, HAND_COUNTS
from ofakind.games.three_by_three.kernel import FACES, MATRIX, TABLE, apply, table_changed
from ofakind.games.three_by_three.tribes import COPIES
from ofakind.games.three_by_three.views import HAND_SIZE
from ofakind.jit import TableState, compiled, inner, shuffle, uniform

FACE_DOWN = -1  # in the `cards` of a table that is yet to be dealt
_TRIES = 100_000  # dead ends in a row, before what is known is taken to be impossible

# One hand that a seat may hold. `loose` are its cards that the seat is not sure to hold,
# padded with faces past the last tribe. `seen` marks its places whose cards everyone knows of.
_OPTION = np.dtype(
    [("weight", "f8"), ("cards", "i1", HAND_SIZE), ("loose", "u1", HAND_SIZE), ("seen", "i1")],
    align=True,
)

# How many twins of each hand's cards come before them, if the ends come before the middle.
_LOW, _MIDDLE, _HIGH = HAND_CARDS.T
_EARLIER = np.stack([0 * _LOW, 1 * (_MIDDLE == _LOW) + (_MIDDLE == _HIGH), _HIGH == _LOW], axis=1)


@compiled
def sample(
    known: np.ndarray,
    ways: np.ndarray,
    seat: int,
    hand: int,
    taken: int,
    shown: np.ndarray,
    count: int,
) -> np.ndarray:
    """`count` equally likely tables, in no random order, or none if no deal fits.

    `known` holds the table without its hidden cards, at the start of the turn; `shown` are the
    reveals since. `ways[seat, hand]` weighs every hand by the public events, and this seat holds
    this hand. Hands are drawn one after another from what is left, and the bias of that order is
    taken out by importance resampling.
    """
    scratch, tables = np.empty(1, TABLE), np.empty(count, TABLE)
    scratch[0] = known[0]
    spare = _off_the_matrix(known[0], taken)
    options, spans = np.empty(ways.size, _OPTION), np.empty((len(ways), 3), np.int64)
    if not ways[seat, hand] or not _list_options(ways, seat, hand, spare, options, spans):
        return tables[:0]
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
def _off_the_matrix(table: TableState, taken: int) -> np.ndarray:
    """How many cards of each tribe are neither taken nor in a seen slot, and 1 of each padding."""
    spare = np.ones(FACES + HAND_SIZE, np.int64)
    for tribe in range(1, FACES):
        spare[tribe] = 0 if taken >> tribe & 1 else COPIES
    for place in range(MATRIX, MATRIX + table.slots):
        if table.cards[place] > 0:
            spare[table.cards[place]] -= 1
    return spare


@inner
def _list_options(
    ways: np.ndarray,
    own_seat: int,
    own_hand: int,
    spare: np.ndarray,
    options: np.ndarray,
    spans: np.ndarray,
) -> bool:
    """List each seat's hands, and take its sure cards from `spare`. Returns whether they fit.

    A row of `spans` is a seat and its range in `options`. The best-known hands come first.
    """
    end, public = 0, np.empty(FACES, np.int8)
    for seat in range(len(ways)):
        _held_for_sure(ways[seat], public)
        start, own = end, seat == own_seat
        for hand in range(len(HAND_CARDS)):
            if hand == own_hand if own else ways[seat, hand] > 0:
                _describe(options[end], hand, ways[seat, hand], public, own)
                end += 1
        for tribe in range(1, FACES):
            spare[tribe] -= HAND_COUNTS[own_hand, tribe] if own else public[tribe]
            if spare[tribe] < 0 or end == start:
                return False
        row = seat
        while row and spans[row - 1, 2] - spans[row - 1, 1] > end - start:
            for column in range(3):
                spans[row, column] = spans[row - 1, column]
            row -= 1
        spans[row, 0], spans[row, 1], spans[row, 2] = seat, start, end
    return True


@inner
def _held_for_sure(ways: np.ndarray, counts: np.ndarray) -> None:
    counts[:] = COPIES
    for hand in range(len(ways)):
        if ways[hand]:
            for tribe in range(FACES):
                counts[tribe] = min(counts[tribe], HAND_COUNTS[hand, tribe])


@inner
def _describe(option: np.void, hand: int, weight: float, public: np.ndarray, own: bool) -> None:
    option["weight"], option["seen"] = weight, 0
    for position in range(HAND_SIZE):
        card = HAND_CARDS[hand, position]
        seen = public[card] > _EARLIER[hand, position]
        option["cards"][position] = card
        option["loose"][position] = FACES + position if own or seen or not card else card
        option["seen"] |= np.int64(seen) << position


@inner
def _refill(left: np.ndarray, spare: np.ndarray) -> None:
    for face in range(len(spare)):
        left[face] = spare[face]


@inner
def _draw_hands(
    table: TableState,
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
def _lay_hand(table: TableState, seat: int, option: np.void, left: np.ndarray) -> None:
    for position in range(HAND_SIZE):
        table.cards[HAND_SIZE * seat + position] = option["cards"][position]
    table.seen |= option["seen"] << HAND_SIZE * seat
    _use(option, left)


@inner
def _lay_rest(table: TableState, left: np.ndarray) -> None:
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
