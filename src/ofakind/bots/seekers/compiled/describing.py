"""The numbers that `features` names, for the seat that must act."""

import numpy as np

from ofakind.bots.seekers.features import Move, State
from ofakind.games.three_by_three.actions import FIRST_FLIP, PROPOSE_CODE, REFUSE_CODE
from ofakind.games.three_by_three.game import SETS_TO_WIN
from ofakind.games.three_by_three.kernel import FACES, MATRIX, legal_actions, next_seat, place_of
from ofakind.games.three_by_three.tribes import COPIES, LEVI
from ofakind.games.three_by_three.views import HAND_SIZE
from ofakind.jit import TableState, count_bits, inner

from .chances import ANY_SLOT, is_public, set_chance
from .marginals import CERTAIN, Odds
from .paths import unseen_flips
from .tracking import Knowledge


@inner
def count_public(table: TableState, known: Knowledge, odds: Odds) -> None:
    """Fill in how many cards in reach are public: in each hand, and in all."""
    for tribe in range(FACES):
        odds.public[tribe] = 0
        for seat in range(table.players):
            odds.public_in[seat, tribe] = 0
    for place in range(MATRIX, MATRIX + table.slots):
        odds.public[odds.faces[place]] += 1
    for seat in range(table.players):
        low, size = HAND_SIZE * seat, table.sizes[seat]
        for place in range(low, low + size):
            card = known.fixed[place]
            if card == known.fixed[low] or card == known.fixed[low + size - 1]:
                odds.public[card] += 1
                odds.public_in[seat, card] += 1


@inner
def _holds(table: TableState, odds: Odds, seat: int, tribe: int, count: int) -> float:
    """The chance that a seat holds this many cards of the tribe in reach, or more."""
    low, size = HAND_SIZE * seat, table.sizes[seat]
    if count <= 0:
        return 1.0
    if count > min(size, 2):
        return 0.0
    if count == 2:
        return min(odds.twins[low, tribe] + odds.twins[low + 1, tribe], 1.0)
    return min(odds.cards[low, tribe] + odds.cards[low + size - 1, tribe] * (size > 1), 1.0)


@inner
def _lacks(odds: Odds, seat: int, tribe: int) -> int:
    """How many cards of the tribe a seat must hold, to have a set with the public ones."""
    return COPIES - odds.public[tribe] + odds.public_in[seat, tribe]


@inner
def describe_move(
    table: TableState, known: Knowledge, odds: Odds, code: int, row: np.ndarray
) -> None:
    """Fill in a row of zeros."""
    if code >= PROPOSE_CODE:
        row[Move.REFUSE.value if code == REFUSE_CODE else Move.ADD.value] = 1
        return
    place, holder = place_of(table, code), code >> 1 if code < FIRST_FLIP else -1
    face, public = np.int64(odds.faces[place]), is_public(table, known, place)
    row[Move.UNKNOWN.value], row[Move.PUBLIC.value] = not face, public
    row[Move.HIDES.value] = public and table.shown > 0 and face != table.wanted
    if holder < 0:
        row[Move.FLIP.value] = 1
    else:
        distance = (holder - table.seat) % table.players
        row[Move.ASK.value if distance else Move.OWN.value] = 1
        row[Move.MIDDLE.value] = table.sizes[holder] == HAND_SIZE and place % HAND_SIZE == 1
        row[Move.BOUNDED.value] = known.fixed[table.all_ends[code ^ 1]] > 0
        row[Move.HOLDER_NEXT.value] = distance == 1
        row[Move.HOLDER_DISTANCE.value] = distance / (table.players - 1)
        row[Move.HOLDER_SETS.value] = table.scores[holder] / 2
    for tribe in range(face or 1, face + 1 if face else FACES):
        chance = 1.0 if face else odds.cards[min(place, MATRIX), tribe]
        if not chance:
            continue
        taken, levi = set_chance(table, odds, code, tribe), tribe == LEVI
        row[Move.SPREAD.value] += chance * (1 - chance)
        row[Move.LEVI.value] += chance * levi
        row[Move.MATCHES.value] += chance * (table.shown > 0 and tribe == table.wanted)
        row[Move.SET.value] += taken
        row[Move.LEVI_SET.value] += taken * levi
        if public:
            continue
        if holder >= 0:
            row[Move.INWARD.value] += chance * (FACES - tribe if code & 1 else tribe) / FACES
        if row[Move.MIDDLE.value] and not (table.shown and tribe == table.wanted):
            continue
        left = max(chance - taken, 0.0)  # the chance that the card is shown, and stays in play
        if odds.buried[tribe] > CERTAIN:
            row[Move.DEAD.value] += left
            row[Move.UNBURIES.value] += left * (odds.faces[HAND_SIZE * table.seat + 1] == tribe)
            continue
        have = odds.have[tribe] + (not face)
        if odds.public[tribe] < 2 and have >= COPIES:
            row[Move.KEEPS.value] += left
            row[Move.KEEPS_LEVI.value] += left * levi
        elif odds.public[tribe] == 1:
            row[Move.PUBLIC_PAIR.value] += left
            row[Move.LEVI_PAIR.value] += left * levi
            guess = odds.probes[ANY_SLOT, tribe]
            for source in range(2 * table.players):
                guess = max(guess, odds.probes[source, tribe] * (source != code))
            row[Move.PAIR_GUESS.value] += left * guess
        elif not odds.public[tribe] and have == 2:
            row[Move.PRIVATE_PAIR.value] += left
        fewer = 1.0 if face else (odds.loose[tribe] - 1) / max(odds.loose[tribe], 1)
        for distance in range(1, table.players):
            seat = (table.seat + distance) % table.players
            if seat == holder:
                continue
            lacks = _lacks(odds, seat, tribe) - 1
            gift = left * _holds(table, odds, seat, tribe, lacks)
            gift *= 1.0 if lacks <= known.sure[seat, tribe] else max(fewer, 0.0)
            left, later = left - gift, distance > 1
            row[Move.GIFT_NEXT.value + later] += gift
            row[Move.LOSES_NEXT.value + later] += gift * (
                levi or table.scores[seat] == SETS_TO_WIN - 1
            )


