"""How long does a new 8-player round take, and how does one prompt's cost grow with its answers?"""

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
SIZES = (500, 5_000)


def rounds():
    """The labelled rounds, with two more players who write members of the category."""
    labelled = pd.read_csv(resource("data", "rounds", "labelled.csv"), keep_default_na=False)
    for _, rows in labelled.groupby("round"):
        category = rows.category.iloc[0]
        members = [names[0] for names in vocabulary()[category]]
        cards = [list(card.answer) for _, card in rows.groupby("player", sort=False)]
        more = [random.Random(seat).sample(members, 3) for seat in range(2)]
        yield category, list(rows.adjective.unique()), cards + more


def loaded(kind):
    """A matcher with no cache, which has met enough clues to need all its models."""
    matcher = Matcher(kind, cache=False)
    matcher.judge_many([p.question for p in shipped_pairs("test") if p.kind == "description"][:20])
    return matcher


def round_times(matcher, count):
    """The seconds of each round."""
    times = []
    for played in islice(rounds(), count):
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
        times = {kind: round_times(m, 2 if args.quick else ROUNDS) for kind, m in matchers.items()}
        rows = [(kind, np.median(found), max(found)) for kind, found in times.items()]
        columns = ["matcher", "median_seconds", "longest_seconds"]
        save(pd.DataFrame(rows, columns=columns), "matcher_round", args)
    if args.only != "round":
        found = growth(matchers[args.grow], (20, 200) if args.quick else SIZES)
        table = pd.DataFrame(found, columns=["answers", "seconds"]).assign(matcher=args.grow)
        save(table.assign(times_the_first=table.seconds / table.seconds[0]), "matcher_growth", args)


if __name__ == "__main__":
    main()
