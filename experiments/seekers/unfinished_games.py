"""Do games among `memory`, `belief`, `search` and `expert` stall?

Each game draws its seats from one, two or three of them. Budgets are small to afford enough games:
a stall comes from the votes and from hiding, which small budgets keep. `longest` shows how far the
games stay from the limit of 1,000 turns.
"""

import random
from itertools import combinations

import pandas as pd

from experiments.common import arguments, save
from ofakind import ThreeByThree
from ofakind.bots.seekers import BeliefSeeker, ExpertSeeker, MemorySeeker, SearchSeeker, play
from ofakind.games.three_by_three import PLAYERS

KINDS = [
    MemorySeeker,
    ExpertSeeker,
    lambda: BeliefSeeker(deals=50),
    lambda: SearchSeeker(200, deals=50),
]
MIXES = [mix for size in (1, 2, 3) for mix in combinations(KINDS, size)]


def stalls(players, games):
    rng, turns, unfinished = random.Random(players), [], 0
    for seed in range(games):
        seekers = [kind() for kind in rng.choices(rng.choice(MIXES), k=players)]
        game = play(ThreeByThree(players, seed), seekers, seed)
        turns.append(game.turn)
        unfinished += not game.winners
    return players, games, unfinished, sum(turns) / games, max(turns)


if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    rows = [stalls(players, 3 if args.quick else 300) for players in PLAYERS]
    columns = ["players", "games", "unfinished", "mean_turns", "longest"]
    save(pd.DataFrame(rows, columns=columns), "unfinished_games", args)
