"""A bot's clock: a few integers that say whose code is running, and whether its time counts.

In a tournament they lie in memory that the supervisor shares, so they outlast a hang or a crash.
"""

import threading
from collections.abc import Iterator, MutableSequence
from contextlib import contextmanager

GAME, STEP, SEAT, PAUSED = range(CELLS := 4)
IDLE, PREPARING, REFEREE = -3, -2, -1  # in place of a seat

cells: MutableSequence[int] = [0] * CELLS  # a worker process puts its shared memory here


@contextmanager
def off_the_clock() -> Iterator[None]:
    """Time in this block, or in a function that it decorates, is not a bot's own thinking."""
    pause = threading.current_thread() is threading.main_thread()  # bots are called on that one
    cells[PAUSED] += pause
    try:
        yield
    finally:
        cells[PAUSED] -= pause
