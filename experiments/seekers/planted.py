"""A seeker with a planted weakness, which `ofakind exploit` should find."""

from ofakind.bots.seekers import MemorySeeker
from ofakind.games.three_by_three import Shown


class Rattled(MemorySeeker):
    """Plays as `memory` does, but at random just after a rival has opened with its own card."""

    def reset(self):
        super().reset()
        self.rattled, self.last = False, None

    def observe(self, event):
        super().observe(event)
        if isinstance(event, Shown):
            if event.seat not in (self.seat, self.last):
                self.rattled = event.place.seat == event.seat
            self.last = event.seat

    def reveal(self, view):
        return self.rng.choice(view.reveals) if self.rattled else super().reveal(view)
