"""Which cards can be shown next. That depends on where cards lie, and never on their faces.

Games share these objects, so a turn builds nothing new. That is where the engine's speed is from.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache

from .actions import ASKS, FLIPS, MAX_PLAYERS, PROPOSE, Action, Reveal
from .events import Place, Shown
from .tribes import TRIBES

_REVEALS = (*ASKS, *FLIPS)  # by code


@dataclass(frozen=True, slots=True, eq=False)
class Target:
    """The card that a reveal would show."""

    reveal: Reveal
    holder: int | None  # None for the matrix
    position: int
    events: tuple[dict[int, Shown], ...] = field(repr=False)  # by the seat on turn and the face

    def __reduce__(self) -> tuple[Callable, tuple]:
        return _target, (self.reveal.code, self.position)


@dataclass(slots=True)
class Reach:
    """The reveals that are open at one moment of a turn."""

    targets: dict[int, Target]  # by the reveal's code
    reveals: tuple[Reveal, ...] = field(init=False)
    with_proposal: tuple[Action, ...] = field(init=False)
    _after: dict[int, "Reach"] = field(init=False, default_factory=dict, compare=False, repr=False)

    def __post_init__(self) -> None:
        self.reveals = tuple([target.reveal for target in self.targets.values()])
        self.with_proposal = (*self.reveals, PROPOSE)

    def after(self, code: int) -> "Reach":
        """What is open once this reveal's card is out."""
        try:
            return self._after[code]
        except KeyError:
            return self._after.setdefault(code, Reach(self._without(code)))

    def _without(self, code: int) -> dict[int, Target]:
        targets = self.targets.copy()
        holder, position = targets[code].holder, targets[code].position
        if holder is None:
            del targets[code]
            return targets
        lowest, highest = 2 * holder, 2 * holder + 1
        if targets[lowest].position == targets[highest].position:  # the hand's last card
            del targets[lowest], targets[highest]
        else:  # asking again shows the next card in from that end
            targets[code] = _target(code, position + 1 if code == lowest else position - 1)
        return targets

    def __reduce__(self) -> tuple[Callable, tuple]:
        return Reach, (self.targets,)


NOTHING = Reach({})


@lru_cache(maxsize=64)
def full_reach(hand_sizes: tuple[int, ...], filled: tuple[bool, ...]) -> Reach:
    """What is open when a turn starts: both ends of every hand, and each card of the matrix."""
    positions = {}
    for seat, size in enumerate(hand_sizes):
        if size:
            positions[2 * seat], positions[2 * seat + 1] = 0, size - 1
    positions |= {FLIPS[slot].code: slot for slot, card in enumerate(filled) if card}
    return Reach({code: _target(code, position) for code, position in positions.items()})


@cache
def _target(code: int, position: int) -> Target:
    reveal = _REVEALS[code]
    place = Place(reveal.seat, position)
    events = [{c: Shown(seat, reveal, place, c) for c in TRIBES} for seat in range(MAX_PLAYERS)]
    return Target(reveal, reveal.seat, position, tuple(events))
