"""Finding the category and the adjectives in headings such as "Heaviest Zoo Animals"."""

import re
from collections.abc import Sequence
from typing import TypeVar

from ofakind.games.three_of_a_kind.game import SPACES
from ofakind.tables.names import name_key

T = TypeVar("T")
_NUMBERING = re.compile(r"^(?:(?:round|r|q)\s*\d+[a-c]?\b[\s.:,)\-–]*|\d+[a-c]?[.:)]\s+)", re.I)
_PUNCTUATION = " :?.,-–—[]()"


def unnumbered(heading: str) -> str:
    """A heading without the number of its round or question."""
    return _NUMBERING.sub("", heading)


def shared_category(headings: Sequence[str]) -> list[tuple[str, str]] | None:
    """Each heading's category and adjective, if all end or begin with the same words."""
    words = [unnumbered(heading).split() for heading in headings]
    if len(words) < 2:
        return None
    if count := _shared_words([heading[::-1] for heading in words]):
        return [(_join(words[0][-count:]), _join(heading[:-count])) for heading in words]
    # "Zoo Animals: Heaviest" begins with its category; "Most Useful" and "Most Magical" do not.
    for cut in range(_shared_words(words), 0, -1):
        if words[0][cut - 1][-1] in ":-–—" or words[0][cut][0] in "[(":
            return [(_join(words[0][:cut]), _join(heading[cut:])) for heading in words]
    return None


def _shared_words(headings: list[list[str]]) -> int:
    """How many leading words the headings share, leaving each at least one of its own."""
    count = 0
    for words in zip(*(heading[:-1] for heading in headings), strict=False):
        if len(set(map(name_key, words))) > 1:
            break
        count += 1
    return count


def _join(words: Sequence[str]) -> str:
    return " ".join(words).strip(_PUNCTUATION)


def split_round(headings: Sequence[str]) -> list[tuple[str, str]]:
    """Each heading's category and adjective. With no words in common, it is all category."""
    return shared_category(headings) or [(heading, "") for heading in headings]


def in_threes(items: Sequence[T]) -> list[Sequence[T]]:
    """The items, a round's worth at a time."""
    return [items[start : start + SPACES] for start in range(0, len(items), SPACES)]
