"""The model-written categories with their members, and the model-labelled prompts."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from ofakind.resources import resource

Member = tuple[str, ...]  # its usual name, then its other names


@cache
def vocabulary() -> dict[str, tuple[Member, ...]]:
    """Each category's members, in the order that they come to mind."""
    return {
        category: tuple(tuple(member.split(" | ")) for member in members.split("; "))
        for category, members in _rows("vocabulary")
    }


@cache
def short_lists() -> dict[str, list[str]]:
    """For each of many more categories, only the first few members that come to mind."""
    return {category: members.split("; ") for category, members in _rows("vocabulary/short")}


@cache
def exemplars() -> dict[str, list[str]]:
    """For each of some common adjectives, things of all kinds that it is often said of."""
    return {adjective: things.split("; ") for adjective, things in _rows("vocabulary/qualities")}


@dataclass(frozen=True, eq=False)
class Board:
    """A prompt, with the share of people who give each of its common answers."""

    category: str
    adjective: str
    shares: dict[str, float]


@cache
def labelled_prompts() -> tuple[Board, ...]:
    """The model-labelled prompts of `data/prompts`."""
    boards = []
    for category, adjective, answers in _rows("prompts"):
        counts = (answer.rpartition(" ") for answer in answers.split("; "))
        boards.append(Board(category, adjective, {name: int(n) / 100 for name, _, n in counts}))
    return tuple(boards)


def _rows(folder: str) -> Iterator[list[str]]:
    for path in sorted(resource("data", folder).glob("*.tsv")):
        yield from (line.split("\t") for line in path.read_text("utf-8").splitlines()[1:])
