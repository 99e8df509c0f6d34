"""A simulated human player."""

import os
import random
from collections.abc import Collection, Sequence

import numpy as np

from ofakind.bots.writers import slips
from ofakind.bots.writers.audience import check_audience
from ofakind.bots.writers.informed import InformedWriter
from ofakind.bots.writers.ranker.boards import AMERICAN
from ofakind.bots.writers.ranker.names import names_of, recognise
from ofakind.bots.writers.tastes import leanings, poles
from ofakind.checks import in_range, probability
from ofakind.games.three_of_a_kind import RankStyle, View

# At this temperature two of them agree about as often as two people in real surveys.
# See experiments/writers/crowd_fit.py.
TEMPERATURE = 0.67
# It gives no answer less likely than this part of the likeliest: down there, few make sense.
_LEAST = 0.07


class CrowdWriter(InformedWriter):
    """A simulated human player: samples its answers, has tastes of its own, and makes slips.

    A higher `temperature` scatters its answers more, and `taste` is the spread of its tastes.
    `typos`, `plurals` and `other_names` are the chances of each, where an answer allows one.
    `audience` is "american", "british", or a file from `ofakind teach`.
    `meant` holds what it had in mind for each `(category, written answer)` of this game.
    """

    name = "crowd"

    def __init__(
        self,
        temperature: float = TEMPERATURE,
        taste: float = 0.6,
        typos: float = 0.04,
        plurals: float = 0.1,
        other_names: float = 0.25,
        audience: str | os.PathLike[str] = AMERICAN,
    ) -> None:
        self.audience = check_audience(audience)
        self.temperature = in_range("temperature", temperature, 0.01)
        self.taste = in_range("taste", taste, 0, 100)
        self.typos = probability("typos", typos)
        self.plurals = probability("plurals", plurals)
        self.other_names = probability("other_names", other_names)

    def prepare(self) -> None:
        super().prepare()
        leanings(("dog",))

    def reset(self) -> None:
        self.meant: dict[tuple[str, str], str] = {}
        self._tastes = np.array([self.rng.gauss(0, self.taste) for _ in poles()])
        # Its hand has chance of its own, so that it means the same however it spells.
        self._hand = random.Random(self.rng.getrandbits(64))

    def answer(self, category: str, adjective: str) -> str:
        return self.answer_besides(category, adjective, ())

    def answer_besides(self, category: str, adjective: str, used: Collection[str]) -> str:
        """An answer that is none of those `used`, in any form."""
        known = self.forecast(category, adjective).answers
        meant = [recognise(answer, category, known) or answer for answer in used]
        return self._spell(self._think(category, adjective, meant), category)

    def write(self, view: View) -> Sequence[str]:
        card: list[str] = []
        for adjective in view.adjectives:
            card.append(self._think(view.category, adjective, card))
        return [self._spell(answer, view.category) for answer in card]

    def rank_style(self, view: View) -> RankStyle:
        known = self.forecast(view.category, view.adjective).answers
        rivals = self.rng.sample(view.rivals, len(view.rivals))
        meant = tuple(recognise(answer, view.category, known) or answer for _, answer in rivals)
        strongest = int(np.abs(self._tastes).argmax())
        taste = self._tastes[strongest]
        if not (rivals and taste):
            return RankStyle(tuple(seat for seat, _ in rivals), "it caught my eye")
        order = np.argsort(-taste * leanings(meant)[:, strongest], kind="stable")
        liked = poles()[strongest][int(taste < 0)].lower()
        return RankStyle(tuple(rivals[i][0] for i in order), f"I have a taste for the {liked}")

    def _think(self, category: str, adjective: str, used: Collection[str]) -> str:
        expected = self.forecast(category, adjective)
        appeal = np.log(expected.probabilities) / self.temperature
        appeal += leanings(expected.answers) @ self._tastes
        chances = expected.probabilities * [answer not in used for answer in expected.answers]
        appeal[chances < _LEAST * chances.max()] = -np.inf
        return self.rng.choices(expected.answers, np.exp(appeal - appeal.max()).tolist())[0]

    def _spell(self, meant: str, category: str) -> str:
        written, hand = meant, self._hand
        # The other names are American ones: a British "football" is no "American football".
        if hand.random() < self.other_names and self.people.dialect == AMERICAN:
            written = hand.choice(names_of(meant, category)[1:] or [meant])
        if hand.random() < self.plurals:
            written = slips.plural(written)
        if hand.random() < self.typos:
            written = slips.misspell(written, hand)
        self.meant[category, written] = meant
        return written
