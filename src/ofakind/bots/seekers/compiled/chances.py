"""Each reveal's chance of a set, estimated from the odds of single cards, and `belief`'s choice.

`belief` itself samples deals, which is exact in the limit and hundreds of times slower.
"""

import numpy as np

from ofakind.bots.seekers.constants import ASK_BONUS, LEVI_BONUS
from ofakind.games.three_by_three.actions import AGREE_CODE, FIRST_FLIP, PROPOSE_CODE, REFUSE_CODE
from ofakind.games.three_by_three.game import SETS_TO_WIN
from ofakind.games.three_by_three.kernel import FACES, MATRIX, legal_actions, place_of
from ofakind.games.three_by_three.tribes import COPIES, LEVI
from ofakind.games.three_by_three.views import HAND_SIZE
from ofakind.jit import TableState, count_bits, inner, lowest_bit, uniform

from .batch import pick
from .marginals import CERTAIN, SOURCES, Odds
from .paths import unseen_flips
from .tracking import Knowledge

ANY_SLOT = SOURCES - 1


@inner
def weigh_sets(table: TableState, known: Knowledge, odds: Odds) -> None:
    """Fill in the odds of the sets, once `infer` has given those of the cards."""
    unseen = count_bits(unseen_flips(table))
    for tribe in range(FACES):
        odds.have[tribe], odds.buried[tribe], odds.sets[tribe] = 0, 0.0, 0.0
        for source in range(SOURCES):
            odds.probes[source, tribe] = odds.gains[source, tribe] = 0
        odds.probes[ANY_SLOT, tribe] = odds.cards[MATRIX, tribe] if unseen else 0.0
    for place in range(MATRIX, MATRIX + table.slots):
        odds.have[odds.faces[place]] += 1
    for seat in range(table.players):
        _survey_hand(table, odds, seat)
    none = 1.0
    for tribe in range(1, FACES):
        missing = COPIES - odds.have[tribe]
        if known.taken >> tribe & 1 or odds.buried[tribe] > CERTAIN:
            continue
        away = odds.buried[tribe] + table.left * odds.cards[MATRIX, tribe]
        none *= 1 - max(1 - away / max(missing, 1), 0.0) ** max(missing, 0)
        if table.shown and tribe != table.wanted:
            continue
        odds.sets[tribe] = missing <= 0
        for source in range(SOURCES):
            if odds.probes[source, tribe]:
                rest = 1.0 if missing <= 1 else _rest(table, known, odds, source, tribe, unseen)
                odds.gains[source, tribe] = odds.probes[source, tribe] * rest
                odds.sets[tribe] = max(odds.sets[tribe], odds.gains[source, tribe])
    odds.reachable = 1 - none


@inner
def _survey_hand(table: TableState, odds: Odds, seat: int) -> None:
    low, size = HAND_SIZE * seat, table.sizes[seat]
    middle = odds.faces[low + 1]
    for source in range(2 * seat, 2 * seat + min(size, 2)):
        end = table.all_ends[source]
        face = odds.faces[end]
        odds.have[face] += 1
        if not face:
            for tribe in range(1, FACES):
                odds.probes[source, tribe] = odds.cards[end, tribe]
        elif size == HAND_SIZE and not middle:  # asking twice may show its twin
            odds.probes[source, face] = odds.cards[low + 1, face]
    if size == HAND_SIZE:
        odds.have[middle] += middle == odds.faces[low] or middle == odds.faces[low + 2]
        for tribe in range(1, FACES):
            twins = odds.twins[low, tribe] + odds.twins[low + 1, tribe]
            odds.buried[tribe] += max(odds.cards[low + 1, tribe] - twins, 0.0)


