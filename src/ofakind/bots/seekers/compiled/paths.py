"""The chance of a set along each path through one turn, over tables dealt from beliefs."""

import numpy as np

from ofakind.games.three_by_three.actions import FIRST_FLIP
from ofakind.games.three_by_three.kernel import FACES, MATRIX, place_at
from ofakind.jit import TableState, compiled, count_bits, inner, lowest_bit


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
def unseen_flips(table: TableState) -> int:
    """The codes of the slots that nobody has seen."""
    return ~table.seen >> MATRIX << FIRST_FLIP & table.all_reveals


@inner
def _count_paths(table: TableState, tribe: int, weight: float, chances: np.ndarray) -> None:
    home, unseen = table.homes[tribe], unseen_flips(table)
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
def _shows(table: TableState, a: int, b: int, c: int) -> int:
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
