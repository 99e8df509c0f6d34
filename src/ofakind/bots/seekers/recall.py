"""Perfect and fallible memories of the cards shown, which plug into a seeker."""

import random

from ofakind.checks import probability, whole
from ofakind.games.three_by_three import CardsAdded, Event, Missed, Place, SetTaken, Shown, View
from ofakind.games.three_by_three.game import MATRIX_SIZE
from ofakind.games.three_by_three.views import HAND_SIZE

_COLUMNS = 3  # added cards make new rows of the matrix


class Memory:
    """Perfect memory of which card was shown where. Feed it every event of one game."""

    def __init__(self) -> None:
        self.cards: dict[Place, int] = {}

    def observe(self, event: Event) -> None:
        """Note a shown card, or drop what a taken set has made stale."""
        if isinstance(event, Shown):
            self.cards[event.place] = event.card
        elif isinstance(event, SetTaken):
            changed = {place.seat for place in event.places} - {None}
            self.cards = {
                place: card
                for place, card in self.cards.items()
                if place.seat not in changed and place not in event.places and card != event.tribe
            }

    def recall(self, view: View) -> dict[Place, int]:
        """The cards that the seat remembers or has in sight."""
        return self.cards | view.in_sight()


class FallibleMemory(Memory):
    """A memory with any of three faults, which strike when a turn's cards go back.

    `capacity`: it keeps only this many cards, the latest seen. The seat's own hand takes no room.
    `decay`: the chance of losing each card in each turn.
    `confusion`: the chance of filing a card under a neighbouring place: the other end of the
    same hand, or the next slot along a row or column.
    """

    def __init__(
        self,
        seat: int,
        rng: random.Random,
        capacity: int | None = None,
        decay: float = 0.0,
        confusion: float = 0.0,
    ) -> None:
        super().__init__()
        check_faults(capacity, decay, confusion)
        self.seat, self.rng = seat, rng
        self.capacity, self.decay, self.confusion = capacity, decay, confusion
        self._out: list[Shown] = []
        self._slots = MATRIX_SIZE

    def observe(self, event: Event) -> None:
        if isinstance(event, Shown):
            if event.place.seat != self.seat:
                self._out.append(event)
        elif isinstance(event, CardsAdded):
            self._slots = event.slots[-1] + 1
        elif isinstance(event, Missed | SetTaken):
            self.cards = {
                place: card for place, card in self.cards.items() if self.rng.random() >= self.decay
            }
            if isinstance(event, Missed):
                for shown in self._out:
                    self._file(shown.place, shown.card)
            self._out = []
            super().observe(event)

    def recall(self, view: View) -> dict[Place, int]:
        """The same, less any card filed under a place that is plainly empty."""
        return {
            place: card
            for place, card in super().recall(view).items()
            if (
                view.matrix[place.position]
                if place.seat is None
                else place.position < view.hand_sizes[place.seat]
            )
        }

    def _file(self, place: Place, card: int) -> None:
        self.cards.pop(place, None)
        if self.rng.random() < self.confusion:
            place = self.rng.choice(self._neighbours(place))
            self.cards.pop(place, None)
        self.cards[place] = card
        if self.capacity is not None and len(self.cards) > self.capacity:
            del self.cards[next(iter(self.cards))]

    def _neighbours(self, place: Place) -> list[Place]:
        seat, position = place
        if seat is not None:
            return [Place(seat, end) for end in (0, HAND_SIZE - 1) if end != position]
        row, column = divmod(position, _COLUMNS)
        slots = max(self._slots, (row + 1) * _COLUMNS)  # no event tells of a referee's first cards
        return [
            Place(None, slot)
            for slot in range(slots)
            if abs(slot // _COLUMNS - row) + abs(slot % _COLUMNS - column) == 1
        ]


def check_faults(capacity: object, decay: object, confusion: object) -> None:
    """Refuse settings that mean nothing."""
    if capacity is not None:
        whole("capacity", capacity, 0)
    probability("decay", decay)
    probability("confusion", confusion)
