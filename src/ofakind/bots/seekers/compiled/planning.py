"""Weighing a seat's choices by playing out positions dealt from its beliefs."""

import numpy as np

from ofakind.games.three_by_three.actions import FIRST_FLIP
from ofakind.games.three_by_three.kernel import FACES, NOBODY, place_at
from ofakind.games.three_by_three.tribes import COPIES
from ofakind.jit import TableState, compiled, count_bits, highest_bit, inner, lowest_bit

from .paths import unseen_flips
from .playouts import least_chance, play_out
from .positions import POSITION, SET_OF, Position, add_cards, end_turn, flip, reshuffle

TO_THE_END = 200  # turns
_ODDS = np.array([1.0, 1.8, 4.0])  # a rough guess at a seat's odds of winning, by its sets
_GIVE_UP = -1
_STEP = np.dtype([("code", "i4"), ("chance", "f4")])


@compiled
def make_plan(tables: np.ndarray, paths: np.ndarray) -> np.ndarray:
    """`[tribe, first, second]` is the best third reveal, and `[tribe, first, -1]` the best second.

    `paths` are the tables' `set_chances`. A second reveal comes with the chance of the set.
    """
    span, known = paths.shape[1], tables[0]
    firsts = np.zeros((FACES, span))
    for code in range(span):
        if known.all_reveals >> code & 1:
            for table in tables:
                firsts[table.cards[place_at(known, code, 0)], code] += 1 / len(tables)
    plan = np.empty((FACES, span, span + 1), _STEP)
    for tribe in range(FACES):
        for a in range(span):
            best, plan[tribe, a, span].code = 0.0, _GIVE_UP
            for b in range(span):
                chance, plan[tribe, a, b].code = 0.0, _GIVE_UP
                for c in range(span if firsts[tribe, a] else 0):
                    if paths[tribe, a, b, c] > chance:
                        chance, plan[tribe, a, b].code = paths[tribe, a, b, c], c
                if b >> 1 == known.on_turn:
                    chance *= 0.999  # on a tie it guesses first, and keeps its own twin hidden
                if chance > best:
                    best, plan[tribe, a, span].code = chance, b
            plan[tribe, a, span].chance = best / firsts[tribe, a] if best else 0.0
    return plan


@compiled
def wins_after_reveals(
    tables: np.ndarray,
    positions: np.ndarray,
    games: tuple[int, int],
    codes: np.ndarray,
    plan: np.ndarray,
    turns: int,
) -> np.ndarray:
    """How many of this range of games the seat on turn wins after each reveal.

    The games go round the tables' positions, and every reveal meets the same ones. The rest of the
    turn follows the plan, which looks only at the cards shown, so hidden cards give the seat no
    help. A game that is not over after `turns` more turns is shared out by the scores. As in the
    plan, the first unseen slot's code stands for any of them.
    """
    scratch, wins = np.empty(2, POSITION), np.zeros(len(codes))
    seat = tables[0].on_turn
    for game in range(*games):
        scratch[0] = positions[game % len(positions)]
        reshuffle(scratch[0], game)
        for index in range(len(codes)):
            scratch[1] = scratch[0]
            end_turn(scratch[1], _follow(scratch[1], tables[0], codes[index], plan))
            wins[index] += _prospect(scratch[1], seat, turns)
    return wins


@compiled
def gain_from_cards(positions: np.ndarray, count: int, seat: int) -> float:
    """How many more of `count` games the seat wins if a vote passes now than if it fails."""
    scratch, gain = np.empty(2, POSITION), 0.0
    for game in range(count):
        scratch[0] = positions[game % len(positions)]
        reshuffle(scratch[0], game)
        scratch[1] = scratch[0]
        add_cards(scratch[0])
        scratch[0].refused, scratch[1].refused = False, True
        gain += _prospect(scratch[0], seat, TO_THE_END) - _prospect(scratch[1], seat, TO_THE_END)
    return gain


@inner
def _prospect(position: Position, seat: int, turns: int) -> float:
    """The seat's share of the win after playing on."""
    play_out(position, seat, turns)
    if position.winner != NOBODY:
        return 1.0 if position.winner == seat else 0.0
    total = 0.0
    for other in range(position.players):
        total += _ODDS[position.scores[other]]
    return _ODDS[position.scores[seat]] / total


@inner
def _follow(position: Position, table: TableState, code: int, plan: np.ndarray) -> int:
    """Finish the table's turn with this reveal and then the plan. Returns the set, if any."""
    unseen = unseen_flips(table)
    first, second = table.opening, -1
    while True:
        card = _card_at(position, code, unseen)
        position.seen |= 1 << card
        position.out |= 1 << card
        tribe, shown = SET_OF[card], count_bits(position.out)
        if position.out & ~tribe:
            return 0
        if shown == COPIES:
            return tribe
        if shown == 1:
            first = code
        else:
            second = code
        step = plan[card // COPIES + 1, first, second]
        if step.code == _GIVE_UP or (shown == 1 and step.chance < least_chance(position, tribe)):
            return 0
        code = step.code


@inner
def _card_at(position: Position, code: int, unseen: int) -> int:
    if unseen >> code & 1:
        return flip(position)
    if code >= FIRST_FLIP:
        return position.slots[code - FIRST_FLIP]
    hand = position.hands[code >> 1] & ~position.out
    return highest_bit(hand) if code & 1 else lowest_bit(hand)
