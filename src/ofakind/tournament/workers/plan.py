"""What a worker is given to play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ofakind.bots.registry import Entry, parameters_of
from ofakind.checks import among
from ofakind.games.protocol import Game, Rules
from ofakind.play.record import Fault
from ofakind.tournament.schedule import LineUp

MAX_OVERLAP = 1024

Batch = Sequence[tuple[int, LineUp]]  # each deal's number and line-up
Forfeits = Mapping[int, tuple[int, Fault]]  # by game: the step at which it ends, and why


@dataclass(frozen=True)
class Plan:
    """All that a worker needs to play any deal of a tournament."""

    game: Game
    rules: Rules
    entries: tuple[Entry, ...]
    seed: int
    matcher: Mapping[str, Any] | None = None  # the keywords of `Matcher`
    rulings: Sequence[Mapping[str, Any]] = ()
    ambient: int = 0  # varies the global random generators, which a bot should not depend on

    @property
    def overlap(self) -> int:
        """How many games a worker keeps going at once: the highest `concurrency` of any bot."""
        asked = ({**parameters_of(e.cls), **e.parameters}.get("concurrency") for e in self.entries)
        return max((n for n in asked if among(n, range(1, MAX_OVERLAP + 1))), default=1)


def games_of(batch: Batch) -> list[int]:
    """The numbers of a batch's games."""
    return [deal * len(line_up) + turn for deal, line_up in batch for turn in range(len(line_up))]
