"""A seeker that plays at random, as a baseline."""

from ofakind.bots.seekers.base import Seeker
from ofakind.games.three_by_three import Reveal, View


class RandomSeeker(Seeker):
    """Takes any legal action, each as likely as the next."""

    name = "random"

    def reveal(self, view: View) -> Reveal:
        return self.rng.choice(view.reveals)

    def propose(self, view: View) -> bool:
        return self.rng.randrange(len(view.reveals) + 1) == 0

    def vote(self, view: View) -> bool:
        return self.rng.random() < 0.5
