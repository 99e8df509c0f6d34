"""Dealing and playing many tables, at which compiled rivals take some of the seats."""

import numpy as np

from ofakind.bots.seekers.features import Player, Secret
from ofakind.games.three_by_three import kernel
from ofakind.games.three_by_three.game import SETS_TO_WIN
from ofakind.games.three_by_three.kernel import FACES, TABLE, hand_places, legal_actions
from ofakind.games.three_by_three.tribes import LEVI
from ofakind.jit import compiled, count_bits

from .batch import deal_at_random, memory_choices, pick
from .chances import belief_choice, weigh_sets
from .marginals import ODDS, infer
from .tracking import begin, play

SEAT = np.dtype([("player", "i8"), ("hide", "f8"), ("doubt", "f8")], align=True)
NEW_GAME, NO_ACTION = -2, -1  # in place of a code
_NOISE = 0.02  # about the sampling error of `belief`'s chances


@compiled
def advance(
    tables: np.ndarray,
    knowledge: np.ndarray,
    seats: np.ndarray,
    which: np.ndarray,
    codes: np.ndarray,
    pause: bool,
) -> None:
    """Play a legal code at each of these tables, and then the compiled rivals' moves.

    With `pause` it stops when a turn ends. `knowledge` may be empty if nobody infers.
    """
    scratch, blank = np.zeros(1, ODDS), np.zeros(1, TABLE)
    odds, tracked = scratch[0], len(knowledge) > 0
    for index in range(len(which)):
        at, code = which[index], codes[index]
        table = tables[at]
        if code == NEW_GAME:
            fresh = blank[0]
            fresh.players, fresh.rng = table.players, table.rng
            fresh.referee, fresh.turn_limit = table.referee, table.turn_limit
            tables[at] = fresh
            deal_at_random(table)
            if tracked:
                begin(table, knowledge[at])
        turn = table.turn
        while True:
            if code >= 0 and tracked:
                play(table, knowledge[at], code)
            elif code >= 0:
                kernel.apply(table, code)
            seat = seats[at, table.seat]
            if table.over or seat.player <= Player.FROZEN.value or (pause and table.turn != turn):
                break
            if seat.player == Player.BELIEF.value:
                known = knowledge[at]
                infer(table, known, known.ways, odds)
                weigh_sets(table, known, odds)
                code = belief_choice(table, known, odds, seat.hide, seat.doubt, _NOISE)
            else:
                at_random = seat.player == Player.RANDOM.value
                code = pick(table, legal_actions(table) if at_random else memory_choices(table))


@compiled
def tell_secrets(
    tables: np.ndarray, seats: np.ndarray, which: np.ndarray, secrets: np.ndarray
) -> None:
    """Fill in the zeros of `secrets[decision, seats from the one to act]`."""
    for index in range(len(which)):
        table = tables[which[index]]
        for distance in range(table.players):
            seat, row = (table.seat + distance) % table.players, secrets[index, distance]
            own, sets, player = hand_places(seat), table.scores[seat], seats[which[index], seat]
            row[Secret.ONE_SET.value], row[Secret.TWO_SETS.value] = sets == 1, sets == 2
            row[Secret.LEVIS_HELD.value] = count_bits(table.homes[LEVI] & own)
            row[Secret.MEMORY.value] = player.player == Player.MEMORY.value
            row[Secret.BELIEF.value] = player.player == Player.BELIEF.value
            row[Secret.HIDE.value] = player.player == Player.BELIEF.value and player.hide > 0
            for tribe in range(1, FACES):
                home, in_reach = table.homes[tribe], table.reachable >> tribe & 1
                known = count_bits(home & (table.seen | own))
                if known == 3 and in_reach:
                    row[Secret.KNOWS_SET.value] += 1
                    if tribe == LEVI or sets == SETS_TO_WIN - 1:
                        row[Secret.KNOWS_WIN.value] = 1
                elif known == 2:
                    row[Secret.PRIVATE_PAIRS.value] += (count_bits(home & table.seen) < 2) / 2
                    row[Secret.PAIRS_IN_REACH.value] += in_reach / 2
                    row[Secret.LEVI_PAIR_IN_REACH.value] += in_reach and tribe == LEVI
