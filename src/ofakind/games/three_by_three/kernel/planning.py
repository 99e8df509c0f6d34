"""Weighing a seat's choices over tables dealt from its beliefs."""

import numpy as np

from ofakind.games.three_by_three.actions import FIRST_FLIP, REFUSE_CODE
from ofakind.games.three_by_three.kernel.players import memory_choices, pick, reveals_of
from ofakind.games.three_by_three.kernel.rules import (
    FACES,
    MATRIX,
    TABLE,
    apply,
    close_vote,
    hand_places,
    place_at,
)
from ofakind.games.three_by_three.kernel.tools import (
    Table,
    compiled,
    count_bits,
    inner,
    lowest_bit,
    scramble,
)


@compiled
def set_chances(tables: np.ndarray) -> np.ndarray:
    """`[tribe, a, b, c]`: the chance that a turn of these three reveals takes that tribe's set.

    The matrix's unseen slots are all alike, so the first one's code stands for "the next unseen
    slot". Pooling them takes most of the noise out of the estimate.
    """
    span = FIRST_FLIP + tables[0].slots
    chances = np.zeros((FACES, span, span, span), np.float32)
    for table in tables:
        tribes = table.reachable & 1 << table.wanted if table.shown else table.reachable
        while tribes:
            _count_paths(table, lowest_bit(tribes), 1 / len(tables), chances)
            tribes &= tribes - 1
    return chances


@inner
def _unseen_flips(table: Table) -> int:
    return ~table.seen >> MATRIX << FIRST_FLIP & table.all_reveals


@inner
def _count_paths(table: Table, tribe: int, weight: float, chances: np.ndarray) -> None:
    home, unseen = table.homes[tribe], _unseen_flips(table)
    for taken in range(count_bits(home >> MATRIX << FIRST_FLIP & unseen)):
        weight /= count_bits(unseen) - taken
    codes = home >> MATRIX << FIRST_FLIP
    for code in range(2 * table.players):
        if table.sizes[code >> 1]:
            codes |= (home >> place_at(table, code, 0) & 1) << code
    for a in _each(codes):
        for b in _each(codes):
            for c in _each(codes):
                if _shows(table, a, b, c) == home:
                    chances[tribe, _pooled(a, unseen), _pooled(b, unseen), _pooled(c, unseen)] += (
                        weight
                    )


@inner
def _each(codes: int):  # type: ignore[no-untyped-def]
    while codes:
        yield lowest_bit(codes)
        codes &= codes - 1


@inner
def _shows(table: Table, a: int, b: int, c: int) -> int:
    """The places that three reveals would show, or none if they run off the end of a hand."""
    depth_b, depth_c = np.int64(b == a), np.int64(c == a) + np.int64(c == b)
    for code, depth in ((b, depth_b), (c, depth_c)):
        if depth and (code >= FIRST_FLIP or depth >= table.sizes[code >> 1]):
            return 0
    first, second = place_at(table, a, 0), place_at(table, b, depth_b)
    return 1 << first | 1 << second | 1 << place_at(table, c, depth_c)


@inner
def _pooled(code: int, unseen: int) -> int:
    return lowest_bit(unseen) if unseen >> code & 1 else code


@compiled
def wins_after_reveal(tables: np.ndarray, code: int, plan: np.ndarray) -> int:
    """On how many of the tables the seat to act wins, after this reveal and the plan's next ones.

    The plan looks only at the cards shown, so the seat gains nothing from a table's hidden ones.
    """
    scratch, wins = np.empty(1, TABLE), 0
    for index in range(len(tables)):
        scratch[0] = tables[index]
        table = scratch[0]
        seat, unseen = table.seat, _unseen_flips(table)
        apply(table, code)
        while table.shown:
            first = _pooled(np.int64(table.codes[0]), unseen)
            second = _pooled(np.int64(table.codes[1]), unseen) if table.shown == 2 else -1
            step = plan[table.wanted, first, second]
            if step < 0:
                step = pick(table, _quiet_choices(table))
            elif unseen >> step & 1:
                step = lowest_bit(_unseen_flips(table))
            apply(table, step)
        wins += _play_out(table, seat) == seat
    return wins


@compiled
def wins_after_vote(tables: np.ndarray, seat: int, agreed: bool) -> int:
    """On how many of the tables `seat` wins after a vote with this result."""
    scratch, wins = np.empty(1, TABLE), 0
    for index in range(len(tables)):
        scratch[0] = tables[index]
        close_vote(scratch[0], agreed)
        wins += _play_out(scratch[0], seat) == seat
    return wins


@inner
def _play_out(table: Table, seat: int) -> int:
    """The winner when `seat` is discreet, and the others play as `memory` does.

    All keep track of seen cards through a draw, which stands in for inference at a tiny cost.
    """
    stream = table.rng
    while not table.over:
        # Luck is tied to the turn, so that rival choices on one table meet the same luck.
        table.rng = scramble(stream + np.uint64(4 * table.turn + table.shown))
        codes = memory_choices(table)
        if table.seat == seat and seat != table.on_turn:
            codes = 1 << REFUSE_CODE  # it would rather add cards on its own turn, and look first
        elif table.seat == seat and count_bits(codes) > 1:
            codes = _discreet_choices(table, codes)
        apply(table, pick(table, codes))
    return table.winner


@inner
def _discreet_choices(table: Table, codes: int) -> int:
    """Give up on a card with no known twin, and look in hands first: holders learn nothing."""
    known = table.seen | hand_places(table.seat)
    if table.shown == 1 and count_bits(table.homes[table.wanted] & known) == 1:
        return _quiet_choices(table)
    asks = codes & (1 << FIRST_FLIP) - 1
    return asks if asks else codes


@inner
def _quiet_choices(table: Table) -> int:
    """The reveals that tell nobody anything, if there are some."""
    quiet = reveals_of(table, table.seen)
    return quiet if quiet else memory_choices(table)
