"""What the writers that have a forecast share: choosing cards, and judging style."""

import hashlib
import os
from collections.abc import Mapping
from functools import cached_property

from ofakind.bots.writers.audience import Audience, find_audience
from ofakind.bots.writers.base import Writer
from ofakind.bots.writers.forecast import Candidate, Forecast
from ofakind.bots.writers.ranker import deck
from ofakind.bots.writers.ranker.boards import AMERICAN
from ofakind.bots.writers.ranker.names import recognise
from ofakind.games.three_of_a_kind import RankStyle, View


class InformedWriter(Writer):
    """Picks the cards on which people should agree most, and gives style points for fit."""

    audience: str | os.PathLike[str] = AMERICAN

    @cached_property
    def people(self) -> Audience:
        """Whom it expects at the table."""
        return find_audience(self.audience)

    def prepare(self) -> None:
        expected = self.ranked("Pets", "Best")
        recognise("pooches", "Pets", expected.answers)  # loads the lexicon

    def model_versions(self) -> Mapping[str, str]:
        # The deck's table follows from all the data and the ranker, so it stands for them.
        parts = {"ranker": deck.deck_table(self.people.dialect).surprise.tobytes()}
        if self.people.polls:
            parts["audience"] = self.people.to_json().encode()
        return {name: hashlib.sha256(part).hexdigest()[:16] for name, part in parts.items()}

    def ranked(self, category: str, adjective: str) -> Forecast:
        """What the ranker alone expects of this audience."""
        people = self.people
        return people.adjust(
            deck.forecast(category, adjective, people.dialect), category, adjective
        )

    def forecast(self, category: str, adjective: str) -> Forecast:
        """What this writer expects people to answer."""
        return self.ranked(category, adjective)

    def candidates(self, category: str, adjective: str, count: int = 5) -> list[Candidate]:
        return self.forecast(category, adjective).top(count)

    def choose_category(self, view: View) -> str:
        return max(view.cards, key=lambda card: deck.category_agreement(card, self.people.dialect))

    def choose_adjective(self, view: View) -> str:
        return max(view.cards, key=lambda card: self.ranked(view.category, card).agreement)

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
