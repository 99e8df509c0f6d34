"""The names that one member of a category goes by."""

from collections.abc import Sequence
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ofakind.language.vocabulary import Member, vocabulary

from .wording import answer_key, read_category

_SHORTEST_SLIP = 5  # letters; a shorter word with a slip is often another word


@cache
def _lists() -> dict[str, tuple[Member, ...]]:
    return {read_category(category).text: found for category, found in vocabulary().items()}


def members(category: str) -> tuple[Member, ...]:
    """The vocabulary's list for a category, however that is worded; empty if it has none."""
    return _lists().get(read_category(category).text, ())


@lru_cache(maxsize=2_000)
def _by_name(category: str) -> dict[str, Member]:
    others = {answer_key(name): member for member in members(category) for name in member[1:]}
    return others | {answer_key(member[0]): member for member in members(category)}


def names_of(answer: str, category: str) -> Member:
    """The answer's usual name in this category, then its others."""
    return _by_name(category).get(answer_key(answer), (answer,))


def usual_name(answer: str, category: str) -> str:
    """What most people call it: in Furniture, a sofa is a couch."""
    return names_of(answer, category)[0]


@lru_cache(maxsize=100_000)
def recognise(written: str, category: str, known: Sequence[str]) -> str | None:
    """Which known answer someone meant, in any form, by another name or with one slip."""
    if written in known:
        return written
    key, *keys = (answer_key(usual_name(name, category)) for name in (written, *known))
    slips = int(len(key) >= _SHORTEST_SLIP and answer_key(written) not in _by_name(category))
    found = process.extractOne(key, keys, scorer=OSA.distance, score_cutoff=slips)
    return known[found[2]] if found else None
