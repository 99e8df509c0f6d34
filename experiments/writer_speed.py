"""How long do four-player games of `embedding` and `crowd` take, with an empty and a warm cache?"""

import json
import os
import subprocess
import sys
import tempfile
import time

import pandas as pd
from common import RESULTS, arguments, save

JOBS = 2


def timed_run(matcher, games, cache):
    """The seconds that the command takes from start to exit."""
    command = [sys.executable, "-m", "ofakind", "tournament", "three-of-a-kind", "--json"]
    command += ["--bots", "embedding,crowd", "--players", "4", "--matcher", matcher]
    command += ["--games", str(games), "--jobs", str(JOBS)]
    start = time.perf_counter()
    done = subprocess.run(
        command, env=os.environ | {"OFAKIND_CACHE": cache}, stdout=subprocess.PIPE, check=True
    )
    seconds = time.perf_counter() - start
    if json.loads(done.stdout)["faults"]:
        raise RuntimeError("a game ended in a fault")
    return seconds


def main():
    parser = arguments(__doc__)
    parser.add_argument("--matcher", default="full", help="whose rows to measure and replace")
    parser.add_argument("--games", type=int, default=1000)
    args = parser.parse_args()
    matcher, games = ("lexical", 8) if args.quick else (args.matcher, args.games)
    with tempfile.TemporaryDirectory() as cache:
        states = ("empty",) if matcher == "lexical" else ("empty", "warm")
        rows = [(matcher, state, games, timed_run(matcher, games, cache)) for state in states]
    table = pd.DataFrame(rows, columns=["matcher", "cache", "games", "seconds"])
    if (saved := RESULTS / "writer_speed.csv").exists():
        table = pd.concat([pd.read_csv(saved).query("matcher != @matcher"), table])
    save(table, "writer_speed", args)


if __name__ == "__main__":
    main()
