"""When `Beliefs` gives a card a chance, is the card there that often?

The games are between `memory` seekers, at every table size. Their choices say a little about
their hands, which `Beliefs` does not read, so this is a harder test than blind play would be.
"""

import numpy as np
import pandas as pd

from experiments.common import arguments, save
from ofakind import ThreeByThree
from ofakind.bots.seekers import Beliefs, MemorySeeker, play
from ofakind.games.three_by_three import PLAYERS

BANDS = [0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 0.9999]


def forecasts(seed):
    """The chances that seat 0 gave at the start of its turns, and whether each came true."""
    players = PLAYERS[seed % len(PLAYERS)]
    game, beliefs, found = ThreeByThree(players, seed), Beliefs(players), []

    class Forecaster(MemorySeeker):
        def observe(self, event):
            super().observe(event)
            beliefs.observe(event)

        def reveal(self, view):
            if not view.shown:
                table = beliefs.probabilities(view, 2000, seed)
                cards = [card for row in (*game.hands, game.matrix) for card in row if card]
                truth = np.equal.outer(cards, table.columns.to_numpy())
                found.append(np.stack([table.to_numpy().ravel(), truth.ravel()], axis=1))
            return super().reveal(view)

    play(game, [Forecaster(), *(MemorySeeker() for _ in range(players - 1))], seed)
    return found


if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    found = [rows for seed in range(10 if args.quick else 500) for rows in forecasts(seed)]
    table = pd.DataFrame(np.concatenate(found), columns=["said", "happened"])
    bands = table.groupby(pd.cut(table.said, BANDS).rename("band"), observed=True)
    save(bands.mean().assign(forecasts=bands.size()).reset_index(), "belief_calibration", args)
