"""The writer that trusts the ranker."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ofakind.bots.writers.base import Writer
from ofakind.bots.writers.forecast import Forecast, assign
from ofakind.games.three_of_a_kind import View
from ofakind.language.embeddings import embedder
from ofakind.language.vocabulary import vocabulary


@cache
def forecast(category: str, adjective: str) -> Forecast:
    """Members of the nearest known category, by their order and their fit to the adjective."""
    known, encode = vocabulary(), embedder().encode
    if category not in known:
        category = list(known)[int((encode(list(known)) @ encode([category])[0]).argmax())]
    names = [member[0] for member in known[category]]
    weights = np.exp(10 * encode(names) @ encode([adjective])[0]) / np.arange(2, len(names) + 2)
    order = np.argsort(-weights)
    answers = tuple(names[i] for i in order)
    return Forecast(answers, weights[order] / weights.sum(), lambda _: f"one of {category}")


class EmbeddingWriter(Writer):
    """Writes the answers that a ranker over sentence embeddings expects of most people."""

    name = "embedding"

    def prepare(self) -> None:
        forecast("Pets", "Best")

    def answer(self, category: str, adjective: str) -> str:
        return forecast(category, adjective).answers[0]

    def write(self, view: View) -> Sequence[str]:
        found = [forecast(view.category, adjective) for adjective in view.adjectives]
        return assign([dict(zip(f.answers, f.probabilities, strict=True)) for f in found])[0]
