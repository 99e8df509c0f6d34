"""What does the tournament runner cost in time and memory, and what does a second job gain?

Four `memory` seekers play Three-by-Three. Times are wall-clock, the best of three, and include
starting the workers. Memory is the peak of a new process with its workers. Needs a quiet machine.
"""

import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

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
    start = time.perf_counter()
    function(*args)
    return time.perf_counter() - start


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
    bare, one, two = map(min, zip(*laps, strict=True))
    yield "seconds: a bare loop, then one job", bare, one, one / bare, "under 1.25"
    yield "seconds: one job, then two", one, two, one / two, "over 1.7"


def memory(few, many):
    with tempfile.TemporaryDirectory() as folder:
        for name, script in {"playing": PLAYING, "standings": STANDINGS}.items():
            small, large = (peak_megabytes(script, Path(folder, str(n)), n) for n in (few, many))
            measure = f"MB for {name}: {few:,} games, then {many:,}"
            yield measure, small, large, large / small, "under 1.2"


if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    rows = (
        [*speed(200, 1), *memory(1000, 2000)]
        if args.quick
        else [*speed(10_000, 3), *memory(10_000, 100_000)]
    )
    columns = ["measure", "first", "second", "ratio", "target"]
    save(pd.DataFrame(rows, columns=columns), "tournament_scale", args)
