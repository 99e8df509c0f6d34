"""Choosing, for two answers, the readings to compare."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

from rapidfuzz.distance import OSA

from ofakind.language import spelling
from ofakind.matcher.answer import Answer, join
from ofakind.matcher.answer_pair import AnswerPair, corrected, shorter_first
from ofakind.matcher.meanings import meanings
from ofakind.matcher.reading.readings import Cut, Reading, readings

_ALIKE = 0.75  # in spelling
_LIKELY_SENSE = 0.7


@dataclass(frozen=True)
class ReadPair(AnswerPair):
    """Two answers as they were read: `a` is the answer of `first`, and `b` that of `second`."""

    first: Reading
    second: Reading

    @property
    def certain(self) -> bool:
        """Whether both readings leave out nothing that could matter."""
        return self.first.certain and self.second.certain

    @cached_property
    def whole(self) -> AnswerPair:
        """The two answers with nothing cut but chatter."""
        a, b = sorted((self.first.whole, self.second.whole), key=shorter_first)
        return self if (a, b) == (self.a, self.b) else AnswerPair(a, b, self.category)

    def explained(self, reason: str) -> str:
        """A reason about the readings, with how they come from what was written."""
        notes = [
            f"{reading.source!r} as {reading.answer!r}"
            for reading in (self.first, self.second)
            if reading.answer.written != reading.source.written
        ]
        return f"{reason}, reading {' and '.join(notes)}" if notes else reason


@lru_cache(maxsize=5_000)
def as_read(pair: AnswerPair, cuts: bool = True) -> ReadPair:
    """The readings that agree best or, if none agree, the likeliest of each answer.

    Without `cuts`, only readings that keep all that could matter are tried.
    """
    sides = [readings(answer, pair.category) for answer in (pair.a, pair.b)]
    if not cuts:
        sides = [tuple(x for x in side if x.certain or not x.cut) or side for side in sides]
    ways = list(product(*sides))
    chosen = (
        max(ways, key=lambda way: _support(way[0], way[1], pair.category)) if ways[1:] else ways[0]
    )
    first, second = sorted(chosen, key=lambda x: (shorter_first(x.answer), x.source.text))
    return ReadPair(first.answer, second.answer, pair.category, first, second)


def _support(first: Reading, second: Reading, category: str) -> tuple[bool, int, int]:
    """Whether two readings agree; if so, how little they leave out, and how closely they agree."""
    if first.emoji > 1 and second.emoji > 1:
        return False, 0, 0
    a, b = first.answer, second.answer
    if a.singular_forms & b.singular_forms:
        closeness = 3
    elif not meaning_keys(a, category).isdisjoint(meaning_keys(b, category)):
        closeness = 2
    elif _is_slip(a, b):
        closeness = 1
    else:
        return False, 0, 0
    cuts = [reading for reading in (first, second) if reading.cut]
    guessed = [x for x in cuts if x.cut is Cut.CLAUSE and x != readings(x.source, category)[0]]
    if len(cuts) == 2 and guessed:  # "lawn not mowed" and "lawn too long" only share a subject
        return False, 0, 0
    if closeness == 1 and not cuts:
        return True, -1, closeness
    return True, -sum(not reading.certain for reading in cuts), closeness


@lru_cache(maxsize=100_000)
def meaning_keys(answer: Answer, category: str) -> frozenset[Hashable]:
    """What answers with one meaning tend to share: a form, a thing, a sense or their stems."""
    fixed = corrected(answer)
    keys: set[Hashable] = {*answer.singular_forms, *fixed.singular_forms, fixed.content_stems}
    for meant in (meanings(answer, category), meanings(fixed, category)):
        keys |= meant.things
        keys |= {sense for sense, chance in meant.senses.items() if chance >= _LIKELY_SENSE}
    return frozenset(keys)


def _is_slip(a: Answer, b: Answer) -> bool:
    if all(map(spelling.is_real, (*a.words, *b.words))):
        return False
    first, second = join(a.words), join(b.words)
    same_sound = spelling.skeleton(first) == spelling.skeleton(second)
    return same_sound or OSA.normalized_similarity(first, second) >= _ALIKE
