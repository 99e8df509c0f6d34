"""Weighing a seat's choices over tables dealt from its beliefs."""

import numpy as np

from ofakind.games.three_by_three.actions import FIRST_FLIP
from ofakind.games.three_by_three.kernel.players import reveals_of
from ofakind.games.three_by_three.kernel.playouts import play_out
from ofakind.games.three_by_three.kernel.rules import (
    FACES,
    MATRIX,
    TABLE,
    apply,
    close_vote,
    place_at,
)
from ofakind.games.three_by_three.kernel.tools import (
    Table,
    compiled,
    count_bits,
    inner,
    lowest_bit,
    one_of,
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
def wins_after_reveal(
    tables: np.ndarray, first: int, count: int, code: int, plan: np.ndarray
) -> int:
    """How many of the games from number `first` on the seat to act wins after this reveal.

    The games go round the tables, each with its own luck. The rest of the turn follows the plan,
    which looks only at the cards shown, so the seat gains nothing from a table's hidden ones.
    """
    scratch, wins = np.empty(1, TABLE), 0
    for game in range(first, first + count):
        scratch[0] = tables[game % len(tables)]
        table, step = scratch[0], code
        seat, unseen, luck = table.seat, _unseen_flips(table), _luck(table, game)
        while True:
            if step < 0:
                quiet = reveals_of(table, table.seen)  # the reveals that tell nobody anything
                step = one_of(quiet if quiet else table.open, luck - 64)
            elif unseen >> step & 1:
                step = one_of(_unseen_flips(table), luck - 128)
            apply(table, step)
            if not table.shown:
                break
            second = _pooled(np.int64(table.codes[1]), unseen) if table.shown == 2 else -1
            step = plan[table.wanted, _pooled(np.int64(table.codes[0]), unseen), second]
        wins += play_out(table, seat, luck) == seat
    return wins


@compiled
def wins_after_vote(tables: np.ndarray, count: int, seat: int, agreed: bool) -> int:
    """How many of `count` games, round the tables, `seat` wins after a vote with this result."""
    scratch, wins = np.empty(1, TABLE), 0
    for game in range(count):
        scratch[0] = tables[game % len(tables)]
        close_vote(scratch[0], agreed)
        wins += play_out(scratch[0], seat, _luck(scratch[0], game)) == seat
    return wins


@inner
def _luck(table: Table, game: int) -> np.int64:
    return np.int64(scramble(table.rng + np.uint64(game)) >> np.uint64(2))
