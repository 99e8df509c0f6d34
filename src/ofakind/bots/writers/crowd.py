"""A stand-in for a person."""

from ofakind.bots.writers.base import Writer
from ofakind.bots.writers.embedding import forecast


class CrowdWriter(Writer):
    """A stand-in for a person: samples its answers."""

    name = "crowd"

    def prepare(self) -> None:
        forecast("Pets", "Best")

    def answer(self, category: str, adjective: str) -> str:
        found = forecast(category, adjective)
        return self.rng.choices(found.answers, found.probabilities.tolist())[0]
