"""How well does each pair of writers do in the 2-player challenge?"""

from itertools import combinations_with_replacement

import pandas as pd

from experiments.common import arguments, save
from experiments.writers.games import mean, play
from ofakind import Matcher
from ofakind.bots.registry import find_bot
from ofakind.games.three_of_a_kind import challenge_rating

BOTS = ("focal", "embedding", "crowd", "random")


def main():
    parser = arguments(__doc__)
    parser.add_argument("--games", type=int, default=60, help="for each pair")
    parser.add_argument("--matcher", default="lexical")
    args = parser.parse_args()
    games, referee, rows = 4 if args.quick else args.games, Matcher(args.matcher), []
    for a, b in combinations_with_replacement(BOTS, 2):
        pair = [find_bot(name, "three-of-a-kind") for name in (a, b)]
        score = mean("mean_score", [play(pair, n, referee)[0].scores[0] for n in range(games)])
        figures = {"games": games, **score, "band": challenge_rating(score["mean_score"])}
        both_ways = dict.fromkeys([(a, b), (b, a)])
        rows += [{"bot": bot, "partner": partner, **figures} for bot, partner in both_ways]
    save(pd.DataFrame(rows), "writer_cross_play", args)


if __name__ == "__main__":
    main()
