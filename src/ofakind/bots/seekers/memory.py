"""A baseline seeker with a perfect memory and no inference."""

from collections.abc import Mapping

from ofakind.bots.seekers.base import Seeker
from ofakind.bots.seekers.recall import Memory
from ofakind.games.three_by_three import LEVI, Event, Place, Reveal, View
from ofakind.games.three_by_three.tribes import COPIES


class MemorySeeker(Seeker):
    """Remembers every card shown, takes a set that it knows, and otherwise looks at new cards."""

    name = "memory"

    def new_memory(self) -> Memory:
        """The memory for one game. Override this to plug in another."""
        return Memory()

    def reset(self) -> None:
        self.memory = self.new_memory()

    def observe(self, event: Event) -> None:
        self.memory.observe(event)

    def reveal(self, view: View) -> Reveal:
        known = self.memory.recall(view)
        wanted = view.shown[0].card if view.shown else known_set(view, known)
        unseen = []
        for reveal in view.reveals:
            card = known.get(view.place(reveal))
            if card is None:
                unseen.append(reveal)
            elif card == wanted:
                return reveal
        return self.rng.choice(unseen or view.reveals)

    def vote(self, view: View) -> bool:
        known = self.memory.recall(view)
        seen_all = all(view.place(reveal) in known for reveal in view.reveals)
        return seen_all and known_set(view, known) is None

    def propose(self, view: View) -> bool:
        return self.vote(view)


def known_set(view: View, known: Mapping[Place, int]) -> int | None:
    """A tribe whose three cards are known and can be reached: Levi if it can, else the lowest."""
    counts: dict[int, int] = {}
    for (seat, position), card in known.items():
        middle = seat is not None and 0 < position < view.hand_sizes[seat] - 1
        if not middle or card in (known.get(Place(seat, 0)), known.get(Place(seat, 2))):
            counts[card] = counts.get(card, 0) + 1
    sets = [card for card, count in counts.items() if count >= COPIES]
    return LEVI if LEVI in sets else min(sets, default=None)
