"""What the wordings of one prompt have in common, so that each finds the same known answers."""

import re
from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from ofakind.language import lexicon
from ofakind.language.inflection import singular, stem

from .wording import PLAIN, as_spoken, read_adjective, read_category, scale_words, word_lists

_CHANGES = 2  # at most, between two spellings of a word


class NormalForm(NamedTuple):
    """A prompt without its wording."""

    noun: str
    others: tuple[str, ...]  # the words that narrow the noun down, sorted
    kinds: bool  # it asks for a kind of movie, and not for a movie

    @property
    def flipped(self) -> "NormalForm":
        """The same prompt about kinds, if this one is about members, and the reverse."""
        return self._replace(kinds=not self.kinds)


@lru_cache(maxsize=50_000)
def normal_form(category: str, adjective: str = PLAIN) -> NormalForm:
    """The same for "Green Things", "a thing that is green", and "Things" with "Greenest"."""
    text = as_spoken(re.sub(r"\b(\w)\.(?=\w\b)", r"\1", category))  # "U.S." is one word
    parts = _frame().fullmatch(text)
    assert parts
    topic = read_category(parts["topic"])
    others = topic.text.split()
    others.remove(topic.noun)
    others = [scale_words().get(word, word) for word in others]
    if (quality := read_adjective(adjective)) != PLAIN:
        others += quality.split()
    others = [stem(_usual(w)) for w in others if w not in word_lists()["normal_form"]["idle"]]
    kinds = bool(parts["kind_before"] or parts["kind_after"])
    return NormalForm(_usual(topic.noun), tuple(sorted(map(_usual, others))), kinds)


@cache
def _frame() -> re.Pattern[str]:
    """Matches any text, and tells its topic from the words around that."""
    opener, kind = ("|".join(word_lists()["normal_form"][part]) for part in ("openers", "kinds"))
    return re.compile(
        f"(?:(?:{opener}) |(?P<kind_before>{kind}) of )*(?P<topic>.*?)(?P<kind_after> (?:{kind}))?"
    )


@lru_cache(maxsize=20_000)
def _usual(word: str) -> str:
    """One word for all that mean the same in a prompt."""
    word = singular(word.removesuffix("'s").replace("-", ""))
    return _alike().get(word) or _commonest_spelling(word)


@cache
def _alike() -> dict[str, str]:
    return {word: group[0] for group in word_lists()["normal_form"]["alike"] for word in group}


def _commonest_spelling(word: str) -> str:
    """Of the like-looking words that share most of this one's senses: color for colour."""
    senses = lexicon.senses(word)
    shared = Counter(name for sense, _ in senses for name in sense.words if name[0] == word[0])
    names = (name for name, count in shared.items() if 2 * count > len(senses) and name.isalpha())
    spellings = {word, *(name for name in names if OSA.distance(name, word) <= _CHANGES)}
    return max(sorted(spellings), key=lexicon.frequency) if len(spellings) > 1 else word
