"""What a player sees and can do."""

from dataclasses import dataclass
from enum import StrEnum

from .scoring import Comparison, comparisons_html


class Phase(StrEnum):
    """The choice that the game is waiting for."""

    CATEGORY = "category"
    ADJECTIVE = "adjective"
    WRITE = "write"
    STYLE = "style"
    OVER = "over"


@dataclass(frozen=True)
class Choose:
    """Play one of the Category or Adjective cards in hand."""

    card: str


@dataclass(frozen=True)
class Write:
    """Hand in three answers, in the order of the adjectives. A blank one is allowed."""

    answers: tuple[str, ...]


@dataclass(frozen=True)
class RankStyle:
    """Rank every rival answer, best first. A style point that is due goes to the best eligible.

    The chooser ranks even when no point is due, so that a game can be rescored under other rulings.
    """

    seats: tuple[int, ...]
    reason: str = ""


Action = Choose | Write | RankStyle


@dataclass(frozen=True)
class CardChosen:
    """A Category or Adjective card was placed face up."""

    seat: int
    phase: Phase
    card: str


@dataclass(frozen=True)
class Round:
    """A finished round, with every answer shown and scored."""

    number: int  # from 1
    dealer: int
    category: str
    comparisons: tuple[Comparison, ...]

    def _repr_html_(self) -> str:
        return comparisons_html(self.comparisons)


Event = CardChosen | Round


@dataclass(frozen=True)
class View:
    """All that one seat knows. Other players' cards and unshared answers are not in it."""

    seat: int
    players: int
    phase: Phase
    round: int  # from 1
    dealer: int
    scores: tuple[int, ...]
    history: tuple[Round, ...]
    cards: tuple[str, ...] = ()  # to choose from now
    category: str = ""
    adjectives: tuple[str, ...] = ()
    adjective: str = ""  # whose answers are being ranked for style
    rivals: tuple[tuple[int, str], ...] = ()  # the (seat, answer) pairs to rank
    style_candidates: tuple[int, ...] = ()  # who may get the point; none if none is due
