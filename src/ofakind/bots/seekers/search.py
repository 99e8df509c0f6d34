"""A seeker that plans."""

import math

import numpy as np

from ofakind.bots.seekers.belief import BeliefSeeker
from ofakind.bots.seekers.beliefs import MAX_DEALS
from ofakind.bots.seekers.tells import Tells
from ofakind.games.checks import whole
from ofakind.games.three_by_three import Reveal, ThreeByThree, View

# `python experiments/seeker_tuning.py` tries other values.
LONG_SHOT = 0.06  # a simulated turn gives up on a set whose chance is smaller
HEAD_START = 150  # wins credited for a sure set, so that early noise does not drop good reveals

_SURE = 0.999
_GAMES_A_DEAL = 8  # a deal costs as much as a game, so all the choices share each one
_OUT_OF_REACH = 2.0  # in square roots of the games played: about three standard errors
_WORTH_ASKING = 0.5  # above this chance that a set is there, a proposal would only be refused


class SearchSeeker(BeliefSeeker):
    """Plays out deals sampled from its beliefs, and makes the choice that wins most of them.

    `simulations`: the most games that it plays out for one decision.
    `deals`: how many deals it samples to plan the rest of its turn.
    """

    name = "search"

    def __init__(self, simulations: int = 10_000, deals: int = 1500) -> None:
        super().__init__(deals)
        self.simulations = whole("simulations", simulations, 1, MAX_DEALS)

    def prepare(self) -> None:
        seeker, view = SearchSeeker(100), ThreeByThree(2, seed=0).view()
        seeker.start(0, 2, seed=0)
        seeker.reveal(view)
        seeker.vote(view)

    def reset(self) -> None:
        super().reset()
        self.beliefs = Tells(self.players)

    def reveal(self, view: View) -> Reveal:
        """Successive halving: the reveals share a batch of deals, and the worse half drop out."""
        from ofakind.games.three_by_three.kernel.planning import wins_after_reveal

        outlook = self.outlook(view)
        if not self.patient or (view.shown and max(outlook.chances.values()) > _SURE):
            return super().reveal(view)
        plan = outlook.plan(LONG_SHOT)
        wins = {reveal: HEAD_START * worth for reveal, worth in outlook.worth.items()}
        tables = self._tables(view)  # not those behind the plan, which would flatter it
        rounds, played = math.ceil(math.log2(len(wins))), 0
        while len(wins) > 1:
            count = self.simulations // (rounds * len(wins))
            for reveal in wins:
                wins[reveal] += wins_after_reveal(tables, played, count, reveal.code, plan)
            played += count
            kept = sorted(wins, key=wins.__getitem__, reverse=True)[: (len(wins) + 1) // 2]
            least = wins[kept[0]] - _OUT_OF_REACH * math.sqrt(played)
            wins = {reveal: wins[reveal] for reveal in kept if wins[reveal] >= least}
        return next(iter(wins))

    def vote(self, view: View) -> bool:
        from ofakind.games.three_by_three.kernel.planning import wins_after_vote

        count = self.simulations // 4  # two choices need fewer games than a dozen
        if not self.patient or not count:
            return super().vote(view)
        tables = self._tables(view)
        added, refused = (wins_after_vote(tables, count, view.seat, way) for way in (True, False))
        return added > refused

    def propose(self, view: View) -> bool:
        return self.outlook(view).reachable <= _WORTH_ASKING and self.vote(view)

    def _tables(self, view: View) -> np.ndarray:
        return self.sample(view, math.ceil(self.simulations / _GAMES_A_DEAL))
