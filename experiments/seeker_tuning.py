"""Which values of their constants make `belief` and `search` choose the best reveals?

Whole games are too noisy to tell a point from nothing. So each reveal open to `belief`, in games
against `memory`, is played out on the kernel, and a variant is credited with the win rate of the
reveal that it picks, less that of the default `belief`. `gain` is the sum over a game. Playouts
only model the real players, so this ranks variants, and seeker_strength.py measures the bots.
"""

from unittest.mock import patch

import numpy as np
import pandas as pd
from common import arguments, save

from ofakind import ThreeByThree
from ofakind.bots.seekers import BeliefSeeker, MemorySeeker, SearchSeeker, outlook, play, search
from ofakind.games.three_by_three.kernel.planning import wins_after_reveal

PLAYOUTS = 1500
VARIANTS = [  # a seeker, and the constant that differs
    (BeliefSeeker, outlook, "LEVI_BONUS", 1.0),
    (BeliefSeeker, outlook, "LEVI_BONUS", 3.0),
    (BeliefSeeker, outlook, "ASK_BONUS", 0.0),
    (BeliefSeeker, outlook, "ASK_BONUS", 0.05),
    (SearchSeeker, search, "HEAD_START", search.HEAD_START),
    (SearchSeeker, search, "HEAD_START", 50),
    (SearchSeeker, search, "LONG_SHOT", 0.02),
]


class Assessor(BeliefSeeker):
    """Plays as `belief` does, and adds up what each variant would have gained."""

    def reset(self):
        super().reset()
        self.gains = np.zeros(len(VARIANTS))

    def reveal(self, view):
        usual, ahead = super().reveal(view), self.outlook(view)
        if view.shown and max(ahead.chances.values()) > 0.999:
            return usual
        choices = [self.choice(view, *variant) for variant in VARIANTS]
        tables, plan = self.sample(view, PLAYOUTS), ahead.plan(search.LONG_SHOT)
        wins = {r: wins_after_reveal(tables, 0, PLAYOUTS, r.code, plan) for r in {usual, *choices}}
        self.gains += [(wins[choice] - wins[usual]) / PLAYOUTS for choice in choices]
        return usual

    def choice(self, view, kind, module, constant, value):
        seeker = kind()
        seeker.start(self.seat, self.players, self.rng.getrandbits(64))
        seeker.beliefs = self.beliefs
        with patch.object(module, constant, value):
            return seeker.reveal(view)


def gains(players, games):
    found = []
    for seed in range(games):
        seekers = [Assessor() if s == seed % players else MemorySeeker() for s in range(players)]
        play(ThreeByThree(players, -1 - seed), seekers, seed)
        found.append(seekers[seed % players].gains)
    margins = 1.96 * np.std(found, axis=0) / np.sqrt(games)
    for (kind, _, *setting), gain, margin in zip(VARIANTS, np.mean(found, 0), margins, strict=True):
        yield players, kind.name, *setting, games, gain, margin


if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    rows = list(gains(4, 1 if args.quick else 80))
    columns = ["players", "bot", "constant", "value", "games", "gain", "margin"]
    save(pd.DataFrame(rows, columns=columns), "seeker_tuning", args)
