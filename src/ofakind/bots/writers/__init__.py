"""Bots that play 3 of a Kind."""

from ofakind.bots.writers.base import Writer

__all__ = ["Writer"]
