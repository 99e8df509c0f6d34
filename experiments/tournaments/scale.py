"""What does the tournament runner cost in time and memory, and what does a second job gain?

Four `memory` seekers play Three-by-Three. A run is timed from the start of its command, and each
time is the better of two. Memory is each process's own peak, as Linux gives it. The times need two
free cores.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from experiments.common import arguments, save
from ofakind import ThreeByThree
from ofakind.bots.seekers import MemorySeeker, play
from ofakind.tournament.storage.index import INDEX

PLAYERS = 4
PLAYING = (
    "ofakind.Tournament('three-by-three', ['memory'], games={games}).run({folder!r}, jobs={jobs})"
)
STANDINGS = "ofakind.load_results({folder!r}).standings"


def bare_loop(games):
    """The seconds that the games take with none of a tournament's machinery."""
    start = time.time()
    for seed in range(games):
        play(ThreeByThree(PLAYERS, seed), [MemorySeeker() for _ in range(PLAYERS)], seed)
    return time.time() - start


def command(games, jobs):
    """The seconds until the command has stored its last game, and until it has ended."""
    words = f"-m ofakind tournament three-by-three --bots memory --games {games} --jobs {jobs}"
    with tempfile.TemporaryDirectory() as folder:
        start = time.time()
        subprocess.run(
            [sys.executable, *words.split(), "--out", folder], check=True, capture_output=True
        )
        return Path(folder, INDEX).stat().st_mtime - start, time.time() - start


def speed(games, repeats):
    laps = [(bare_loop(games), *command(games, 1), *command(games, 2)) for _ in range(repeats)]
    bare, *times = np.min(laps, axis=0)
    for until, one, two in zip(("stored", "standings"), times[:2], times[2:], strict=True):
        measure = f"seconds for {games:,} games, until {until}"
        yield f"{measure}: a bare loop, then one job", bare, one, one / bare
        yield f"{measure}: one job, then two", one, two, one / two


def overhead(games):
    """Processor time, which a busy machine changes for both alike when they run side by side."""
    with tempfile.TemporaryDirectory() as folder:
        script = "import ofakind; " + PLAYING.format(games=games, folder=folder, jobs=1)
        before = os.times()
        with subprocess.Popen([sys.executable, "-c", script]) as process:
            bare_loop(games)
        used = np.subtract(os.times(), before)
    if process.returncode:
        raise SystemExit("the command failed")
    bare, run = used[:2].sum(), used[2:4].sum()
    measure = f"processor seconds for {games:,} games: a bare loop, then a run"
    yield measure, bare, run, run / bare


def peak(status):
    """The megabytes in a process's /proc status; one that has ended shows none."""
    return max(map(int, re.findall(r"VmHWM:\s*(\d+)", status)), default=0) / 1024


def peaks(code):
    """The most memory that a new process held for this code, and that any of its workers held."""
    script = f"import ofakind; {code}; print(open('/proc/self/status').read())"
    process, worker = psutil.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE), 0
    while process.poll() is None:
        time.sleep(0.25)
        with suppress(psutil.NoSuchProcess, OSError):
            for child in process.children():
                worker = max(worker, peak(Path(f"/proc/{child.pid}/status").read_text()))
    if process.returncode:
        raise SystemExit("the command failed")
    return peak(process.stdout.read().decode()), worker


def footprint(games):
    with tempfile.TemporaryDirectory() as folder:
        runner, worker = peaks(PLAYING.format(games=games, folder=folder, jobs=2))
        standings, _ = peaks(STANDINGS.format(folder=folder))
        stored = sum(file.stat().st_size for file in Path(folder).iterdir()) / 2**20
    return {"the runner": runner, "a worker": worker, "the standings": standings, "disk": stored}


def memory(few, many):
    small, large = footprint(few), footprint(many)
    for name, first in small.items():
        measure = f"MB for {name}: {few:,} games, then {many:,}"
        yield measure, first, large[name], large[name] / first


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument(
        "--only", choices=("speed", "overhead", "memory"), help="make just this table"
    )
    args = parser.parse_args()
    parts = {
        "speed": speed(100, 1) if args.quick else speed(10_000, 2),
        "overhead": overhead(100 if args.quick else 10_000),
        "memory": memory(400, 1000) if args.quick else memory(10_000, 100_000),
    }
    for name in [args.only] if args.only else parts:
        table = pd.DataFrame(parts[name], columns=["measure", "first", "second", "ratio"])
        save(table, f"tournament_{name}", args)
