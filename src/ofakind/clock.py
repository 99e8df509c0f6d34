"""A bot's clock: a few integers that say whose code is running, and whether its time counts.

In a tournament they lie in memory that the supervisor shares, so they outlast a hang or a crash.
"""

import threading
from collections.abc import Iterator, MutableSequence
from contextlib import contextmanager

GAME, STEP, SEAT, PAUSED, HALT = range(CELLS := 5)  # the supervisor sets HALT at a run's cap
IDLE, PREPARING, REFEREE = -3, -2, -1  # in place of a seat

cells: MutableSequence[int] = [0] * CELLS  # a worker process puts its shared memory here
thread = threading.main_thread().ident  # the one on which bots are being called


@contextmanager
def off_the_clock() -> Iterator[None]:
    """Time in this block, or in a function that it decorates, is not a bot's own thinking."""
    pause = threading.get_ident() == thread
    cells[PAUSED] += pause
    try:
        yield
    finally:
        cells[PAUSED] -= pause
