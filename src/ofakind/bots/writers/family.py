"""Keeping adult answers away from a family's table."""

import re
from functools import cache, lru_cache

from ofakind.resources import resource


@cache
def _listed(name: str) -> re.Pattern[str]:
    listed = resource("data", "vocabulary", name).read_text("utf-8").strip()
    choices = "|".join(re.split("; |\n", listed))
    return re.compile(rf"\b(?:{choices})(?:e?s)?\b")


@lru_cache(maxsize=100_000)
def is_adult(text: str) -> bool:
    """Whether a text holds a listed word for sex, hard drugs or abuse, in no innocent phrase."""
    plain = _listed("innocent.txt").sub("", re.sub(r"[\W_]+", " ", text.lower()))
    return bool(_listed("adult.txt").search(plain))
