"""How much are inference and search worth in Three-by-Three?

Each row has enough deals for an interval of two points either way or less. A decision's CPU time
is measured apart, on a few games in this process.
"""

import time

import pandas as pd

from experiments.common import save
from experiments.seekers.duels import duel, duel_arguments
from ofakind import ThreeByThree
from ofakind.bots.seekers import BeliefSeeker, MemorySeeker, SearchSeeker, play

DUELS = [
    (BeliefSeeker, MemorySeeker, 4, 2400),
    (SearchSeeker, MemorySeeker, 2, 2700),
    (SearchSeeker, BeliefSeeker, 4, 3200),
]


def milliseconds(challenger, rival, players, games):
    """The challenger's mean CPU time for a decision."""
    spent = []

    class Timed(challenger):
        def act(self, view):
            start = time.process_time()
            action = super().act(view)
            spent.append(time.process_time() - start)
            return action

    challenger().prepare()
    for seed in range(games):
        play(ThreeByThree(players, seed), [Timed(), *(rival() for _ in range(players - 1))], seed)
    return 1000 * sum(spent) / len(spent)


if __name__ == "__main__":
    args = duel_arguments(__doc__)
    rows = [
        {"bot": challenger.name, "rivals": rival.name}
        | duel(challenger.name, rival.name, players, games, args)
        | {"ms_a_decision": milliseconds(challenger, rival, players, 1 if args.quick else 20)}
        for challenger, rival, players, games in DUELS
    ]
    save(pd.DataFrame(rows), "seeker_strength", args)
