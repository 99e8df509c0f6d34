"""A seeker that infers what it has not seen."""

import numpy as np

from ofakind.bots.seekers.base import Seeker
from ofakind.bots.seekers.constants import PATIENCE
from ofakind.bots.seekers.inference import MAX_DEALS, Beliefs
from ofakind.bots.seekers.odds import RevealOdds
from ofakind.checks import probability, whole
from ofakind.games.three_by_three import CardsAdded, Event, Reveal, SetTaken, ThreeByThree, View


class BeliefSeeker(Seeker):
    """Infers the hidden cards, and plays for its best chance of a set this turn.

    `deals`: how many deals it samples for a decision.
    `hide`: with a smaller chance of a set than this, it ends its turn on a card known to all.
    `doubt`: it votes to add cards when the chance that any set can be reached is at most this.
    """

    name = "belief"

    def __init__(self, deals: int = 1500, hide: float = 0.0, doubt: float = 0.25) -> None:
        self.deals = whole("deals", deals, 1, MAX_DEALS)
        self.hide, self.doubt = probability("hide", hide), probability("doubt", doubt)

    def prepare(self) -> None:
        view = ThreeByThree(2, seed=0).view()
        RevealOdds(view, Beliefs(2).deals(view, 1, seed=0))

    def reset(self) -> None:
        self.beliefs = Beliefs(self.players)
        self.patient = True
        self._odds: RevealOdds | None = None

    def observe(self, event: Event) -> None:
        self.beliefs.observe(event)
        if isinstance(event, SetTaken | CardsAdded):
            self.patient = True
        elif self.beliefs.quiet_turns >= PATIENCE * self.players:
            self.patient = False

    def reveal(self, view: View) -> Reveal:
        odds = self.odds(view)
        best = max(odds.chances.values())
        if view.shown and best < self.hide and self.patient and odds.public:
            return self.rng.choice(odds.public)
        if not best:
            asks = [reveal for reveal in odds.unknown if reveal.seat is not None]
            return self.rng.choice(asks or odds.unknown or view.reveals)
        return max(odds.worth, key=odds.worth.__getitem__)

    def vote(self, view: View) -> bool:
        return self.odds(view).reachable <= self.doubt

    def propose(self, view: View) -> bool:
        return self.vote(view)

    def odds(self, view: View) -> RevealOdds:
        """The odds of each reveal. They are worked out once for a view."""
        if self._odds is None or self._odds.view != view:
            self._odds = RevealOdds(view, self.sample(view, self.deals))
        return self._odds

    def sample(self, view: View, count: int) -> np.ndarray:
        """Kernel tables dealt from this seeker's beliefs."""
        return self.beliefs.deals(view, count, self.rng.getrandbits(64))
