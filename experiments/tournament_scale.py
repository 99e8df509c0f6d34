"""What does the tournament runner cost in time and memory, and what does a second job gain?

Four `memory` seekers play Three-by-Three. Times are wall-clock, the best of three, and include
starting the workers. Memory is the peak of a new process with its workers. Needs a quiet machine.
"""

import os
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from common import arguments, save

from ofakind import ThreeByThree, Tournament
from ofakind.bots.seekers import MemorySeeker, play

PLAYERS = 4
PLAYING = """import sys, ofakind
tournament = ofakind.Tournament("three-by-three", ["memory"], games=int(sys.argv[2]))
tournament.run(sys.argv[1], jobs=2, progress=False)"""
STANDINGS = "import sys, ofakind; ofakind.load_results(sys.argv[1]).standings"


def bare_loop(games):
    for seed in range(games):
        play(ThreeByThree(PLAYERS, seed), [MemorySeeker() for _ in range(PLAYERS)], seed)


def runner(games, jobs):
    Tournament("three-by-three", ["memory"], games=games).run(jobs=jobs, progress=False)


def seconds(function, *args):
    """The wall-clock time, and the processor time of this process and its workers."""
    start, used = time.perf_counter(), sum(os.times()[:4])
    function(*args)
    return time.perf_counter() - start, sum(os.times()[:4]) - used


def peak_megabytes(*words):
    """The most memory that a Python command and its workers held at once."""
    process, peak = psutil.Popen([sys.executable, "-c", *map(str, words)]), 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children()]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.02)
    if process.returncode:
        raise SystemExit("the command failed")
    return peak / 2**20


def speed(games, repeats):
    laps = [
        (seconds(bare_loop, games), seconds(runner, games, 1), seconds(runner, games, 2))
        for _ in range(repeats)
    ]
    (bare, bare_cpu), (one, one_cpu), (two, _) = np.min(laps, axis=0)
    yield "seconds: a bare loop, then one job", bare, one, one / bare, "under 1.25"
    yield "processor seconds of the same", bare_cpu, one_cpu, one_cpu / bare_cpu, "under 1.25"
    yield "seconds: one job, then two", one, two, one / two, "over 1.7"


def memory(few, many):
    with tempfile.TemporaryDirectory() as folder:
        for name, script in {"playing": PLAYING, "standings": STANDINGS}.items():
            small, large = (peak_megabytes(script, Path(folder, str(n)), n) for n in (few, many))
            measure = f"MB for {name}: {few:,} games, then {many:,}"
            yield measure, small, large, large / small, "under 1.2"


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=("speed", "memory"), help="make just this table")
    args = parser.parse_args()
    parts = {
        "speed": speed(100, 1) if args.quick else speed(10_000, 3),
        "memory": memory(100, 1000) if args.quick else memory(10_000, 100_000),
    }
    for name in [args.only] if args.only else parts:
        table = pd.DataFrame(parts[name], columns=["measure", "first", "second", "ratio", "target"])
        save(table, f"tournament_{name}", args)
