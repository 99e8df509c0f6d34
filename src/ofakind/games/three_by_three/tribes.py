"""The thirteen tribes, and the facts on the three information cards."""

import csv
from dataclasses import dataclass
from functools import cache

from ofakind.checks import among
from ofakind.errors import InputError
from ofakind.resources import resource

TRIBES = range(1, 14)  # a card is its tribe's number
LEVI = 7
COPIES = 3
DECK = tuple(card for card in TRIBES for _ in range(COPIES))


@dataclass(frozen=True)
class Tribe:
    """One tribe. Levi marched under no standard and was left out of both censuses."""

    number: int
    name: str
    camp: str
    standard: str | None
    first_census: int | None  # Numbers 1
    second_census: int | None  # Numbers 26


@dataclass(frozen=True)
class Birth:
    """A son of Jacob or of Joseph. `order` counts among his father's sons."""

    name: str
    father: str
    mother: str
    order: int


def tribe(card: int) -> Tribe:
    """The tribe that a card shows."""
    if not among(card, TRIBES):
        raise InputError(f"the tribes are numbered 1 to 13, not {card!r}")
    return _tribes()[int(card) - 1]


@cache
def births() -> tuple[Birth, ...]:
    """Jacob's twelve sons in birth order, then Joseph's two."""
    return tuple(Birth(**row) for row in _rows("births.csv"))


@cache
def _tribes() -> tuple[Tribe, ...]:
    return tuple(Tribe(**row) for row in _rows("tribes.csv"))


def _rows(name: str) -> list[dict]:
    lines = resource("data", "tribes", name).read_text("utf-8").splitlines()
    return [
        {key: int(cell) if cell.isdigit() else cell or None for key, cell in row.items()}
        for row in csv.DictReader(lines)
    ]
