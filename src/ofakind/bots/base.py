"""What every bot of either game is."""

import random
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from ofakind.errors import InputError

LONGEST_NOTE = 200  # characters


class Bot:
    """A player of one game.

    The constructor's keyword arguments are the bot's parameters, and it only stores them. Each
    game gets a new instance: `start` is called once, then `observe` for every public event and
    `act` whenever the bot must decide. All of its randomness comes from `self.rng`.
    """

    game: ClassVar[str]
    name: ClassVar[str]  # built-in bots are found by this
    seat: int
    players: int
    rng: random.Random
    pending_note = ""  # what `annotate` left, until the session takes it

    def prepare(self) -> None:
        """Load models or compile code. A tournament calls this once per process, off the clock."""

    def model_versions(self) -> Mapping[str, str]:
        """What identifies the models or data that it uses. A run keeps this with its settings."""
        return {}

    def model_bytes(self, rules: Mapping[str, Any]) -> int:
        """The memory that its models take in one process. A run starts no more workers than fit."""
        return 0

    def start(self, seat: int, players: int, seed: int) -> None:
        """Take a seat at a new game."""
        self.seat, self.players, self.rng = seat, players, random.Random(seed)
        self.reset()

    def reset(self) -> None:
        """Set up whatever the bot keeps during one game."""

    def observe(self, event: Any) -> None:
        """See something that everyone at the table saw."""

    def annotate(self, note: object) -> None:
        """Attach a note to the move that is being decided. The game's record keeps it."""
        self.pending_note = str(note)[:LONGEST_NOTE]

    def act(self, view: Any) -> Any:
        """The action to take now."""
        raise NotImplementedError


def check_seated(bots: Sequence[object], kind: type[Bot], example: str) -> None:
    """Refuse what is not a separate bot of this kind for each seat."""
    noun = kind.__name__.lower()
    for bot in bots:
        if not isinstance(bot, kind):
            raise InputError(f"a seat takes a {noun}, such as {example}, not {bot!r}")
    if len(set(map(id, bots))) < len(bots):
        raise InputError(f"one {noun} cannot take two seats; make one for each")
