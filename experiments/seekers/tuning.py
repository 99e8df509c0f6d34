"""Which values of their constants make `belief` and `search` choose the best reveals?

Whole games are too noisy to tell a point from nothing. So in games of four `belief` seekers, the
reveal that each variant would pick for one seat is played out to the end on the kernel, and the
variant is credited with its win rate, less that of the default `belief`'s pick. `gain` is the sum
over a game, and leaves out votes. Playouts only model the real players, so this ranks variants,
and seeker_strength.py measures the bots. No tournament plays these deals.
"""

from unittest.mock import patch

import numpy as np
import pandas as pd

from experiments.common import arguments, save
from ofakind import ThreeByThree
from ofakind.bots.seekers import BeliefSeeker, SearchSeeker, odds, play, search
from ofakind.bots.seekers.compiled.planning import TO_THE_END, wins_after_reveals
from ofakind.bots.seekers.compiled.positions import positions_of

PLAYERS, PLAYOUTS = 4, 6000
VARIANTS = [  # a seeker, and the constant that differs
    (BeliefSeeker, odds, "LEVI_BONUS", 1.0),
    (BeliefSeeker, odds, "LEVI_BONUS", 3.0),
    (BeliefSeeker, odds, "ASK_BONUS", 0.0),
    (BeliefSeeker, odds, "ASK_BONUS", 0.05),
    (SearchSeeker, search, "HORIZON", 4),
    (SearchSeeker, search, "HORIZON", 8),
    (SearchSeeker, search, "HEAD_START", 0),
    (SearchSeeker, search, "HEAD_START", 600),
]


class Assessor(BeliefSeeker):
    """Plays as `belief` does, and adds up what each variant would have gained."""

    def reset(self):
        super().reset()
        self.gains = np.zeros(len(VARIANTS))

    def reveal(self, view):
        usual, ahead = super().reveal(view), self.odds(view)
        if max(ahead.chances.values()) > 0.999:
            return usual
        choices = [self.choice(view, *variant).code for variant in VARIANTS]
        codes, rows = np.unique([usual.code, *choices], return_inverse=True)
        tables = self.sample(view, PLAYOUTS)
        wins = wins_after_reveals(
            tables, positions_of(tables), (0, PLAYOUTS), codes, ahead.plan(), TO_THE_END
        )
        self.gains += (wins[rows[1:]] - wins[rows[0]]) / PLAYOUTS
        return usual

    def choice(self, view, kind, module, constant, value):
        seeker = kind()
        seeker.start(self.seat, self.players, self.rng.getrandbits(64))
        seeker.beliefs = self.beliefs
        with patch.object(module, constant, value):
            return seeker.reveal(view)


def gains(games):
    found = []
    for seed in range(games):
        seekers = [Assessor() if s == seed % PLAYERS else BeliefSeeker() for s in range(PLAYERS)]
        play(ThreeByThree(PLAYERS, -1 - seed), seekers, seed)
        found.append(seekers[seed % PLAYERS].gains)
    margins = 1.96 * np.std(found, axis=0) / np.sqrt(games)
    for (kind, _, *setting), gain, margin in zip(VARIANTS, np.mean(found, 0), margins, strict=True):
        yield PLAYERS, kind.name, *setting, games, gain, margin


if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    search.HORIZON = 4  # HEAD_START is tried at the cheaper horizon
    rows = list(gains(1 if args.quick else 80))
    columns = ["players", "bot", "constant", "value", "games", "gain", "margin"]
    save(pd.DataFrame(rows, columns=columns), "seeker_tuning", args)
