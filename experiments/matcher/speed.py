"""How long does a new round take, and how does one prompt's cost grow with its answers?"""

import random
import time
from itertools import islice

import numpy as np
import pandas as pd

from experiments.common import arguments, save
from ofakind import Matcher
from ofakind.games.three_of_a_kind import compare_round
from ofakind.language.vocabulary import vocabulary
from ofakind.matcher.labelled import shipped_pairs
from ofakind.resources import resource

ROUNDS = 20
SIZES = (200, 2_000)


def rounds(*sheet):
    """Each round's category, adjectives and cards."""
    for _, rows in pd.read_csv(resource("data", *sheet), keep_default_na=False).groupby("round"):
        cards = [list(card.answer) for _, card in rows.groupby("player", sort=False)]
        yield rows.category.iloc[0], list(rows.adjective.unique()), cards


def tables_of_eight():
    """The labelled rounds of six, with two more players who write members of the category."""
    for category, adjectives, cards in rounds("rounds", "labelled.csv"):
        members = [names[0] for names in vocabulary()[category]]
        yield category, adjectives, cards + [random.Random(n).sample(members, 3) for n in range(2)]


SETS = {
    "8 players": tables_of_eight,
    "7 players, messy": lambda: rounds("games", "test", "nights", "college-dorm.csv"),
    "30 players, messy": lambda: rounds("games", "test", "classes.csv"),
}


def loaded(kind):
    """A matcher with no cache, which has met enough clues to need all its models."""
    matcher = Matcher(kind, cache=False)
    matcher.judge_many([p.question for p in shipped_pairs("test") if p.kind == "description"][:20])
    return matcher


def round_times(matcher, played_rounds):
    """The seconds of each round."""
    times = []
    for played in played_rounds:
        start = time.perf_counter()
        compare_round(*played, matcher)
        times.append(time.perf_counter() - start)
    return times


def growth(matcher, sizes):
    """The processor seconds to group each number of distinct answers, none of them seen before."""
    texts = sorted({text for pair in shipped_pairs("train") for text in (pair.a, pair.b)})
    random.Random(0).shuffle(texts)
    unseen = iter(texts)
    for size in sizes:
        start = time.process_time()
        matcher.group(list(islice(unseen, size)), "Things")
        yield size, time.process_time() - start


def main():
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=("round", "growth"))
    parser.add_argument("--grow", default="full", help="the matcher whose growth is measured")
    args = parser.parse_args()
    matchers = {kind: loaded(kind) for kind in ("full", "light", "lexical")}
    if args.only != "growth":
        rows = [
            (name, kind, np.median(times), max(times))
            for name, made in SETS.items()
            for kind, matcher in matchers.items()
            for times in [round_times(matcher, islice(made(), 1 if args.quick else ROUNDS))]
        ]
        columns = ["round", "matcher", "median_seconds", "longest_seconds"]
        save(pd.DataFrame(rows, columns=columns), "matcher_round", args)
    if args.only != "round":
        found = growth(matchers[args.grow], (20, 200) if args.quick else SIZES)
        table = pd.DataFrame(found, columns=["answers", "seconds"]).assign(matcher=args.grow)
        save(table.assign(times_the_first=table.seconds / table.seconds[0]), "matcher_growth", args)


if __name__ == "__main__":
    main()
