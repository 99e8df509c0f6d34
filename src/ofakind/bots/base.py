"""What every bot of either game is."""

import random
from collections.abc import Mapping
from typing import Any, ClassVar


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

    def prepare(self) -> None:
        """Load models or compile code. A tournament calls this once per process, off the clock."""

    def model_versions(self) -> Mapping[str, str]:
        """What identifies the models or data that it uses. A run keeps this with its settings."""
        return {}

    def start(self, seat: int, players: int, seed: int) -> None:
        """Take a seat at a new game."""
        self.seat, self.players, self.rng = seat, players, random.Random(seed)
        self.reset()

    def reset(self) -> None:
        """Set up whatever the bot keeps during one game."""

    def observe(self, event: Any) -> None:
        """See something that everyone at the table saw."""

    def act(self, view: Any) -> Any:
        """The action to take now."""
        raise NotImplementedError
