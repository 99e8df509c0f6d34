"""The `random` and `memory` seekers, compiled, and whole games between them."""

import numpy as np

from ofakind.games.three_by_three import kernel
from ofakind.games.three_by_three.actions import AGREE_CODE, FIRST_FLIP, PROPOSE_CODE, REFUSE_CODE
from ofakind.games.three_by_three.kernel import CARDS, MATRIX, TABLE, legal_actions
from ofakind.games.three_by_three.tribes import COPIES, LEVI
from ofakind.jit import (
    TableState,
    compiled,
    count_bits,
    inner,
    lowest_bit,
    scramble,
    shuffle,
    uniform,
)

_STRIDE = 1_000_003  # a prime, to visit in a mixed order tables that come sorted
_PLAYOUT_TURNS = 200

RESULT = np.dtype(
    [
        ("winner", "i1"),
        ("turns", "i4"),
        ("decisions", "i4"),
        ("sets", "i1"),
        ("first_set", "i1"),
        ("last_set", "i1"),
        ("matrix", "i1"),
    ]
)


@inner
def pick(table: TableState, codes: int) -> int:
    """One of the codes, each as likely as the next."""
    if count_bits(codes) == 1:
        return lowest_bit(codes)
    span = FIRST_FLIP + table.slots
    while True:
        code = int(uniform(table) * (span + 3))
        code = code if code < span else PROPOSE_CODE + code - span
        if codes >> code & 1:
            return code


@inner
def _reveals_of(table: TableState, places: int) -> int:
    """The open reveals that would show a card from one of the places."""
    codes = places >> MATRIX << FIRST_FLIP
    for code in range(2 * table.players):
        codes |= (places >> table.ends[code] & 1) << code
    return codes & table.open


@inner
def memory_choices(table: TableState) -> int:
    """The actions among which a `memory` seeker at `table.seat` picks at random."""
    known = table.seen | kernel.hand_places(table.seat)
    wanted = table.wanted if table.shown else _known_set(table, known)
    voting = table.seat != table.on_turn
    if wanted:
        if voting:
            return 1 << REFUSE_CODE
        twins = table.homes[wanted] & known & ~table.out
        codes = _reveals_of(table, twins) if twins else 0
        if codes:
            return codes & -codes
    unseen = _reveals_of(table, ~known)
    if voting:
        return 1 << (REFUSE_CODE if unseen else AGREE_CODE)
    if unseen:
        return unseen
    return 1 << PROPOSE_CODE if legal_actions(table) >> PROPOSE_CODE else table.open


@inner
def _known_set(table: TableState, known: int) -> int:
    """A tribe that can be taken from the known places: Levi, or else the lowest, or else 0."""
    tribes, found = table.reachable, 0
    while tribes:
        tribe = lowest_bit(tribes)
        tribes &= tribes - 1
        if not table.homes[tribe] & ~known and (not found or tribe == LEVI):
            found = tribe
    return found


@inner
def deal_at_random(table: TableState) -> None:
    """Start a game at a table that holds only its settings and its random stream."""
    for index in range(CARDS):
        table.pile[index] = 1 + index // COPIES
    shuffle(table, CARDS)
    kernel.deal(table)


@compiled
def play_games(blank: np.ndarray, random_seats: int, first: int, results: np.ndarray) -> None:
    """Fill `results` with games `first` onwards. `blank` holds one table's settings and seed."""
    tables = np.empty(1, TABLE)
    for number in range(len(results)):
        tables[0] = blank[0]
        table, result = tables[0], results[number]
        table.rng = scramble(table.rng + np.uint64(first + number))
        deal_at_random(table)
        decisions = 0
        while not table.over:
            at_random = random_seats >> table.seat & 1
            kernel.apply(
                table, pick(table, legal_actions(table) if at_random else memory_choices(table))
            )
            decisions += 1
        result.winner, result.turns, result.decisions = table.winner, table.turn, decisions
        result.first_set, result.last_set = table.first_set, table.last_set
        result.matrix = table.slots
        for seat in range(table.players):
            result.sets += table.scores[seat]


@compiled
def lead_in_playouts(tables: np.ndarray, code: int, other: int, games: int, enough: int) -> int:
    """How many more games the seat to act wins after one action than after the other.

    `memory` seekers play each table out after both, until a lead is enough or the games are up.
    """
    scratch, lead = np.empty(1, TABLE), 0
    for game in range(games):
        start = tables[game * _STRIDE % len(tables)]
        for side in range(2):
            scratch[0] = start
            table, action = scratch[0], other if side else code
            table.rng, table.turn_limit = scramble(table.rng + np.uint64(game)), _PLAYOUT_TURNS
            while True:
                kernel.apply(table, action)
                if table.over:
                    break
                action = pick(table, memory_choices(table))
            lead += (table.winner == start.seat) * (-1 if side else 1)
        if abs(lead) >= enough:
            break
    return lead
