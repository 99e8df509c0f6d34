"""Which seat is best at each table size, when all play as `memory` does?"""

import pandas as pd

from experiments.common import arguments, save
from experiments.seekers.duels import margin
from ofakind.games.three_by_three import PLAYERS, simulate

if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    games, rows = 2_000 if args.quick else 1_000_000, []
    for players in PLAYERS:
        wins = simulate(games, players).winner.value_counts().sort_index()
        for seat, rate in (wins / games).items():
            rows.append((players, seat, games, rate, margin(rate, games), rate - 1 / players))
    columns = ["players", "seat", "games", "win_rate", "margin", "advantage"]
    save(pd.DataFrame(rows, columns=columns), "seat_advantage", args)
