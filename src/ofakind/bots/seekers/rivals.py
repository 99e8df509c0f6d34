"""The seekers that the kernel can play for itself."""

from ofakind.bots.base import Bot
from ofakind.bots.seekers.belief import BeliefSeeker
from ofakind.bots.seekers.expert import ExpertSeeker
from ofakind.bots.seekers.features import Player
from ofakind.bots.seekers.memory import MemorySeeker
from ofakind.bots.seekers.random import RandomSeeker

# By exact class, as a subclass may play in another way.
COMPILED: dict[type[Bot], Player] = {
    RandomSeeker: Player.RANDOM,
    MemorySeeker: Player.MEMORY,
    BeliefSeeker: Player.BELIEF,
    ExpertSeeker: Player.FROZEN,
}


def compiled_seat(bot: Bot) -> tuple[Player, float, float]:
    """One of the `COMPILED` seekers as a `SEAT` of a kernel table."""
    return COMPILED[type(bot)], getattr(bot, "hide", 0.0), getattr(bot, "doubt", 0.0)
