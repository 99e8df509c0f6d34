"""The questions that the group must decide: the matcher's close calls, and people's appeals."""

from dataclasses import dataclass, field
from datetime import datetime

from ofakind.games.protocol import Json
from ofakind.rulings.ruling import Ruling
from ofakind.web.rooms.players import Player


@dataclass
class Ballot:
    """Whether two answers are the same."""

    a: str
    b: str
    space: int  # the adjective's
    verdict: Json = None  # the matcher's, for a close call
    appellant: Player | None = None
    votes: dict[Player, bool] = field(default_factory=dict)

    @property
    def pair(self) -> frozenset[str]:
        return frozenset((self.a, self.b))

    @property
    def tally(self) -> tuple[int, int]:
        """The votes for "same", and those for "different"."""
        same = sum(self.votes.values())
        return same, len(self.votes) - same

    @property
    def result(self) -> bool | None:
        """The majority's word; None for a tie."""
        same, different = self.tally
        return None if same == different else same > different


@dataclass(frozen=True)
class Decision:
    """How a ballot ended. With `same` None, things stand as the matcher had them."""

    ballot: Ballot
    same: bool | None
    by: str
    at: float
    space: int  # what the screen was showing

    @property
    def ruling(self) -> Ruling:
        at = datetime.fromtimestamp(self.at).astimezone().isoformat(timespec="seconds")
        return Ruling(self.ballot.a, self.ballot.b, bool(self.same), by=self.by, at=at)
