"""When does it pay to hide what you know?

A `belief` seeker plays a table of `memory` seekers. Once its first card is out, it ends the turn
on a card that everyone knows if its chance of a set is under `hide`.
"""

import pandas as pd
from common import save
from duels import duel, duel_arguments

GAMES = 2400

if __name__ == "__main__":
    args = duel_arguments(__doc__)
    rows = [
        {"hide": hide} | duel(f"belief[deals=300,hide={hide}]", "memory", players, GAMES, args)
        for players in ([2] if args.quick else [2, 3, 4])
        for hide in ([0.1] if args.quick else [0, 0.1, 0.3])
    ]
    save(pd.DataFrame(rows), "hiding", args)
