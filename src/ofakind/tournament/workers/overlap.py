"""Keeping several games going in one worker, so that their waits for a model overlap.

Each game has a thread, but only the thread that holds the baton runs, and it hands the baton on
only while it waits. So bots and the matcher need not be safe in threads, and the clock, which
passes with the baton, always names the one bot that is running.
"""

import random
import threading
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from ofakind import clock
from ofakind.clock import HALT, PAUSED, REFEREE, SEAT

T = TypeVar("T")
R = TypeVar("R")


class Baton:
    """Runs tasks one at a time, with up to `lanes` of them under way."""

    def __init__(self, lanes: int, cells: MutableSequence[int]) -> None:
        self.lanes, self._cells, self._lock = lanes, cells, threading.Lock()

    def map(self, task: Callable[[T], R], items: Sequence[T]) -> list[R]:
        """The task's result for each item."""
        if self.lanes == 1:
            return list(map(task, items))

        def in_turn(item: T) -> R:
            self._take()
            try:
                return task(item)
            finally:
                self._hand_on()

        with ThreadPoolExecutor(self.lanes) as threads:
            return list(threads.map(in_turn, items))

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Let other games go on during this block. Its time is not the bot's."""
        if self.lanes == 1 or clock.thread != threading.get_ident():
            with clock.off_the_clock():
                yield
            return
        place, chance = list(self._cells[:HALT]), random.getstate()
        self._hand_on()
        try:
            yield
        finally:
            self._take()
            random.setstate(chance)
            for cell, value in enumerate(place):
                self._cells[cell] = value

    def _take(self) -> None:
        self._lock.acquire()
        clock.thread = threading.get_ident()

    def _hand_on(self) -> None:
        self._cells[SEAT], self._cells[PAUSED], clock.thread = REFEREE, 0, None
        self._lock.release()
