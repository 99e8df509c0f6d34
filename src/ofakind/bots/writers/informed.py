"""What the writers that have a forecast share: choosing cards, and judging style."""

import hashlib
from collections.abc import Mapping

from ofakind.bots.writers.base import Writer
from ofakind.bots.writers.forecast import Candidate, Forecast
from ofakind.bots.writers.ranker import deck
from ofakind.bots.writers.ranker.names import recognise
from ofakind.games.three_of_a_kind import RankStyle, View


class InformedWriter(Writer):
    """Picks the cards on which people should agree most, and gives style points for fit."""

    def prepare(self) -> None:
        expected = deck.forecast("Pets", "Best")
        recognise("pooches", "Pets", expected.answers)  # loads the lexicon

    def model_versions(self) -> Mapping[str, str]:
        # The deck's table follows from all the data and the ranker, so it stands for them.
        return {"ranker": hashlib.sha256(deck.deck_table().surprise.tobytes()).hexdigest()[:16]}

    def forecast(self, category: str, adjective: str) -> Forecast:
        """What this writer expects people to answer."""
        return deck.forecast(category, adjective)

    def candidates(self, category: str, adjective: str, count: int = 5) -> list[Candidate]:
        return self.forecast(category, adjective).top(count)

    def choose_category(self, view: View) -> str:
        return max(view.cards, key=deck.category_agreement)

    def choose_adjective(self, view: View) -> str:
        return max(view.cards, key=lambda card: deck.forecast(view.category, card).agreement)

    def rank_style(self, view: View) -> RankStyle:
        expected = self.forecast(view.category, view.adjective)
        fits = {
            seat: expected.shares.get(recognise(answer, view.category, expected.answers) or "", 0.0)
            for seat, answer in view.rivals
        }
        # Shuffled first, so that a tie favours no seat.
        rivals = sorted(self.rng.sample(view.rivals, len(fits)), key=lambda rival: -fits[rival[0]])
        figures = ", ".join(dict.fromkeys(f"{answer} {fits[seat]:.0%}" for seat, answer in rivals))
        reason = f"the best fit to {view.adjective}, by who would think of it: {figures}"
        return RankStyle(tuple(seat for seat, _ in rivals), reason)