@inner
def describe_state(table: TableState, known: Knowledge, odds: Odds, row: np.ndarray) -> None:
    """Fill in a row of zeros."""
    me, players, unseen = table.seat, table.players, count_bits(unseen_flips(table))
    away = (me - table.on_turn) % players
    row[State.TWO.value + players - 2] = 1
    row[State.ONE_OUT.value], row[State.TWO_OUT.value] = table.shown == 1, table.shown == 2
    row[State.VOTING.value], row[State.AFTER_PROPOSER.value] = away > 0, away == 1
    row[State.VOTE_LOST.value] = away > 0 and not table.agreed
    row[State.TURNS_AWAY.value] = away / 3
    row[State.CAN_PROPOSE.value] = legal_actions(table) >> PROPOSE_CODE & 1
    row[State.ONE_SET.value] = table.scores[me] == 1
    row[State.TWO_SETS.value] = table.scores[me] == 2
    row[State.NEXT_SETS.value] = table.scores[next_seat(table)] / 2
    row[State.ON_TURN_SETS.value] = table.scores[table.on_turn] / 2
    row[State.PILE.value], row[State.UNSEEN.value] = table.left / 18, unseen / 6
    if unseen <= 3:
        row[State.NO_SLOT.value + unseen] = 1
    row[State.REACHABLE.value], row[State.BEST_LEVI.value] = odds.reachable, odds.sets[LEVI]
    for seat in range(players):
        if seat != me and table.scores[seat]:
            row[State.OTHERS_ON_ONE.value + table.scores[seat] - 1] += 1
        for code in range(2 * seat, 2 * seat + min(table.sizes[seat], 2)):
            end = table.all_ends[code]
            row[State.UNKNOWN_ENDS.value] += (not odds.faces[end]) / 4
            row[State.OWN_PUBLIC_ENDS.value] += (seat == me and known.fixed[end] > 0) / 2
    for tribe in range(1, FACES):
        if known.taken >> tribe & 1:
            continue
        have, new = odds.have[tribe], odds.cards[MATRIX, tribe]
        row[State.BEST_SET.value] = max(row[State.BEST_SET.value], odds.sets[tribe])
        row[State.KNOWS_SET.value] += have >= COPIES
        if have == 2:
            row[State.PUBLIC_PAIRS.value + (odds.public[tribe] < 2)] += 3 * new
            row[State.BURIED_SETS.value] += odds.buried[tribe]
            if odds.buried[tribe] > CERTAIN and odds.faces[HAND_SIZE * me + 1] == tribe:
                row[State.OWN_BURIED_SET.value] = 1
        row[State.SINGLES.value] += new * (have == 1)
        for seat in range(players):
            if seat != me:
                lacks = _lacks(odds, seat, tribe)
                later = seat != next_seat(table)
                row[State.NEXT_KNOWS_SET.value + later] += _holds(table, odds, seat, tribe, lacks)
                if odds.public[tribe] < 2:
                    pair = _holds(table, odds, seat, tribe, lacks - 1)
                    row[State.RIVAL_PAIRS.value] += 2 * new * pair
    row[State.LEVIS_KNOWN.value] = odds.have[LEVI] / 2
    row[State.LEVIS_PUBLIC.value] = odds.public[LEVI] / 2
    for place in range(HAND_SIZE * me, HAND_SIZE * (me + 1)):
        row[State.LEVIS_HELD.value] += odds.faces[place] == LEVI
    row[State.LEVI_BURIED.value] = odds.buried[LEVI]
    row[State.LEVI_IN_STOCK.value] = 5 * odds.cards[MATRIX, LEVI]
    row[State.QUIET.value] = min(known.quiet / players / 2, 2.0)
    row[State.LEARNED.value], row[State.RESTLESS.value] = known.learned, known.restless
