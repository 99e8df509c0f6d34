"""What a player can do. Every action has a small integer `code`, and a letter in game records."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from string import ascii_letters
from typing import Any

from ofakind.checks import among
from ofakind.errors import IllegalAction, InputError

MAX_PLAYERS = 6
MAX_SLOTS = 33  # two players, with the whole pile added to the matrix

# Codes: each seat's lowest and highest card, then the matrix's slots, then the vote.
FIRST_FLIP = 2 * MAX_PLAYERS
PROPOSE_CODE = FIRST_FLIP + MAX_SLOTS
AGREE_CODE = PROPOSE_CODE + 1
REFUSE_CODE = PROPOSE_CODE + 2


class End(StrEnum):
    """An end of a sorted hand."""

    LOWEST = "lowest"
    HIGHEST = "highest"


@dataclass(frozen=True, slots=True, repr=False)
class Reveal:
    """Show one card: from an `end` of the hand at `seat`, or from a `slot` of the matrix."""

    seat: int | None = None
    end: End | None = None
    slot: int | None = None
    code: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        seat, end, slot = self.seat, self.end, self.slot
        if seat is None and end is None and among(slot, range(MAX_SLOTS)):
            code = FIRST_FLIP + slot
        elif slot is None and among(seat, range(MAX_PLAYERS)) and end in list(End):
            code = 2 * seat + (end == End.HIGHEST)
        else:
            raise IllegalAction(
                f"a reveal names a seat from 0 to {MAX_PLAYERS - 1} and its lowest or highest "
                f"card, or a slot from 0 to {MAX_SLOTS - 1}, not {seat=}, {end=}, {slot=}"
            )
        object.__setattr__(self, "code", int(code))

    @classmethod
    def lowest(cls, seat: int) -> "Reveal":
        """Show the lowest card of a hand that is not yet out this turn."""
        return cls(seat, End.LOWEST)

    @classmethod
    def highest(cls, seat: int) -> "Reveal":
        """Show the highest card of a hand that is not yet out this turn."""
        return cls(seat, End.HIGHEST)

    @classmethod
    def flip(cls, slot: int) -> "Reveal":
        """Turn over a card of the matrix. Slots count from 0, in rows of three."""
        return cls(slot=slot)

    def __hash__(self) -> int:
        return self.code

    def __repr__(self) -> str:
        if self.seat is None:
            return f"Reveal.flip({self.slot})"
        return f"Reveal.{self.end}({self.seat})"


@dataclass(frozen=True, slots=True)
class Propose:
    """Call a vote on adding three cards to the matrix."""

    code: int = field(default=PROPOSE_CODE, init=False, repr=False)


@dataclass(frozen=True, slots=True)
class Vote:
    """Agree or refuse to add cards."""

    agree: bool
    code: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.agree not in (True, False):
            raise IllegalAction(f"a vote is True or False, not {self.agree!r}")
        object.__setattr__(self, "code", AGREE_CODE if self.agree else REFUSE_CODE)


Action = Reveal | Propose | Vote

ASKS = tuple(Reveal(seat, end) for seat in range(MAX_PLAYERS) for end in End)
FLIPS = tuple(map(Reveal.flip, range(MAX_SLOTS)))
PROPOSE, AGREE, REFUSE = Propose(), Vote(True), Vote(False)
ACTIONS: tuple[Action, ...] = (*ASKS, *FLIPS, PROPOSE, AGREE, REFUSE)  # indexed by code

_BY_LETTER = dict(zip(ascii_letters, ACTIONS, strict=False))


def action_of(code: Any) -> Action:
    """The action that has this code."""
    try:
        if (number := operator.index(code)) in range(len(ACTIONS)):
            return ACTIONS[number]
    except TypeError:
        pass
    raise IllegalAction(f"an action's code is from 0 to {len(ACTIONS) - 1}, not {code!r}")


def encode_actions(actions: Iterable[Action]) -> str:
    """The actions as text, one letter each."""
    return "".join([ascii_letters[action.code] for action in actions])


def decode_actions(text: str) -> tuple[Action, ...]:
    """The actions that `encode_actions` wrote."""
    try:
        return tuple(_BY_LETTER[letter] for letter in text)
    except KeyError as error:
        raise InputError(f"{error.args[0]!r} is not the letter of an action") from None