@inner
def _rest(
    table: TableState, known: Knowledge, odds: Odds, source: int, tribe: int, unseen: int
) -> float:
    """The chance of finding the tribe's other unknown cards, once this source has given one."""
    chance, loose = odds.probes[source, tribe], odds.loose[tribe]
    fewer = (loose - 1) / (loose - chance) if loose > 1 else 0.0  # one of the loose cards is found
    followed = _followed(known, odds, source, tribe)
    best = behind = 0.0
    for other in range(SOURCES):
        apart = other >> 1 != source >> 1 or (other == ANY_SLOT and unseen > 1)
        if apart and odds.probes[other, tribe] > best:
            alone = followed or _followed(known, odds, other, tribe)
            best = max(best, odds.probes[other, tribe] * (1.0 if alone else fewer))
    if source != ANY_SLOT and table.sizes[source >> 1] > 1:
        end = table.all_ends[source]
        if not odds.faces[end]:
            behind = odds.twins[end - (source & 1), tribe] / chance
    if odds.have[tribe]:
        return min(max(best, behind), 1.0)
    return min(best * max(best, 2 * behind) / 2, 1.0)


@inner
def _followed(known: Knowledge, odds: Odds, source: int, tribe: int) -> bool:
    """Whether the source's hand is sure to hold a card of the tribe, at a place that is not."""
    if source == ANY_SLOT or not known.sure[source >> 1, tribe]:
        return False
    low, placed = HAND_SIZE * (source >> 1), 0
    for place in range(low, low + HAND_SIZE):
        placed += odds.faces[place] == tribe
    return known.sure[source >> 1, tribe] > placed


@inner
def set_chance(table: TableState, odds: Odds, code: int, tribe: int) -> float:
    """The chance that an open reveal leads to this tribe's set in this turn."""
    place = place_of(table, code)
    if odds.faces[place]:
        return odds.sets[tribe] if odds.faces[place] == tribe else 0.0
    if code >= FIRST_FLIP:
        return odds.gains[ANY_SLOT, tribe]
    low = code & ~1
    if place == table.all_ends[low] or place == table.all_ends[low + 1]:
        code = low + (place != table.all_ends[low])
    return odds.gains[code, tribe]


@inner
def is_public(table: TableState, known: Knowledge, place: int) -> bool:
    """Whether everyone knows the card at a place."""
    return table.seen >> place & 1 == 1 if place >= MATRIX else known.fixed[place] > 0


@inner
def belief_choice(
    table: TableState, known: Knowledge, odds: Odds, hide: float, doubt: float, noise: float
) -> int:
    """What `belief` would do. `noise` stands in for its sampling error; with 0 it never draws."""
    if table.seat != table.on_turn:
        return AGREE_CODE if odds.reachable <= doubt else REFUSE_CODE
    if legal_actions(table) >> PROPOSE_CODE and odds.reachable <= doubt:
        return PROPOSE_CODE
    unseen, levi = unseen_flips(table), LEVI_BONUS * (SETS_TO_WIN - 1 - table.scores[table.seat])
    codes, choice, most, best, unknown, public = (
        table.open & ~(unseen & unseen - 1),
        0,
        -1.0,
        0.0,
        0,
        0,
    )
    while codes:
        code = lowest_bit(codes)
        codes &= codes - 1
        place, chance = place_of(table, code), 0.0
        face = np.int64(odds.faces[place])
        for tribe in range(face or 1, face + 1 if face else FACES):
            chance += set_chance(table, odds, code, tribe)
        worth = chance + levi * set_chance(table, odds, code, LEVI)
        if not face:
            unknown |= 1 << code
            if code < FIRST_FLIP:
                worth += ASK_BONUS + (noise * (uniform(table) - 0.5) if noise else 0.0)
        public |= np.int64(is_public(table, known, place)) << code
        best = max(best, chance)
        if worth > most + 1e-9:
            choice, most = code, worth
    if table.shown and best < hide and not known.restless and public:
        return pick(table, public)
    if best > 1e-9:
        return choice
    codes = unknown & (1 << FIRST_FLIP) - 1 or unknown or table.open
    return pick(table, codes) if noise else lowest_bit(codes)
