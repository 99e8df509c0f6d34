"""A round whose answers are all in, while it waits for the matcher and for people's rulings."""

import sys
from typing import TYPE_CHECKING

from ofakind.games.protocol import A, Heard, RefereedGame, S

if TYPE_CHECKING:
    from ofakind.matcher import Dispute, Matcher

THE_TABLE, THE_HOST = "the table", "the host"  # who made a ruling during a game


class Hearing:
    """Only `compare` takes time. It leaves the game as it is, so any thread may call it.

    `heard` is its result as plain data, or None until then and again after each ruling.
    """

    def __init__(self, game: RefereedGame[S, A], state: S, last: A, matcher: "Matcher") -> None:
        self._ask, self._matcher = lambda: game.compare(state, last, matcher), matcher
        self._skipped: set[frozenset[str]] = set()
        self.heard: Heard | None = None

    def compare(self) -> Heard:
        """Ask the matcher, under the rulings as they stand."""
        self.heard = self._ask()
        return self.heard

    @property
    def close_calls(self) -> list["Dispute"]:
        """What waits for a ruling. Two answers on one player's card have no adjective."""
        return self.close_calls_within(sys.maxsize)

    def close_calls_within(self, shown: int) -> list["Dispute"]:
        """Those that give away no answer, when this many of the round's prompts have been shown."""
        calls = disputes(self.heard or {}, shown)
        return [call for call in calls if frozenset((call.a, call.b)) not in self._skipped]

    def rule(self, a: str, b: str, same: bool | None, by: str = "") -> None:
        """Rule on any two answers or, with None, leave a close call to the matcher."""
        from ofakind.rulings.ruling import Ruling

        if same is not None:
            self._matcher.rulings.add(Ruling(a, b, same, by=by))
            self.heard = None
        self._skipped.add(frozenset((a, b)))


def disputes(heard: Heard, shown: int = sys.maxsize) -> list["Dispute"]:
    """The close calls of a round's first prompts."""
    from ofakind.matcher import Dispute, Verdict

    keys = "match", "sure", "probability", "rule", "reason"
    return [
        Dispute(c["a"], c["b"], heard["category"], c["adjective"], Verdict(*map(c.get, keys)))
        for c in heard.get("close_calls", ())
        if c.get("space", 0) < shown
    ]
