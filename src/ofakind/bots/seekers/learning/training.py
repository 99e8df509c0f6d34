"""The training loop, for `expert` and for a best response."""

from collections.abc import Callable, Iterator

import numpy as np

from ofakind.bots.seekers.learning.experience import play_games
from ofakind.bots.seekers.learning.ppo import Learner
from ofakind.bots.seekers.network import Weights
from ofakind.bots.seekers.tables import Tables

TABLES = 1024  # games between updates

Seating = Callable[[Tables, np.random.Generator], None]


def train(
    weights: Weights,
    seating: Seating,
    games: int,
    rng: np.random.Generator,
    *,
    rate: float,
    entropy: float,
    frozen: Weights | None = None,
) -> Iterator[Weights]:
    """The weights after each `TABLES` games. The rate and the entropy bonus fall to nothing."""
    learner, tables = Learner(weights, rng), Tables.empty(TABLES, rng)
    for played in range(0, games, TABLES):
        seating(tables, rng)
        left = 1 - played / games
        experience = play_games(tables, learner.weights, rng, frozen)
        learner.improve(experience, rate * left, entropy * left)
        yield learner.weights
