"""The tables at which `expert` learns. It never meets `search`, nor `belief[hide=0.1]`."""

import numpy as np

from ofakind.bots.seekers.features import Player
from ofakind.bots.seekers.tables import Tables

SIZES = {2: 0.27, 3: 0.12, 4: 0.45, 5: 0.08, 6: 0.08}  # the share of the games
RIVALS = {  # player, hide and doubt
    (Player.AGENT, 0.0, 0.0): 0.14,
    (Player.MEMORY, 0.0, 0.0): 0.10,
    (Player.BELIEF, 0.0, 0.25): 0.52,
    (Player.BELIEF, 0.05, 0.25): 0.09,
    (Player.BELIEF, 0.15, 0.25): 0.07,
    (Player.BELIEF, 0.2, 0.1): 0.04,
    (Player.BELIEF, 0.3, 0.5): 0.04,
}
_MIXED = 0.15  # the chance that a seat draws a rival of its own, and not the table's
_REFEREED = 0.05


def seat_field(tables: Tables, rng: np.random.Generator) -> None:
    """Give each table a size and rivals, and one seat at least to the agent."""
    count, rivals = len(tables.games), np.array(list(RIVALS), tables.seats.dtype)
    players = rng.choice(list(SIZES), count, p=list(SIZES.values()))
    drawn = rng.choice(rivals, tables.seats.shape, p=list(RIVALS.values()))
    tables.games["players"], tables.games["referee"] = players, rng.random(count) < _REFEREED
    tables.seats[:] = np.where(rng.random(drawn.shape) < _MIXED, drawn, drawn[:, -1:])
    tables.seats["player"][np.arange(count), rng.integers(players)] = Player.AGENT
