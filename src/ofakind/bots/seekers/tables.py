"""Many games in step on the kernel, for training and for analysis."""

from dataclasses import dataclass

import numpy as np

from ofakind.bots.seekers.features import Player, Secret
from ofakind.bots.seekers.network import Decisions, Weights
from ofakind.games.three_by_three.actions import MAX_PLAYERS
from ofakind.games.three_by_three.game import TURN_LIMIT


@dataclass
class Tables:
    """Games that wait for a seat played from outside. `which` always lists tables by number."""

    games: np.ndarray  # of the kernel's `TABLE`
    knowledge: np.ndarray  # of `KNOWLEDGE`; empty if nobody infers
    seats: np.ndarray  # [table, seat] of `SEAT`

    @classmethod
    def empty(cls, count: int, rng: np.random.Generator, tracked: bool = True) -> "Tables":
        """Tables with an agent in each seat. Set the games' `players`, and then `deal`."""
        from ofakind.bots.seekers.compiled.stepping import SEAT
        from ofakind.bots.seekers.compiled.tracking import KNOWLEDGE
        from ofakind.games.three_by_three.kernel import TABLE

        games = np.zeros(count, TABLE)
        games["turn_limit"], games["rng"] = TURN_LIMIT, rng.integers(2**63, size=count)
        return cls(
            games, np.zeros(count * tracked, KNOWLEDGE), np.zeros((count, MAX_PLAYERS), SEAT)
        )

    def deal(self, which: np.ndarray) -> None:
        """Start new games."""
        from ofakind.bots.seekers.compiled.stepping import NEW_GAME

        self.play(which, np.full(len(which), NEW_GAME))

    def play(self, which: np.ndarray, codes: np.ndarray, pause: bool = False) -> None:
        """Take a legal action at each table, and let the compiled rivals answer.

        With `pause`, they wait at the start of each turn, until the code is `NO_ACTION`.
        """
        from ofakind.bots.seekers.compiled.stepping import advance

        advance(self.games, self.knowledge, self.seats, which, codes, pause)

    def play_frozen(self, weights: Weights | None) -> None:
        """Let these weights make their best moves at the `FROZEN` seats, until none must act."""
        while weights is not None:
            players = self.seats["player"][np.arange(len(self.games)), self.games["seat"]]
            if not len(which := np.flatnonzero((players == Player.FROZEN) & ~self.games["over"])):
                return
            self.play(which, self.decisions(which).best(weights))

    def decisions(self, which: np.ndarray) -> Decisions:
        """What the seats to act know."""
        return Decisions.at(self.games, self.knowledge, which)

    def critic_inputs(self, which: np.ndarray, states: np.ndarray) -> np.ndarray:
        """The decisions' states, with what only the critic may know."""
        from ofakind.bots.seekers.compiled.stepping import tell_secrets

        secrets = np.zeros((len(which), MAX_PLAYERS, len(Secret)), np.float32)
        tell_secrets(self.games, self.seats, which, secrets)
        return np.hstack([states, secrets.reshape(len(which), -1)])

    def from_actor(self, which: np.ndarray) -> np.ndarray:
        """`[table, distance]`: the seats in turn from the one to act, and then the absent ones."""
        seats, players = np.arange(MAX_PLAYERS), self.games["players"][which, None]
        return np.where(seats < players, (self.games["seat"][which, None] + seats) % players, seats)
