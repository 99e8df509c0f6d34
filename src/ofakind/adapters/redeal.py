"""Another deck with which a game would have looked the same from one seat."""

import random
from collections.abc import Iterator, Sequence
from itertools import permutations

from ofakind.bots.seekers import Beliefs
from ofakind.games.three_by_three import CardsAdded, Event, Place, SetTaken, Shown, ThreeByThree
from ofakind.games.three_by_three.game import MATRIX_SIZE
from ofakind.games.three_by_three.views import HAND_SIZE

_CANDIDATES = 64  # importance resampling needs a pool, even to give one deal


def redeal(game: ThreeByThree, events: Sequence[Event], seat: int, rng: random.Random) -> list[int]:
    """A deck drawn from the seat's beliefs. It keeps only the cards that the seat has seen."""
    from ofakind.games.three_by_three.kernel import MATRIX

    beliefs = Beliefs(game.players)
    for event in events:
        beliefs.observe(event)
    tables = beliefs.deals(game.view(seat), _CANDIDATES, rng.getrandbits(64))
    table = tables[rng.randrange(_CANDIDATES)]
    cards, deck = table["cards"].tolist(), list(game.deck)
    dealt_to = list(_destinations(game.players, events))
    deck[len(dealt_to) :] = table["pile"][: table["left"]].tolist()
    latest = {place: index for index, place in enumerate(dealt_to)}
    for slot, card in enumerate(game.matrix):
        if card:
            deck[latest[Place(None, slot)]] = cards[MATRIX + slot]
    for other in range(game.players):
        if other != seat:
            hand = [card for card in cards[HAND_SIZE * other :][:HAND_SIZE] if card]
            own = [event for event in events if _touches(event, other)]
            draws = iter(rng.choice(sorted(set(_pasts(hand, own, other)))))
            for index, place in enumerate(dealt_to):
                if place.seat == other:
                    deck[index] = next(draws)
    return deck


def _destinations(players: int, events: Sequence[Event]) -> Iterator[Place]:
    """Where each card that has left the deck went, in order."""
    yield from (Place(seat, position) for seat in range(players) for position in range(HAND_SIZE))
    yield from (Place(None, slot) for slot in range(MATRIX_SIZE))
    for event in events:
        if isinstance(event, CardsAdded):
            yield from (Place(None, slot) for slot in event.slots)
        elif isinstance(event, SetTaken) and event.refilled:
            yield from sorted(event.places, key=lambda place: (place.seat is None, *place))


def _touches(event: Event, seat: int) -> bool:
    if isinstance(event, SetTaken):
        return any(place.seat == seat for place in event.places)
    return isinstance(event, Shown) and event.place.seat == seat


def _pasts(hand: list[int], events: list[Event], seat: int) -> Iterator[tuple[int, ...]]:
    """Every order of drawing that gives this hand after these events of its own."""
    while events and isinstance(shown := events[-1], Shown):
        if hand[shown.place.position] != shown.card:
            return
        events = events[:-1]
    if not events:
        yield from set(permutations(hand))
        return
    taken = events[-1]
    assert isinstance(taken, SetTaken)
    lost = sum(place.seat == seat for place in taken.places)
    for drawn in set(permutations(hand, lost if taken.refilled else 0)):
        kept = list(hand)
        for card in drawn:
            kept.remove(card)
        for past in _pasts(sorted(kept + [taken.tribe] * lost), events[:-1], seat):
            yield past + drawn
