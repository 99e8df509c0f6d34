"""The model-written categories with their members, and the model-labelled prompts."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from ofakind.resources import resource

Member = tuple[str, ...]  # its usual name, then its other names


@cache
def vocabulary() -> dict[str, tuple[Member, ...]]:
    """Each category's members, in the order that they come to mind."""
    return {
        category: tuple(tuple(member.split(" | ")) for member in members.split("; "))
        for category, members in rows("vocabulary/*.tsv")
    }


@cache
def short_lists() -> dict[str, list[str]]:
    """For each of many more categories, only the first few members that come to mind."""
    return {category: members.split("; ") for category, members in rows("vocabulary/short/*.tsv")}


@cache
def exemplars() -> dict[str, list[str]]:
    """For each of some common adjectives, things of all kinds that it is often said of."""
    listed = rows("vocabulary/qualities/exemplars.tsv")
    return {adjective: things.split("; ") for adjective, things in listed}


@dataclass(frozen=True)
class Scale:
    """A quality, the quality at its other end if that has a name, and the words for it."""

    quality: str
    opposite: str
    words: tuple[str, ...]


@cache
def scales() -> dict[str, Scale]:
    """The qualities by which the members of categories are compared."""
    found = {}
    for name, other, synonyms in rows("vocabulary/qualities/scales.tsv"):
        quality = name.lower()
        found[quality] = Scale(quality, other, (quality, *filter(None, synonyms.split("; "))))
    return found


def traits(files: str = "traits/*.tsv") -> dict[tuple[str, str], list[str]]:
    """For a category and a quality, the members that have most of it, best first."""
    found: dict[tuple[str, str], list[str]] = {}
    for category, qualities, members in rows(files):
        for quality in qualities.split("; "):
            listed = found.setdefault((category, quality), [])
            listed += [member for member in members.split("; ") if member not in listed]
    return found


class Source(StrEnum):
    """Where a board's shares come from."""

    POLL = "poll"  # counted, or estimated answer by answer
    LIST = "list"  # the order in which a category's members come to mind
    TRAIT = "trait"  # the order of the members that have most of a quality
    EXEMPLAR = "exemplar"  # things of any kind that have a quality


@dataclass(frozen=True, eq=False)
class Board:
    """A prompt, with the share of people who give each of its common answers."""

    category: str
    adjective: str
    shares: dict[str, float]
    source: Source = Source.POLL


@cache
def labelled_prompts() -> tuple[Board, ...]:
    """The model-labelled prompts of `data/prompts`."""
    listed = rows("prompts/*.tsv")
    return tuple(
        Board(category, adjective, read_shares(cell)) for category, adjective, cell in listed
    )


def read_shares(cell: str) -> dict[str, float]:
    """Each answer's share, from counts of a hundred people: "panda 30; penguin 16"."""
    counts = (answer.rpartition(" ") for answer in cell.split("; "))
    return {name: int(count) / 100 for name, _, count in counts}


def rows(files: str) -> Iterator[list[str]]:
    """The rows of the tables in `data/` that match a pattern, less their headers."""
    for path in sorted(resource("data").glob(files)):
        yield from (line.split("\t") for line in path.read_text("utf-8").splitlines()[1:])
