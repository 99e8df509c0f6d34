"""The writer that knows nothing."""

from ofakind.bots.writers.base import Writer
from ofakind.language.vocabulary import vocabulary


class RandomWriter(Writer):
    """Writes any member of the category, and makes every other choice at random."""

    name = "random"

    def answer(self, category: str, adjective: str) -> str:
        known = vocabulary()
        return self.rng.choice(known.get(category) or known["Things"])[0]
