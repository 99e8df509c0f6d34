"""A decision as `expert` meets it: the moves that differ, and what it knows of each."""

import numpy as np

from ofakind.bots.seekers.features import Move
from ofakind.games.three_by_three.actions import FIRST_FLIP, PROPOSE_CODE
from ofakind.games.three_by_three.kernel import legal_actions, place_of
from ofakind.games.three_by_three.tribes import LEVI
from ofakind.jit import TableState, compiled, inner, lowest_bit

from .chances import belief_choice, weigh_sets
from .describing import count_public, describe_move, describe_state
from .marginals import ODDS, Odds, infer
from .paths import unseen_flips
from .tracking import note_certainties

MOST_MOVES = FIRST_FLIP + 4  # the asks, three kinds of flip, and a proposal
STALLED = 3  # rounds in which the table learns nothing, before only `belief`'s move is left
_DOUBT = 0.25  # `belief`'s default
_FLIPS = (1 << PROPOSE_CODE) - (1 << FIRST_FLIP)


@compiled
def describe(
    tables: np.ndarray,
    knowledge: np.ndarray,
    which: np.ndarray,
    states: np.ndarray,
    alike: np.ndarray,
    codes: np.ndarray,
    moves: np.ndarray,
) -> int:
    """Fill in a row of `states` for these tables, and of `moves` for each move. Returns how many.

    `alike[decision, move]` are the actions that a move stands for, and `codes` one of them.
    """
    scratch, count = np.zeros(1, ODDS), 0
    odds = scratch[0]
    for index in range(len(which)):
        table, known = tables[which[index]], knowledge[which[index]]
        infer(table, known, known.told, odds)
        weigh_sets(table, known, odds)
        count_public(table, known, odds)
        describe_state(table, known, odds, states[index])
        usual = belief_choice(table, known, odds, 0.0, _DOUBT, 0.0)
        stalled = known.quiet >= STALLED * table.players and not known.learned
        left = 1 << usual if stalled else legal_actions(table)
        unseen, wanted, move = unseen_flips(table), _wanted_flips(table, odds), 0
        while left:
            code = lowest_bit(left)
            group = 1 << code
            if group & _FLIPS:
                group = (
                    unseen if group & unseen else wanted if group & wanted else ~unseen & ~wanted
                )
                group &= left & _FLIPS
            left &= ~group
            alike[index, move], codes[index, move] = group, code
            for column in range(moves.shape[1]):
                moves[count, column] = 0
            describe_move(table, known, odds, code, moves[count])
            moves[count, Move.USUAL.value] = group >> usual & 1
            move, count = move + 1, count + 1
    return count


@inner
def _wanted_flips(table: TableState, odds: Odds) -> np.int64:
    """The seen slots that hold the tribe that is out, or else the most promising tribe."""
    tribe, best, flips = table.wanted if table.shown else 0, 0.0, np.int64(0)
    for code in range(FIRST_FLIP, FIRST_FLIP + (0 if table.shown else table.slots)):
        face = odds.faces[place_of(table, code)]
        worth = odds.sets[face] * (2 if face == LEVI else 1)
        if worth > best:
            tribe, best = face, worth
    for code in range(FIRST_FLIP, FIRST_FLIP + (table.slots if tribe else 0)):
        flips |= np.int64(odds.faces[place_of(table, code)] == tribe) << code
    return flips


@compiled
def card_odds(tables: np.ndarray, knowledge: np.ndarray) -> np.ndarray:
    """The `ODDS` of the cards, as the seat to act at the first table sees them."""
    scratch = np.zeros(1, ODDS)
    infer(tables[0], knowledge[0], knowledge[0].told, scratch[0])
    return scratch


@compiled
def complete(knowledge: np.ndarray, players: int) -> None:
    """Work out what follows from the lists of hands, which were filled in from outside."""
    for seat in range(players):
        note_certainties(knowledge[0], seat)
