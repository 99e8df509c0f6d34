"""Handing out batches of deals, and taking them back in order."""

import math
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from typing import Any, NamedTuple

from ofakind.tournament.schedule import LineUp
from ofakind.tournament.storage.calls import Journal
from ofakind.tournament.storage.index import Played
from ofakind.tournament.workers.plan import Batch
from ofakind.tournament.workers.supervisor import Crew

BATCH_SECONDS = 0.25  # long enough to hide the cost of sending a batch, short enough to lose
AHEAD = 2  # batches under way for each worker, so that none waits for its next
BACKLOG = 64  # batches for each worker that may wait behind a slow one
ROUNDS_OF_OVERLAP = 4  # a batch holds this many times the games that overlap, so that few run alone

Done = tuple[list[Played], float]  # the deals of a batch, and the seconds that they took


class Pool(NamedTuple):
    """Somewhere to play. `collect` opens a future from `submit`, and `size` counts workers."""

    submit: Callable[[Batch], Any]
    collect: Callable[[Any], Done]
    size: Callable[[], int]


def play_deals(
    pool: Pool, deals: Iterator[tuple[int, LineUp]], count: int, overlapping: int = 0
) -> Iterator[list[Played]]:
    """The next `count` deals, played, in their order whichever finishes first.

    `overlapping` is how many deals a worker plays at once. At a run's cap, the deals end early.
    """
    pending: deque[tuple[Any, int]] = deque()
    changed = threading.Event()
    size, whole = 1, True
    while count or pending:
        workers = pool.size()
        under_way = sum(not future.done() for future, _ in pending)
        while count and under_way < AHEAD * workers and len(pending) < BACKLOG * workers:
            share = math.ceil(count / workers)
            least = min(ROUNDS_OF_OVERLAP * overlapping, share)
            batch = list(islice(deals, max(least, min(size, math.ceil(share / AHEAD)))))
            pending.append((pool.submit(batch), len(batch)))
            pending[-1][0].add_done_callback(lambda _: changed.set())
            count, under_way = count - len(batch), under_way + 1
        changed.wait(1.0)
        changed.clear()
        while pending and pending[0][0].done():
            future, wanted = pending.popleft()
            played, seconds = pool.collect(future)
            size = max(1, min(2 * size, int(len(played) * BATCH_SECONDS / max(seconds, 1e-3))))
            if whole:
                yield played
            if len(played) < wanted:  # the batches under way still store what they pay for
                count, whole = 0, False


@contextmanager
def local_pool(payload: bytes, time_limit: float, jobs: int, journal: Journal) -> Iterator[Pool]:
    """Processes on this machine."""
    crew, threads = Crew(payload, time_limit), ThreadPoolExecutor(jobs)
    try:
        yield Pool(lambda b: threads.submit(crew.play, b, journal), Future.result, lambda: jobs)
    finally:
        crew.close()
        threads.shutdown(cancel_futures=True)
