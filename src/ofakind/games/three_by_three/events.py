"""What everyone at the table sees happen."""

from dataclasses import dataclass
from typing import NamedTuple

from .actions import Reveal


class Place(NamedTuple):
    """Where a card lies: in a hand, counted from its lowest card, or in a slot of the matrix."""

    seat: int | None  # None for the matrix
    position: int


@dataclass(frozen=True, slots=True)
class Shown:
    """The player at `seat` had a card shown. It stays out until the turn ends."""

    seat: int
    reveal: Reveal
    place: Place
    card: int


@dataclass(frozen=True, slots=True)
class Missed:
    """The cards did not match. They went back, and the turn of `seat` is over."""

    seat: int


@dataclass(frozen=True, slots=True)
class SetTaken:
    """`seat` took a set from these places, which ends its turn.

    If `refilled`, each card was replaced face down and the hands that drew were sorted again.
    """

    seat: int
    tribe: int
    places: tuple[Place, ...]
    refilled: bool


@dataclass(frozen=True, slots=True)
class Proposed:
    """`seat` called a vote on adding cards."""

    seat: int


@dataclass(frozen=True, slots=True)
class Voted:
    """`seat` agreed or refused."""

    seat: int
    agree: bool


@dataclass(frozen=True, slots=True)
class CardsAdded:
    """Cards from the pile went face down into these new slots of the matrix."""

    slots: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class GameOver:
    """The game ended, with no winner if it reached the turn limit."""

    winner: int | None


Event = Shown | Missed | SetTaken | Proposed | Voted | CardsAdded | GameOver
