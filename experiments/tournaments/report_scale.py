"""What does the report of a long run of 3 of a Kind cost in size, time and memory?

Playing 100,000 games takes over an hour, so a short run is played and its deals are stored again
and again. Each copy's categories get a number. That makes its close calls new to the report, as a
longer run's would be at worst.
"""

import gzip
import os
import subprocess
import sys
import tempfile
from itertools import count, islice
from pathlib import Path

import pandas as pd

from experiments.common import arguments, save
from ofakind import Tournament
from ofakind.tournament.storage import index, store

MEGABYTE = 2**20
CATEGORY = b'"category": "'


def copies(run):
    """The run's deals without end."""
    packed = (run.folder / index.RECORDS).read_bytes()
    deals = [
        (deal, gzip.decompress(packed[deal["offset"] :][: deal["size"]]))
        for deal in index.read_index(run.folder)
    ]
    for copy in count(1):
        for deal, records in deals:
            renamed = records.replace(CATEGORY, b"%b%d " % (CATEGORY, copy))
            yield index.Played(deal["line_up"], deal["games"], gzip.compress(renamed, 1))


def report_cost(run, games):
    with tempfile.TemporaryDirectory() as folder:
        with store.open_run(Path(folder), run.settings) as writer:
            for deal in islice(copies(run), games // run.players):
                writer.append([deal])
        command = [sys.executable, "-m", "ofakind", "report", folder]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, used = os.wait4(process.pid, 0)
        if status:
            raise SystemExit("the command failed")
        return {
            "games": games,
            "close_calls": len(run.close_calls) * games // len(run),
            "report_mb": Path(folder, "report.html").stat().st_size / MEGABYTE,
            "processor_seconds": used.ru_utime + used.ru_stime,
            "peak_mb": used.ru_maxrss * 1024 / MEGABYTE,  # Linux gives kilobytes
        }


if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    sizes = (8, 80) if args.quick else (200, 10_000, 100_000)
    short = Tournament("three-of-a-kind", "crowd,random", games=sizes[0], matcher="lexical")
    run = short.run(jobs=1)
    save(pd.DataFrame([report_cost(run, games) for games in sizes]), "report_scale", args)
