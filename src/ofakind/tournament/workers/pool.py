"""Handing out batches of deals, and taking them back in order."""

import math
import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from ofakind.tournament.schedule import LineUp
from ofakind.tournament.storage.store import Played
from ofakind.tournament.workers.dealer import Batch
from ofakind.tournament.workers.supervisor import Crew

BATCH_SECONDS = 0.25  # long enough to hide the cost of sending a batch, short enough to lose
AHEAD = 2  # batches under way for each worker, so that none waits for its next
BACKLOG = 64  # batches for each worker that may wait behind a slow one
MAX_DEFAULT_JOBS = 8  # each worker loads its own models
FULL_MATCHER_BYTES = 4 * 2**30  # a worker with the reader, the writers' models and room to spare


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
def local_pool(payload: bytes, time_limit: float, jobs: int) -> Iterator[Pool]:
    """Processes on this machine."""
    crew, threads = Crew(payload, time_limit), ThreadPoolExecutor(jobs)
    try:
        yield Pool(lambda batch: threads.submit(crew.play, batch), lambda: jobs)
    finally:
        crew.close()
        threads.shutdown(cancel_futures=True)


def default_jobs(full_matcher: bool) -> int:
    """One for each core, but no more than there is memory for if each loads the full matcher."""
    from joblib import cpu_count

    room = _memory() / FULL_MATCHER_BYTES if full_matcher else math.inf
    return max(1, int(min(cpu_count(), MAX_DEFAULT_JOBS, room)))


def _memory() -> float:
    """The bytes of this machine's memory, or of this container's."""
    limits = [math.inf]
    with suppress(AttributeError, ValueError, OSError):  # Windows has no sysconf
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    with suppress(ValueError, OSError):  # "max", or no such file
        limits.append(int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return min(limits)
