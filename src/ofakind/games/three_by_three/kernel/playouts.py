"""Playing a game out for `search`. A turn at a time is faster than an action at a time."""

from ofakind.games.three_by_three.actions import FIRST_FLIP, MAX_PLAYERS
from ofakind.games.three_by_three.kernel.players import known_set
from ofakind.games.three_by_three.kernel.rules import (
    MATRIX,
    close_vote,
    end_turn,
    hand_places,
    next_seat,
    take_set,
)
from ofakind.games.three_by_three.kernel.tools import Table, count_bits, inner, lowest_bit, one_of
from ofakind.games.three_by_three.tribes import COPIES, LEVI
from ofakind.games.three_by_three.views import HAND_SIZE

_LOWEST = sum(1 << HAND_SIZE * seat for seat in range(MAX_PLAYERS))
_MIDDLE, _HIGHEST, _SLOTS = _LOWEST << 1, _LOWEST << 2, -1 << MATRIX
_FAR_FROM_LEVI = 3  # such a tribe is likelier at its end of a hand than in a slot


@inner
def play_out(table: Table, shrewd: int, luck: int) -> int:
    """The winner, from the start of a turn. All play as `memory` does, but for one shrewd seat.

    Luck is tied to the turn, so that rival choices on one table meet the same luck.
    """
    ends = _ends(table)
    while not table.over:
        known = table.seen | hand_places(table.seat)
        tribe = known_set(table, known)
        if not tribe and not ends & ~known and _vote_passes(table, ends, shrewd):
            close_vote(table, True)
            ends = _ends(table)
            continue
        if not tribe:
            tribe = _seek(table, ends, known, table.seat == shrewd, luck + (table.turn << 8))
        if tribe:
            table.wanted, table.out = tribe, table.homes[tribe]
            take_set(table)
            ends = _ends(table)
        else:
            end_turn(table)
    return table.winner


@inner
def _ends(table: Table) -> int:
    """The places that a turn's first reveal can show."""
    places = table.all_reveals >> FIRST_FLIP << MATRIX
    for code in range(2 * table.players):
        places |= (table.all_reveals >> code & 1) << table.all_ends[code]
    return places


@inner
def _vote_passes(table: Table, ends: int, shrewd: int) -> bool:
    if table.refused or not table.left:
        return False
    # Head to head, it pays to let the other player open new cards. At a larger table they may
    # all be gone by the seat's next turn, so it wants them only on its own.
    if shrewd >= 0 and (table.seat == shrewd) == (table.players == 2):
        return False
    for seat in range(table.players):
        known = table.seen | hand_places(seat)
        if ends & ~known or known_set(table, known):
            return False
    return True


@inner
def _seek(table: Table, ends: int, known: int, shrewd: bool, luck: int) -> int:
    """The turn of a seat that knows no set. Returns the tribe that it finds, or 0."""
    choices = _prefer(ends, ~known)
    if shrewd:  # the next player learns nothing from its own cards
        choices = _prefer(_prefer(choices, hand_places(next_seat(table))), _SLOTS)
    place = one_of(choices, luck)
    tribe, out = table.cards[place], 1 << place
    home = table.homes[tribe]
    for step in range(1, COPIES):
        if place < MATRIX and table.sizes[place // HAND_SIZE] == HAND_SIZE:
            ends |= hand_places(place // HAND_SIZE)
        ends &= ~out
        twins, choices = home & known & ends, _prefer(ends, ~known)
        if shrewd:
            found = count_bits(home & (known | out))
            if found == 1 and ends & table.seen:
                break  # it ends the turn on a card that everyone knows
            if found == 2 and ends & ~known:
                twins &= table.seen  # it shows its own twin only once the guess has come off
            choices = _likeliest(choices, tribe)
        place = lowest_bit(twins) if twins else one_of(choices, luck + (step << 6))
        out |= 1 << place
        if not home >> place & 1:
            break
    table.seen |= out
    return tribe if count_bits(out & home) == COPIES else 0


@inner
def _likeliest(places: int, tribe: int) -> int:
    if abs(tribe - LEVI) >= _FAR_FROM_LEVI:
        places = _prefer(places, _LOWEST if tribe < LEVI else _HIGHEST)
    return _prefer(_prefer(places, _MIDDLE), _SLOTS)


@inner
def _prefer(places: int, better: int) -> int:
    return places & better if places & better else places
