"""Do games among `memory`, `belief` and `search` stall?

Every seat is drawn at random from the three, so tables of one kind occur too. Budgets are small
to afford enough games: a stall comes from the votes and from hiding, which small budgets keep.
`longest` shows how far the games stay from the limit of 1,000 turns.
"""

import random

import pandas as pd
from common import arguments, save

from ofakind import ThreeByThree
from ofakind.bots.seekers import BeliefSeeker, MemorySeeker, SearchSeeker, play
from ofakind.games.three_by_three import PLAYERS

KINDS = [MemorySeeker, lambda: BeliefSeeker(deals=50), lambda: SearchSeeker(100, deals=50)]


def stalls(players, games):
    rng, turns, unfinished = random.Random(players), [], 0
    for seed in range(games):
        game = play(
            ThreeByThree(players, seed), [rng.choice(KINDS)() for _ in range(players)], seed
        )
        turns.append(game.turn)
        unfinished += not game.winners
    return players, games, unfinished, sum(turns) / games, max(turns)


if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    rows = [stalls(players, 3 if args.quick else 400) for players in PLAYERS]
    columns = ["players", "games", "unfinished", "mean_turns", "longest"]
    save(pd.DataFrame(rows, columns=columns), "unfinished_games", args)
