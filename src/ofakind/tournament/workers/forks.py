"""A process that a bot forks is the bot's own: it never plays on, and never speaks for a worker."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress

from ofakind import clock

_forked = False


def disown_forks(cells: memoryview, pipes: Iterable[int]) -> None:
    """Cut each forked child off from the supervisor. Its return to the game then fails at once."""

    def cut_off() -> None:
        global _forked
        if not _forked:
            _forked, clock.cells = True, [0] * clock.CELLS
            cells.release()
            for pipe in pipes:
                os.dup2(os.open(os.devnull, os.O_RDWR), pipe, inheritable=False)

    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=cut_off)


def end_if_forked(error: BaseException) -> None:
    """In a forked child, end the process as this exception would have."""
    if _forked:
        with suppress(Exception):
            sys.stderr.flush()
        while error.__cause__:
            error = error.__cause__
        code = error.code if isinstance(error, SystemExit) else 1
        os._exit(code if isinstance(code, int) else int(code is not None))
