"""Looking for the words and phrases of headings.toml in a text."""

import re
import tomllib
from functools import cache, lru_cache

from ofakind.resources import resource
from ofakind.text import fold

Words = tuple[str, ...]
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"  # Thai, Lao, kana and Chinese characters
_WORD = re.compile(rf"[{_UNSPACED}]|\d+|[^\W\d_{_UNSPACED}]+")


@lru_cache(2**14)
def words(text: str) -> Words:
    """A text's words and numbers. In a script that has no spaces, each character is a word."""
    return tuple(_WORD.findall(fold(text)))


def letters_only(text: str) -> Words:
    """A text's words, without its numbers."""
    return tuple(word for word in words(text) if not word.isdigit())


@cache
def _lists() -> dict[str, str]:
    return tomllib.loads(resource("data", "sheets", "headings.toml").read_text("utf-8"))


@cache
def phrases(*lists: str) -> frozenset[Words]:
    """Everything in the lists of these names."""
    return frozenset(words(phrase) for name in lists for phrase in _lists()[name].split(","))


@cache
def _lengths(*lists: str) -> frozenset[int]:
    return frozenset(map(len, phrases(*lists)))


def has(text: Words, *lists: str) -> bool:
    """Whether anything in these lists is anywhere in the text."""
    parts = (text[at : at + length] for at in range(len(text)) for length in _lengths(*lists))
    return not phrases(*lists).isdisjoint(parts)


def starts(text: Words, *lists: str) -> bool:
    """Whether the text begins with anything in these lists."""
    return not phrases(*lists).isdisjoint(text[:length] for length in _lengths(*lists))


def only(text: Words, *lists: str) -> bool:
    """Whether the text is made of nothing but what is in these lists."""
    reached = {0}
    for at in range(len(text)):
        if at in reached:
            reached |= {at + n for n in _lengths(*lists) if text[at : at + n] in phrases(*lists)}
    return len(text) in reached
