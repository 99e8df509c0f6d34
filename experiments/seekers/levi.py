"""Is Levi really harder to collect, and how often does it decide the game?

`reachable` is the share of deals in which a tribe's set can be taken at once. `first_set` is the
share of games of `memory` seekers in which it is the first set taken: later sets would flatter
the others, because Levi's ends the game. `last_set` is the share that it ends.
"""

from collections import Counter

import pandas as pd

from experiments.common import arguments, save
from ofakind import ThreeByThree
from ofakind.games.three_by_three import PLAYERS, TRIBES, simulate, tribe


def tribes(players, games, deals):
    batch = simulate(games, players)
    first, last = (batch[key].value_counts(normalize=True) for key in ("first_set", "last_set"))
    reachable = Counter(
        card for seed in range(deals) for card in ThreeByThree(players, seed).reachable_sets()
    )
    for card in TRIBES:
        yield {
            "players": players,
            "tribe": card,
            "name": tribe(card).name,
            "reachable": reachable[card] / deals,
            "first_set": first.get(card, 0),
            "last_set": last.get(card, 0),
        }


if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    games, deals = (2_000, 200) if args.quick else (500_000, 50_000)
    rows = [row for players in PLAYERS for row in tribes(players, games, deals)]
    save(pd.DataFrame(rows), "levi", args)
