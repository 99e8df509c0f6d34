"""Bots that play Three-by-Three."""

from ofakind.bots.seekers.base import Seeker
from ofakind.bots.seekers.belief import BeliefSeeker
from ofakind.bots.seekers.beliefs import Beliefs
from ofakind.bots.seekers.chance import RandomSeeker
from ofakind.bots.seekers.forgetful import ForgetfulSeeker
from ofakind.bots.seekers.memories import FallibleMemory, Memory
from ofakind.bots.seekers.memory import MemorySeeker
from ofakind.bots.seekers.search import SearchSeeker
from ofakind.bots.seekers.table import play

__all__ = [
    "BeliefSeeker",
    "Beliefs",
    "FallibleMemory",
    "ForgetfulSeeker",
    "Memory",
    "MemorySeeker",
    "RandomSeeker",
    "SearchSeeker",
    "Seeker",
    "play",
]
