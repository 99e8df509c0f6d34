"""One prompt's groups against its labels."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from math import comb
from typing import NamedTuple

from ofakind.sheets.measuring.labelled import Label


class Placed(NamedTuple):
    """An answer with its group and its labels. What it shares with no other answer is its seat."""

    text: str
    group: Hashable
    thing: Hashable
    near: Hashable


class Tally(NamedTuple):
    """Whether a prompt is right, and its scored pairs of different strings."""

    right: bool
    found: int  # together, as labelled
    missed: int
    false: int  # together, against the labels


class Mistake(NamedTuple):
    """Answers that were wrongly "split" or "joined"."""

    kind: str
    texts: set[str]
    shown: str  # with a bar between the parts


def place(seat: int, text: str, group: Hashable, label: Label) -> Placed:
    """The answer as `tally` takes it. A non-answer matches nothing, and is near nothing."""
    return Placed(text, group, label.thing or seat, (label.thing and label.near) or seat)


def tally(answers: Sequence[Placed]) -> Tally:
    """Pairs are counted from the sizes of sets, as a pile of answers has too many to list."""
    _, missed, false = _pairs(answers)
    # A string counts once, however many wrote it. Seats are dropped so that its copies are equal.
    distinct = {(a.text, *(x if isinstance(x, str) else 0 for x in a[2:])): a for a in answers}
    every, alike = _pairs(list(distinct.values())), _pairs(list(distinct.values()), "text")
    return Tally(not missed and not false, *(a - b for a, b in zip(every, alike, strict=True)))


def mistakes(answers: Sequence[Placed]) -> Iterator[Mistake]:
    """Each thing that was split between groups, and each group that joins different things."""
    for members in _by(answers, "thing"):
        if len(parts := _by(members, "group")) > 1:
            yield Mistake("split", {answer.text for answer in members}, _shown(parts))
    for members in _by(answers, "group"):
        if _pairs(members)[2]:
            shown = _shown(_by(members, "thing"))
            yield Mistake("joined", {answer.text for answer in members}, shown)


def _pairs(answers: Sequence[Placed], *within: str) -> tuple[int, int, int]:
    """How many pairs are found, missed and false."""

    def sharing(*fields: str) -> int:
        keys = Counter(tuple(getattr(a, field) for field in fields + within) for a in answers)
        return sum(comb(count, 2) for count in keys.values())

    found = sharing("group", "thing")
    unscored = sharing("group", "near") - sharing("group", "near", "thing")
    return found, sharing("thing") - found, sharing("group") - found - unscored


def _by(answers: Iterable[Placed], field: str) -> list[list[Placed]]:
    parts = defaultdict(list)
    for answer in answers:
        parts[getattr(answer, field)].append(answer)
    return list(parts.values())


def _shown(parts: list[list[Placed]]) -> str:
    return " | ".join(", ".join(dict.fromkeys(answer.text for answer in part)) for part in parts)
