"""A seeker with a planted weakness, which `ofakind exploit` should find."""

from ofakind.bots.seekers import ExpertSeeker
from ofakind.games.three_by_three import Shown


class Rattled(ExpertSeeker):
    """Plays as `expert` does, but at random if the first card that a rival shows is its own."""

    def reset(self):
        super().reset()
        self.rattled = None

    def observe(self, event):
        super().observe(event)
        if self.rattled is None and isinstance(event, Shown) and event.seat != self.seat:
            self.rattled = event.place.seat == event.seat

    def act(self, view):
        return self.rng.choice(view.legal_actions()) if self.rattled else super().act(view)
