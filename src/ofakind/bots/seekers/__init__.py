"""Bots that play Three-by-Three."""

from ofakind.bots.seekers.base import Seeker
from ofakind.bots.seekers.chance import RandomSeeker
from ofakind.bots.seekers.memories import Memory
from ofakind.bots.seekers.memory import MemorySeeker
from ofakind.bots.seekers.table import play

__all__ = ["Memory", "MemorySeeker", "RandomSeeker", "Seeker", "play"]
