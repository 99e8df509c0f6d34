"""How long is a game of `memory` seekers, with the vote and with a referee?"""

import pandas as pd

from experiments.common import arguments, save
from ofakind.games.three_by_three import PLAYERS, simulate


def length(games, players, referee):
    batch = simulate(games, players, referee=referee)
    return {
        "players": players,
        "referee": referee,
        "games": games,
        "unfinished": batch.winner.isna().sum(),
        "mean_turns": batch.turns.mean(),
        **{f"p{share}": batch.turns.quantile(share / 100) for share in (5, 50, 95)},
        "longest": batch.turns.max(),
        "mean_sets": batch.sets.mean(),
        "cards_added": (batch.matrix > 9).mean(),
    }


if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    games = 2_000 if args.quick else 200_000
    rows = [length(games, players, referee) for referee in (False, True) for players in PLAYERS]
    save(pd.DataFrame(rows), "game_length", args)
