"""A seeker that plans."""

import math

import numpy as np

from ofakind.bots.seekers.belief import BeliefSeeker
from ofakind.bots.seekers.inference import MAX_DEALS
from ofakind.bots.seekers.tells import Tells
from ofakind.checks import whole
from ofakind.games.three_by_three import Reveal, ThreeByThree, View

# `python -m experiments.seekers.tuning` tries other values.
HORIZON = 8  # turns played out after a reveal: later ones cost time and add mostly noise
HEAD_START = 150  # wins credited for a sure set, so that early noise does not drop good reveals

_SURE = 0.999
_GAMES_A_DEAL = 12  # a deal costs more than a game, so it serves for several
_VOTE_SHARE = 12  # of the budget, for each result of a vote: those games are played to the end
_OUT_OF_REACH = 1.0  # in square roots of the games played: three standard errors or more
_CLEARLY = 0.4  # likewise, for a vote: about one standard error
_WORTH_ASKING = 0.5  # above this chance that a set is there, a proposal would only be refused


class SearchSeeker(BeliefSeeker):
    """Plays out deals sampled from its beliefs, and makes the choice that wins most of them.

    `simulations`: the most games that it plays out for one reveal.
    `deals`: how many deals it samples to plan the rest of its turn.
    """

    name = "search"

    def __init__(self, simulations: int = 40_000, deals: int = 1500) -> None:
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
        from ofakind.bots.seekers.compiled.planning import wins_after_reveals

        odds = self.odds(view)
        if not self.patient or (view.shown and max(odds.chances.values()) > _SURE):
            return super().reveal(view)
        plan = odds.plan()
        misses = [r for r in odds.public if view.shown and not odds.chances[r]]  # all alike
        wins = {r: HEAD_START * worth for r, worth in odds.worth.items() if r not in misses[1:]}
        tables, positions = self._deal(view)  # not those behind the plan, which would flatter it
        rounds, played = math.ceil(math.log2(len(wins))), 0
        while len(wins) > 1:
            games = played, played + self.simulations // (rounds * len(wins))
            codes = np.array([reveal.code for reveal in wins])
            more = wins_after_reveals(tables, positions, games, codes, plan, HORIZON)
            wins, played = dict(zip(wins, more + list(wins.values()), strict=True)), games[1]
            kept = sorted(wins, key=wins.__getitem__, reverse=True)[: (len(wins) + 1) // 2]
            least = wins[kept[0]] - _OUT_OF_REACH * math.sqrt(played)
            wins = {reveal: wins[reveal] for reveal in kept if wins[reveal] >= least}
        return next(iter(wins))

    def vote(self, view: View) -> bool:
        from ofakind.bots.seekers.compiled.planning import gain_from_cards

        count = self.simulations // _VOTE_SHARE
        if not self.patient or not count:
            return super().vote(view)
        # A playout that refuses agrees when it is next to play. Putting that off for a round looks
        # as good every time, so then refusing must be clearly better.
        is_next = view.seat == (view.on_turn + 1) % view.players
        least = -_CLEARLY * math.sqrt(count) if is_next else 0
        return gain_from_cards(self._deal(view)[1], count, view.seat) > least

    def propose(self, view: View) -> bool:
        return self.odds(view).reachable <= _WORTH_ASKING and self.vote(view)

    def _deal(self, view: View) -> tuple[np.ndarray, np.ndarray]:
        """Tables to play out, and their positions."""
        from ofakind.bots.seekers.compiled.positions import positions_of

        tables = self.sample(view, math.ceil(self.simulations / _GAMES_A_DEAL))
        return tables, positions_of(tables)
