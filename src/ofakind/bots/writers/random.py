"""A writer that answers at random, as a baseline."""

from ofakind.bots.writers.base import Writer
from ofakind.bots.writers.ranker.names import members


class RandomWriter(Writer):
    """Writes any member of the category, and makes every other choice at random."""

    name = "random"

    def answer(self, category: str, adjective: str) -> str:
        return self.rng.choice(members(category) or members("Things"))[0]
