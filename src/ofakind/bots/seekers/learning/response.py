"""Training against one rival: its compiled twin if it has one, and else an imitation of it."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from ofakind.bots.base import Bot
from ofakind.bots.seekers.features import Player
from ofakind.bots.seekers.learning.experience import Choices
from ofakind.bots.seekers.learning.ppo import Learner, first_weights
from ofakind.bots.seekers.learning.training import train
from ofakind.bots.seekers.lookahead import follow
from ofakind.bots.seekers.network import Decisions, Weights
from ofakind.bots.seekers.rivals import compiled_seat
from ofakind.bots.seekers.tables import Tables
from ofakind.play.record import Record

_WATCHED = 8_000  # decisions that an imitation is fitted to
_PASSES = 12
_TURN_LIMIT = 150  # so that a rival who stalls does not use up the time


def respond(
    weights: Weights, rival: Bot, players: int, games: int, rng: np.random.Generator
) -> Iterator[Weights]:
    """The weights as they train, at tables where this compiled seeker has every other seat."""

    def seating(tables: Tables, rng: np.random.Generator) -> None:
        count = len(tables.games)
        tables.games["players"], tables.games["turn_limit"] = players, _TURN_LIMIT
        tables.seats[:] = compiled_seat(rival)
        tables.seats["player"][np.arange(count), rng.integers(players, size=count)] = Player.AGENT

    frozen = getattr(rival, "network", None)
    return train(weights, seating, games, rng, rate=0.001, entropy=0.005, frozen=frozen)


def imitate(records: Iterable[Record], name: str, rng: np.random.Generator) -> Weights:
    """Weights that choose as the bot of this name did in these games."""
    learner = Learner(first_weights(rng), rng)
    if watched := list(islice(_choices(records, name), _WATCHED)):
        choices = Choices(*map(np.concatenate, zip(*watched, strict=True)))
        for _ in range(_PASSES):
            learner.imitate(choices)
    return learner.weights


def _choices(records: Iterable[Record], name: str) -> Iterator[tuple[np.ndarray, ...]]:
    for record in records:
        for game, beliefs, action in follow(record):
            if record.bots[game.seat] == name:
                decision = Decisions.at(*beliefs.position(game.view()), np.arange(1))
                if len(chosen := np.flatnonzero(decision.alike >> action.code & 1)):
                    yield decision.states, decision.alike != 0, decision.moves, chosen
