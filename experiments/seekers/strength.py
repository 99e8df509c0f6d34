"""How much are inference, search and learning worth in Three-by-Three?

A decision's CPU time is measured apart, on a few games in this process.
"""

import time

import pandas as pd

from experiments.common import save
from experiments.seekers.duels import duel, duel_arguments
from ofakind import ThreeByThree
from ofakind.bots.registry import make_bot
from ofakind.bots.seekers import Seeker, play

DUELS = [  # the challenger, its rivals, players and games
    ("expert", "belief[hide=0.1]", 2, 3400),
    ("expert", "memory", 2, 2400),
    ("expert", "belief", 4, 2400),
    ("expert", "search", 2, 3400),
    ("search", "memory", 2, 800),
    ("search", "belief[hide=0.1]", 2, 2400),
    ("search", "belief", 4, 1360),
    ("belief", "memory", 4, 2400),
]


def milliseconds(challenger, rival, players, games):
    """The challenger's mean CPU time for a decision, with the events that it observes."""
    bot, *rivals = (make_bot(name, Seeker.game) for name in [challenger] + [rival] * (players - 1))
    spent = {"act": [], "observe": []}

    def timed(name, method):
        def call(given):
            start = time.process_time()
            result = method(given)
            spent[name].append(time.process_time() - start)
            return result

        return call

    bot.prepare()
    for name in spent:
        setattr(bot, name, timed(name, getattr(bot, name)))
    for seed in range(games):
        play(ThreeByThree(players, seed), [bot, *rivals], seed)
    return 1000 * sum(map(sum, spent.values())) / len(spent["act"])


if __name__ == "__main__":
    args = duel_arguments(__doc__)
    rows = [
        {"bot": challenger, "rivals": rival}
        | duel(challenger, rival, players, games, args)
        | {"ms_a_decision": milliseconds(challenger, rival, players, 1 if args.quick else 10)}
        for challenger, rival, players, games in DUELS
    ]
    save(pd.DataFrame(rows), "seeker_strength", args)
