"""Which values of its constants make `belief` choose the best reveals?

Whole games are too noisy to tell a point from nothing. So in games of four `belief` seekers, the
reveal that each variant would pick for one seat is played out by `memory` seekers on the kernel,
and the variant is credited with its win rate, less that of the default's pick. `gain` is the sum
over a game. Playouts only model the real players, so this ranks variants, and strength.py measures
the bots. No tournament plays these deals.
"""

from unittest.mock import patch

import numpy as np
import pandas as pd

from experiments.common import arguments, save
from ofakind import ThreeByThree
from ofakind.bots.seekers import BeliefSeeker, odds, play
from ofakind.bots.seekers.compiled.batch import lead_in_playouts

PLAYERS, PLAYOUTS = 4, 6000
VARIANTS = [("LEVI_BONUS", 1.0), ("LEVI_BONUS", 3.0), ("ASK_BONUS", 0.0), ("ASK_BONUS", 0.05)]


class Assessor(BeliefSeeker):
    """Plays as `belief` does, and adds up what each variant would have gained."""

    def reset(self):
        super().reset()
        self.gains = np.zeros(len(VARIANTS))

    def reveal(self, view):
        usual, ahead = super().reveal(view), self.odds(view)
        for index, (constant, value) in enumerate(VARIANTS if any(ahead.chances.values()) else ()):
            with patch.object(odds, constant, value):
                worth = odds.RevealOdds(view, ahead.tables).worth
            if (choice := max(worth, key=worth.get)) != usual:
                tables = self.sample(view, PLAYOUTS)
                lead = lead_in_playouts(tables, choice.code, usual.code, PLAYOUTS, PLAYOUTS)
                self.gains[index] += lead / PLAYOUTS
        return usual


def gains(games):
    found = []
    for seed in range(games):
        seekers = [Assessor() if s == seed % PLAYERS else BeliefSeeker() for s in range(PLAYERS)]
        play(ThreeByThree(PLAYERS, -1 - seed), seekers, seed)
        found.append(seekers[seed % PLAYERS].gains)
    margins = 1.96 * np.std(found, axis=0) / np.sqrt(games)
    for setting, gain, margin in zip(VARIANTS, np.mean(found, 0), margins, strict=True):
        yield PLAYERS, "belief", *setting, games, gain, margin


if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    rows = list(gains(1 if args.quick else 40))
    columns = ["players", "bot", "constant", "value", "games", "gain", "margin"]
    save(pd.DataFrame(rows, columns=columns), "seeker_tuning", args)
