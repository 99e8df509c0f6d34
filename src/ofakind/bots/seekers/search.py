"""A seeker that looks past its own turn."""

from ofakind.bots.seekers.belief import BeliefSeeker
from ofakind.bots.seekers.inference import MAX_DEALS
from ofakind.bots.seekers.tells import Tells
from ofakind.checks import whole
from ofakind.games.three_by_three import Reveal, ThreeByThree, View

LEAD = 25  # wins by which a reveal must be ahead, for the playouts to stop early
_SURELY_WORTH_IT = 0.4  # a chance of a set that it never gives up


class SearchSeeker(BeliefSeeker):
    """Plays as `belief` does, but plays games out to learn when to hide, and holds out on votes.

    `simulations`: the most games that it plays out for one reveal.
    `deals`: how many deals it samples for a decision.
    """

    name = "search"
    _revision = "2"  # of its play, so that a run of an earlier one is not resumed with this

    def __init__(self, simulations: int = 40_000, deals: int = 1500) -> None:
        super().__init__(deals)
        self.simulations = whole("simulations", simulations, 1, MAX_DEALS)

    def prepare(self) -> None:
        from ofakind.bots.seekers.compiled.batch import lead_in_playouts

        super().prepare()
        lead_in_playouts(Tells(2).deals(ThreeByThree(2, seed=0).view(), 1, 0), 0, 1, 1, LEAD)

    def reset(self) -> None:
        super().reset()
        self.beliefs = Tells(self.players)

    def reveal(self, view: View) -> Reveal:
        """`belief`'s guess, unless it wins fewer playouts than ending the turn on a public card."""
        from ofakind.bots.seekers.compiled.batch import lead_in_playouts

        guess, odds = super().reveal(view), self.odds(view)
        misses = [reveal for reveal in odds.public if view.shown and not odds.chances.get(reveal)]
        if not misses or not self.patient or max(odds.chances.values()) > _SURELY_WORTH_IT:
            return guess
        if twins := [r for r in odds.unknown if odds.worth.get(r, 0) >= odds.worth.get(guess, 1)]:
            guess = twins[0]  # on a tie it guesses first, and keeps its own card hidden
        lead = lead_in_playouts(
            odds.tables, misses[0].code, guess.code, self.simulations // 2, LEAD
        )
        return misses[0] if lead > 0 else guess

    def vote(self, view: View) -> bool:
        """New cards help the proposer and the next player most, so other seats refuse them."""
        near = (view.seat - view.on_turn) % view.players <= 1
        return (near or not self.patient) and super().vote(view)
