"""A seeker with a person's memory."""

from ofakind.bots.seekers.memory import MemorySeeker, known_set
from ofakind.bots.seekers.recall import FallibleMemory, Memory, check_faults
from ofakind.errors import InputError, suggestion
from ofakind.games.three_by_three import CardsAdded, Event, Missed, SetTaken, View

# Capacity, decay and confusion. They are spaced to give three clear levels, not fitted to people.
PRESETS = {"child": (4, 0.10, 0.15), "casual": (7, 0.04, 0.07), "sharp": (12, 0.01, 0.02)}
_PERFECT = (None, 0.0, 0.0)
_RESTLESS_TURNS = 16  # without a set or new cards, before it suspects that none can be reached


class ForgetfulSeeker(MemorySeeker):
    """Plays as `memory` does, with a memory that is limited, fades and mixes places up.

    `preset` is "child", "casual" or "sharp", and `capacity`, `decay` and `confusion` override it.
    Given without a preset they are the only faults. With nothing given it is a casual player.
    """

    name = "forgetful"

    def __init__(
        self,
        preset: str | None = None,
        capacity: int | None = None,
        decay: float | None = None,
        confusion: float | None = None,
    ) -> None:
        given = (capacity, decay, confusion)
        if preset is None and given == (None, None, None):
            preset = "casual"
        if preset is not None and str(preset) not in PRESETS:
            raise InputError(f"there is no preset {preset!r}. {suggestion(str(preset), PRESETS)}")
        usual = _PERFECT if preset is None else PRESETS[preset]
        self.preset = preset
        self.capacity = usual[0] if capacity is None else capacity
        self.decay = usual[1] if decay is None else decay
        self.confusion = usual[2] if confusion is None else confusion
        check_faults(self.capacity, self.decay, self.confusion)

    def new_memory(self) -> Memory:
        return FallibleMemory(self.seat, self.rng, self.capacity, self.decay, self.confusion)

    def reset(self) -> None:
        super().reset()
        self._dry_turns = 0

    def observe(self, event: Event) -> None:
        super().observe(event)
        if isinstance(event, Missed):
            self._dry_turns += 1
        elif isinstance(event, SetTaken | CardsAdded):
            self._dry_turns = 0

    def vote(self, view: View) -> bool:
        # It may never hold the whole table in mind, so it also goes by how long nothing has come.
        if self._dry_turns >= _RESTLESS_TURNS:
            return known_set(view, self.memory.recall(view)) is None
        return super().vote(view)
