"""Bots that play 3 of a Kind."""

from ofakind.bots.writers.base import Writer, play
from ofakind.bots.writers.crowd import CrowdWriter
from ofakind.bots.writers.embedding import EmbeddingWriter
from ofakind.bots.writers.focal import FocalWriter
from ofakind.bots.writers.forecast import Candidate, Forecast
from ofakind.bots.writers.llm import LanguageModelWriter
from ofakind.bots.writers.random import RandomWriter
from ofakind.bots.writers.survey import SurveyWriter

__all__ = [
    "Candidate",
    "CrowdWriter",
    "EmbeddingWriter",
    "FocalWriter",
    "Forecast",
    "LanguageModelWriter",
    "RandomWriter",
    "SurveyWriter",
    "Writer",
    "play",
]
