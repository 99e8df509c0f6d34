"""Bots that play Three-by-Three."""

from ofakind.bots.seekers.base import Seeker, play
from ofakind.bots.seekers.belief import BeliefSeeker
from ofakind.bots.seekers.expert import ExpertSeeker
from ofakind.bots.seekers.forgetful import ForgetfulSeeker
from ofakind.bots.seekers.inference import Beliefs
from ofakind.bots.seekers.llm import LanguageModelSeeker
from ofakind.bots.seekers.memory import MemorySeeker
from ofakind.bots.seekers.random import RandomSeeker
from ofakind.bots.seekers.recall import FallibleMemory, Memory
from ofakind.bots.seekers.search import SearchSeeker

__all__ = [
    "BeliefSeeker",
    "Beliefs",
    "ExpertSeeker",
    "FallibleMemory",
    "ForgetfulSeeker",
    "LanguageModelSeeker",
    "Memory",
    "MemorySeeker",
    "RandomSeeker",
    "SearchSeeker",
    "Seeker",
    "play",
]
