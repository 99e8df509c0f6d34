"""How long do four-player games of `embedding` and `crowd` take, with an empty and a warm cache?"""

import os
import subprocess
import sys
import tempfile
import time

import numpy as np
import pandas as pd

from experiments.common import RESULTS, arguments, save
from ofakind import load_results
from ofakind.matcher.cascade import IN_DOUBT

JOBS = 2


def timed_run(matcher, games, cache, out):
    """The seconds from start to exit, the different pairs judged, and those left in doubt."""
    command = [sys.executable, "-m", "ofakind", "tournament", "three-of-a-kind", "--out", out]
    command += ["--bots", "embedding,crowd", "--players", "4", "--matcher", matcher]
    command += ["--games", str(games), "--jobs", str(JOBS)]
    start = time.perf_counter()
    subprocess.run(command, env=os.environ | {"OFAKIND_CACHE": cache}, check=True)
    seconds = time.perf_counter() - start
    if (results := load_results(out)).standings.faults:
        raise RuntimeError("a game ended in a fault")
    verdicts = results.verdicts
    ordered = np.sort(verdicts[["a", "b"]].to_numpy(), axis=1)
    pairs = verdicts.assign(a=ordered[:, 0], b=ordered[:, 1]).drop_duplicates(
        ["category", "a", "b"]
    )
    return seconds, len(pairs), pairs.probability.between(*IN_DOUBT, "neither").sum()


def main():
    parser = arguments(__doc__)
    parser.add_argument("--matcher", default="full", help="whose rows to measure and replace")
    parser.add_argument("--games", type=int, default=1000)
    args = parser.parse_args()
    matcher, games = ("lexical", 8) if args.quick else (args.matcher, args.games)
    with tempfile.TemporaryDirectory() as folder:
        states = ("empty",) if matcher == "lexical" else ("empty", "warm")
        rows = [
            (matcher, state, games, *timed_run(matcher, games, folder, f"{folder}/{state}"))
            for state in states
        ]
    table = pd.DataFrame(
        rows, columns=["matcher", "cache", "games", "seconds", "pairs", "in_doubt"]
    )
    if (saved := RESULTS / "writer_speed.csv").exists():
        table = pd.concat([pd.read_csv(saved).query("matcher != @matcher"), table])
    save(table, "writer_speed", args)


if __name__ == "__main__":
    main()
