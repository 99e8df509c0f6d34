"""Handing out batches of deals, and taking them back in order."""

import math
import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from typing import Any, NamedTuple

from ofakind.tournament.play import Batch
from ofakind.tournament.schedule import LineUp
from ofakind.tournament.store import Played
from ofakind.tournament.supervisor import Crew

BATCH_SECONDS = 0.25  # long enough to hide the cost of sending a batch, short enough to lose
AHEAD = 2  # batches under way for each worker, so that none waits for its next
BACKLOG = 64  # batches for each worker that may wait behind a slow one
MAX_DEFAULT_JOBS = 8  # each worker loads its own models


class Pool(NamedTuple):
    """Somewhere to play: `submit` returns a future of `Crew.play`, and `size` counts workers."""

    submit: Callable[[Batch], Any]
    size: Callable[[], int]


def play_deals(
    pool: Pool, deals: Iterator[tuple[int, LineUp]], count: int
) -> Iterator[list[Played]]:
    """The next `count` deals, played, in their order whichever finishes first."""
    pending: deque[Any] = deque()
    changed = threading.Event()
    size = 1
    while count or pending:
        workers = pool.size()
        under_way = sum(not future.done() for future in pending)
        while count and under_way < AHEAD * workers and len(pending) < BACKLOG * workers:
            batch = list(islice(deals, min(size, math.ceil(count / (AHEAD * workers)))))
            pending.append(pool.submit(batch))
            pending[-1].add_done_callback(lambda _: changed.set())
            count, under_way = count - len(batch), under_way + 1
        changed.wait(1.0)
        changed.clear()
        while pending and pending[0].done():
            played, seconds = pending.popleft().result()
            size = max(1, min(2 * size, int(len(played) * BATCH_SECONDS / max(seconds, 1e-3))))
            yield played


@contextmanager
def local_pool(parcel: bytes, time_limit: float, jobs: int | None) -> Iterator[Pool]:
    """Processes on this machine; by default, one for each core."""
    jobs = jobs or min(_cores(), MAX_DEFAULT_JOBS)
    crew, threads = Crew(parcel, time_limit), ThreadPoolExecutor(jobs)
    try:
        yield Pool(lambda batch: threads.submit(crew.play, batch), lambda: jobs)
    finally:
        crew.close()
        threads.shutdown(cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
