"""What the lexicon knows about a category's members."""

from functools import lru_cache

from ofakind.language import lexicon
from ofakind.language.inflection import singular

from .wording import Topic, words

_SENSES = 2  # of a word; rarer ones bring in more wrong members than right ones
_SEARCHED = 600  # senses under a category, nearest first
_MEMBERS = 25


def _nouns(text: str) -> list[int]:
    return [sense.id for sense, _ in lexicon.senses(text) if sense.part == "n"][:_SENSES]


@lru_cache(maxsize=10_000)
def meanings(topic: Topic) -> frozenset[int]:
    """The senses of the longest part of a category that the lexicon has."""
    parts = (topic.text, topic.phrase, " ".join(topic.phrase.split()[-2:]), topic.noun)
    return frozenset(next(filter(None, map(_nouns, parts)), ()))


@lru_cache(maxsize=50_000)
def lineage(answer: str) -> tuple[frozenset[int], frozenset[int]]:
    """An answer's own senses, and all those that it is a kind of."""
    last = singular((words(answer) or [answer])[-1])
    own = _nouns(singular(answer.lower())) or _nouns(answer) or _nouns(last)
    return frozenset(own), frozenset(up for id in own for up in lexicon.ancestors(id))


@lru_cache(maxsize=2_000)
def members(senses: frozenset[int]) -> tuple[str, ...]:
    """The commonest words whose main meaning is a kind of one of these senses."""
    below = sorted(senses)
    for id in below:  # grows as it is read
        if len(below) < _SEARCHED:
            below.extend(lexicon.kinds(id))
    names = {name for id in below[len(senses) :] if _means(name := lexicon.sense(id).words[0], id)}
    return tuple(sorted(sorted(names), key=_familiarity, reverse=True)[:_MEMBERS])


def _means(name: str, id: int) -> bool:
    found = lexicon.senses(name)
    return bool(found) and max(found, key=lambda entry: entry[1])[0].id == id


def _familiarity(name: str) -> float:
    # A phrase's frequency is estimated from its words, which makes rare phrases look common.
    return lexicon.frequency(name) - 2 * (len(words(name)) - 1)
