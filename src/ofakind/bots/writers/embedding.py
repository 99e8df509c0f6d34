"""A writer that gives the ranker's likeliest answers."""

import os
from collections.abc import Sequence

from ofakind.bots.writers.audience import check_audience
from ofakind.bots.writers.forecast import assign
from ofakind.bots.writers.informed import InformedWriter
from ofakind.bots.writers.ranker.boards import AMERICAN
from ofakind.games.three_of_a_kind import View


class EmbeddingWriter(InformedWriter):
    """Writes the answers that a ranker over sentence embeddings expects of most people.

    With `joint` it fills its three spaces together, and without it one after another.
    `audience` is "american", "british", or a file from `ofakind teach`.
    """

    name = "embedding"

    def __init__(self, joint: bool = True, audience: str | os.PathLike[str] = AMERICAN) -> None:
        self.joint, self.audience = joint, check_audience(audience)

    def answer(self, category: str, adjective: str) -> str:
        return self.forecast(category, adjective).answers[0]

    def write(self, view: View) -> Sequence[str]:
        expected = [self.forecast(view.category, adjective) for adjective in view.adjectives]
        if self.joint:
            return assign([forecast.shares for forecast in expected])[0]
        card: list[str] = []
        for forecast in expected:
            card.append(next(answer for answer in forecast.answers if answer not in card))
        return card
