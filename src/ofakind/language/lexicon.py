"""English words: WordNet's senses and relations, spellings, pronunciations and frequencies."""

import gzip
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache

from ofakind.resources import resource


class Link(StrEnum):
    """How one sense relates to another."""

    KIND_OF = "k"
    INSTANCE_OF = "i"
    PART_OF = "p"
    OPPOSITE = "o"
    SIMILAR = "s"
    DERIVED = "d"


@dataclass(frozen=True, slots=True)
class Sense:
    """One meaning, and the words that have it."""

    id: int
    part: str  # of speech: n, v, a or r
    field: int  # WordNet's lexicographer file, such as 5 for animals
    words: tuple[str, ...]
    links: tuple[tuple[str, int], ...]

    def linked(self, *kinds: Link) -> tuple[int, ...]:
        """The senses that these kinds of link lead to."""
        return tuple(target for kind, target in self.links if kind in kinds)


def key(name: str) -> str:
    """How the tables index a name: its bare letters and digits, in lower case."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", name).lower())


def _lines(name: str) -> list[str]:
    return gzip.decompress(resource("data", "lexicon", name).read_bytes()).decode().split("\n")


@cache
def _sense_lines() -> list[str]:
    return _lines("senses.tsv.gz")


@cache
def _by_word(name: str) -> dict[str, str]:
    return {word: rest for word, _, rest in (line.partition("\t") for line in _lines(name))}


@cache
def _spellings() -> frozenset[str]:
    return frozenset(_lines("spellings.txt.gz"))


@cache
def irregular(part: str) -> dict[str, str]:
    """The base form of each irregular noun (`n`) or verb (`v`) form."""
    rows = (line.split("\t") for line in _lines("inflections.tsv.gz"))
    return {form: base for row_part, form, base in rows if row_part == part}


@cache
def word_list(name: str) -> tuple[tuple[str, ...], ...]:
    """The rows of one of the model-written tables in `data/lexicon`."""
    lines = resource("data", "lexicon", name).read_text("utf-8").splitlines()
    return tuple(tuple(line.split("\t")) for line in lines if line and not line.startswith("#"))


@cache
def sense(id: int) -> Sense:
    """The sense with this number."""
    part, field, words, links = _sense_lines()[id].split("\t")
    linked = tuple((link[0], int(link[1:])) for link in links.split())
    return Sense(id, part, int(field), tuple(words.split("|")), linked)


@lru_cache(maxsize=100_000)
def senses(word: str) -> tuple[tuple[Sense, int], ...]:
    """The senses of a word or phrase, each with its count in a tagged corpus.

    Nouns come first, and within a part of speech the commonest sense does.
    """
    entries = (entry.split(":") for entry in _by_word("words.tsv.gz").get(key(word), "").split())
    return tuple((sense(int(id)), int(count)) for id, count in entries)


def has_part(word: str, part: str) -> bool:
    """Whether a word can be this part of speech."""
    return any(found.part == part for found, _ in senses(word))


@cache
def ancestors(id: int) -> dict[int, int]:
    """Every broader sense, with the fewest steps up to it."""
    found: dict[int, int] = {}
    level, steps = [id], 0
    while level:
        steps += 1
        above = (up for at in level for up in sense(at).linked(Link.KIND_OF, Link.INSTANCE_OF))
        level = [up for up in dict.fromkeys(above) if up not in found]
        found.update(dict.fromkeys(level, steps))
    return found


@cache
def _below() -> dict[int, list[int]]:
    below = defaultdict(list)
    for id, line in enumerate(_sense_lines()):
        for link in line.rpartition("\t")[2].split():
            if link[0] in (Link.KIND_OF, Link.INSTANCE_OF):
                below[int(link[1:])].append(id)
    return dict(below)


def kinds(id: int) -> tuple[int, ...]:
    """The senses one step narrower: kinds and named instances."""
    return tuple(_below().get(id, ()))


def is_word(word: str) -> bool:
    """Whether the spelling list has this as a common word."""
    return word in _spellings()


def is_name(word: str) -> bool:
    """Whether the spelling list has this lower-case word as a name."""
    return word.capitalize() in _spellings() or word.upper() in _spellings()


def phonemes(word: str) -> tuple[str, ...]:
    """How an American says a word, or nothing if the pronouncing dictionary lacks it."""
    return tuple(_by_word("pronunciations.tsv.gz").get(word, "").split())


@lru_cache(maxsize=100_000)
def frequency(text: str) -> float:
    """How common a word or phrase is on the Zipf scale: 3 is once in a million words, 0 unseen."""
    from wordfreq import zipf_frequency

    return zipf_frequency(text, "en")
