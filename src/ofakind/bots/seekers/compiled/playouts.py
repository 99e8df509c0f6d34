"""`search`'s playouts: whole turns, played by a fast approximation of `belief`."""

from math import comb

import numpy as np

from ofakind.games.three_by_three.game import SETS_TO_WIN
from ofakind.games.three_by_three.kernel import CARDS, NOBODY, next_seat
from ofakind.games.three_by_three.views import HAND_SIZE
from ofakind.jit import count_bits, highest_bit, inner, lowest_bit

from .positions import FIRSTS, LEVITES, SET_OF, Position, add_cards, end_turn, flip, roll

_LEVI_BONUS = 2  # as `belief` has it, for each further set that Levi spares a seat
_ASK_BONUS = 0.03  # `belief`'s own bonus, and a little for the sets of which it knows one card
_DOUBT = 0.29  # with this many sets expected, the chance of any is `belief`'s 0.25

# [hidden, among, inside]: a hand has `hidden` cards from `among` unknown ones. This is the chance
# that a given card is the outermost of them, if `inside` of the unknown ones lie further in.
_AT_END = np.array(
    [
        comb(inside, hidden - 1) / comb(among, hidden) if 0 < hidden <= among else 0
        for hidden, among, inside in np.ndindex(HAND_SIZE + 1, CARDS + 1, CARDS + 1)
    ],
    np.float32,
).reshape(HAND_SIZE + 1, CARDS + 1, CARDS + 1)

# The cards that a hand can hold above and below a card. The entries for no card leave all.
_FROM = np.array([-1, *-(SET_OF & -SET_OF)])  # by `highest_bit` + 1
_UP_TO = np.array([*(SET_OF | SET_OF - 1), *[-1] * (65 - CARDS)])  # by `lowest_bit`


@inner
def play_out(position: Position, shrewd: int, turns: int) -> None:
    """Play until someone wins or the turns run out. The shrewd seat also hides and holds out."""
    for _ in range(turns):
        if position.winner != NOBODY:
            return
        luck = roll(position)  # one roll a turn, so that rival choices meet the same luck
        sets, pairs, _, _ = _tally(position, position.seat)
        if sets:
            end_turn(position, LEVITES if sets & LEVITES else SET_OF[lowest_bit(sets)])
            continue
        while position.pile and _vote_passes(position, shrewd):
            add_cards(position)
        end_turn(position, _seek(position, pairs * 0b111, position.seat == shrewd, luck))


@inner
def least_chance(position: Position, tribe: int) -> float:
    """The chance of this set below which a shrewd seat ends its turn on a card known to all.

    A wrong guess may show the third card of another tribe, and hand that set to the next player.
    That hurts enough to give up on a known pair only head to head.
    """
    unknown = _unknown(position, position.seat)
    missing = count_bits(tribe & unknown)
    if tribe == LEVITES or not missing or (missing == 1 and position.players > 2):
        return 0.0
    gifts = _tally(position, position.seat)[1] * 0b111 & unknown & ~tribe
    return missing * _worth(position, gifts) / count_bits(unknown)


@inner
def _unknown(position: Position, seat: int) -> int:
    return position.live & ~position.seen & ~position.hands[seat]


@inner
def _tally(position: Position, seat: int) -> tuple[int, int, int, int]:
    """The tribes of which a seat knows three, two, one and no cards, and none to be buried."""
    known = position.seen | position.hands[seat]
    buried = known & position.buried
    tribes = position.live & FIRSTS & ~(buried | buried >> 1 | buried >> 2)
    a, b, c = known & tribes, known >> 1 & tribes, known >> 2 & tribes
    three, two, one = a & b & c, a & b | a & c | b & c, a | b | c
    return three, two & ~three, one & ~two, tribes & ~one


@inner
def _worth(position: Position, cards: int) -> int:
    """What these last cards of their sets are worth to the seat on turn, in plain sets."""
    spared = SETS_TO_WIN - 1 - position.scores[position.seat]
    return count_bits(cards) + _LEVI_BONUS * spared * count_bits(cards & LEVITES)


@inner
def _vote_passes(position: Position, shrewd: int) -> bool:
    # The player who opens new cards takes the first if it is of use, and else shows a second for
    # the next player. That player also gets the third, so the shrewd seat waits to be next.
    if position.refused or shrewd not in (next_seat(position), NOBODY):
        return False
    for seat in range(position.players):
        unknown = _unknown(position, seat)
        in_reach = position.down + count_bits((position.lows | position.highs) & unknown)
        share = in_reach / count_bits(unknown)
        three, two, one, none = _tally(position, seat)
        sets = share * (count_bits(two) + share * (count_bits(one) + share * count_bits(none)))
        if three or sets > _DOUBT:
            return False
    return True


@inner
def _seek(position: Position, pairs: int, shrewd: bool, luck: int) -> int:
    """The turn of a seat that knows no set, but these pairs. Returns the set that it finds."""
    tribe = _guess(position, pairs, 0.0, luck)
    if not tribe:
        return 0
    if tribe & position.buried & ~_unknown(position, position.seat):
        if not shrewd:
            _guess(position, 0, 0.0, luck >> 7)
        return 0
    while tribe & _unknown(position, position.seat):
        least = least_chance(position, tribe) if shrewd else 0.0
        if _guess(position, tribe, least, luck >> 7) != tribe:
            return 0
    return tribe


@inner
def _guess(position: Position, tribes: int, least: float, luck: int) -> int:
    """Show the unknown card that is likeliest to be of these tribes, and return its tribe.

    That is 0 if the card ends the turn, or if none is shown because none has the least chance.
    """
    unknown = _unknown(position, position.seat)
    best = _worth(position, tribes & unknown) / count_bits(unknown) if position.down else -1.0
    choice, fitting = NOBODY, -1
    ends = (position.lows | position.highs) & ~position.hands[position.seat] & (unknown | tribes)
    while ends:
        card = lowest_bit(ends)
        ends &= ends - 1
        holder, low, fits = position.holder[card], position.lows >> card & 1, -1
        if position.seen >> card & 1:  # asking twice shows the next card, which may be its twin
            rest, fits = position.hands[holder] ^ 1 << card, SET_OF[card]
            card = lowest_bit(rest) if low else highest_bit(rest)
            if not rest or position.seen >> card & 1:
                continue
        worth = _worth_of_asking(position, card, low, tribes & fits, unknown)
        worth += _ASK_BONUS + (luck >> 4 * holder + 2 * low & 7) * 1e-4  # luck breaks ties
        if worth > best:
            best, choice, fitting = worth, card, fits
    if best < least:
        return 0
    card = flip(position) if choice == NOBODY else choice
    position.seen |= 1 << card
    return SET_OF[card] & fitting


@inner
def _worth_of_asking(position: Position, card: int, low: int, tribes: int, unknown: int) -> float:
    """What the place of this unseen card promises, given the seen cards on either side of it."""
    hand, under = position.hands[position.holder[card]], (1 << card) - 1
    seen = hand & position.seen
    between = _FROM[highest_bit(seen & under) + 1] & _UP_TO[lowest_bit(seen & ~under)]
    among = between & unknown
    hidden, wanted, worth = count_bits(hand & among), tribes & among, 0.0
    while wanted:
        bit = wanted & -wanted
        wanted ^= bit
        inside = count_bits(among & (-2 * bit if low else bit - 1))
        worth += _AT_END[hidden, count_bits(among), inside] * _worth(position, bit)
    return worth
