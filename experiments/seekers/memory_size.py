"""What is memory worth? One forgetful seeker plays a table of perfect memories."""

import pandas as pd

from experiments.common import save
from experiments.seekers.duels import duel, duel_arguments

GAMES = 2400

if __name__ == "__main__":
    args = duel_arguments(__doc__)
    capacities = [4] if args.quick else [0, 2, 4, 6, 8, 10, 12, 16, 24]
    presets = ["child"] if args.quick else ["child", "casual", "sharp"]
    for name, key, values in [
        ("size", "capacity", capacities),
        ("size_presets", "preset", presets),
    ]:
        rows = [
            {key: value} | duel(f"forgetful[{key}={value}]", "memory", players, GAMES, args)
            for players in (2, 4)
            for value in values
        ]
        save(pd.DataFrame(rows), f"memory_{name}", args)
