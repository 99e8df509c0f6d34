"""Word lists whose entries may be phrases."""

from collections.abc import Sequence
from functools import cache

from ofakind.language import lexicon

Phrase = tuple[str, ...]


@cache
def listed(name: str, *classes: str) -> frozenset[Phrase]:
    """The phrases of these classes in one of the tables in `data/lexicon`."""
    rows = (phrases for kind, phrases in lexicon.word_list(name) if kind in classes)
    return frozenset(tuple(phrase.split()) for row in rows for phrase in row.split(", "))


@cache
def words(name: str, *classes: str) -> frozenset[str]:
    """Every word of those phrases."""
    return frozenset(word for phrase in listed(name, *classes) for word in phrase)


def longest(text: Sequence[str], phrases: frozenset[Phrase], *, at_end: bool = False) -> int:
    """The length of the longest of the phrases with which the text begins, or ends; 0 if none."""
    lengths = range(min(len(text), 6), 0, -1)
    return next((n for n in lengths if tuple(text[-n:] if at_end else text[:n]) in phrases), 0)
