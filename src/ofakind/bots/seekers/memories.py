"""Memory, as a part that plugs into a seeker."""

from ofakind.games.three_by_three import Event, Place, SetTaken, Shown, View


class Memory:
    """Perfect memory of which card was shown where. Feed it every event."""

    def __init__(self) -> None:
        self.cards: dict[Place, int] = {}

    def observe(self, event: Event) -> None:
        """Note a shown card, or drop what a taken set has made stale."""
        if isinstance(event, Shown):
            self.remember(event.place, event.card)
        elif isinstance(event, SetTaken):
            changed = {place.seat for place in event.places} - {None}
            self.cards = {
                place: card
                for place, card in self.cards.items()
                if place.seat not in changed and place not in event.places and card != event.tribe
            }

    def remember(self, place: Place, card: int) -> None:
        """Store one sighting."""
        self.cards[place] = card

    def recall(self, view: View) -> dict[Place, int]:
        """The cards that the seat remembers or has in sight."""
        return self.cards | view.in_sight()
