"""The process in which bots play. It answers its supervisor, and never outlives it."""

import io
import mmap
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
import warnings
from contextlib import suppress
from functools import partial
from typing import Any, BinaryIO

from ofakind import clock
from ofakind.clock import IDLE, PREPARING, REFEREE, SEAT
from ofakind.errors import InputError, ModelError, OfakindError
from ofakind.terminal import show_warning
from ofakind.tournament.workers.dealer import Dealer
from ofakind.tournament.workers.forks import disown_forks, end_if_forked
from ofakind.tournament.workers.loading import pause_for_loading
from ofakind.tournament.workers.serialisation import deserialise

_sending = threading.Lock()


def main() -> None:
    """Serve batches from standard input. The arguments are the cells' file and the lifeline."""
    requests, replies = _take_pipes()
    if len(sys.argv) > 2:
        _hold_lifeline(int(sys.argv[2]))
    with open(sys.argv[1], "r+b") as file:  # noqa: PTH123
        cells: Any = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")
    warnings.showwarning = show_warning
    inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    clock.cells = cells
    pause_for_loading()
    disown_forks(cells, (requests.fileno(), replies.fileno()))
    try:
        cells[SEAT] = PREPARING
        replies.write(b"ready\n")
        replies.flush()
        payload, patience = inbox.get()
        dealer = Dealer(deserialise(payload), cells, partial(_send, replies))
        while True:
            cells[SEAT] = IDLE
            request = inbox.get(timeout=patience)
            cells[SEAT] = REFEREE
            _send(replies, dealer.play(*request))
    except queue.Empty:
        pass
    except BaseException as error:
        end_if_forked(error)
        _send(replies, _as_ours(error))
    _die()


def _as_ours(error: BaseException) -> OfakindError:
    """The failure in a class that the supervisor can load, whatever a bot derived from it."""
    for kind in (ModelError, InputError, OfakindError):
        if isinstance(error, kind):
            return kind(str(error))
    if isinstance(error, OSError):
        return OfakindError(f"a worker stopped: {error}")
    return OfakindError(f"a worker failed:\n{''.join(traceback.format_exception(error))}")


class _Chatter(io.FileIO):
    """Standard error, which no bot can close on the others, and whose failure is nobody's fault."""

    def __init__(self) -> None:
        super().__init__(2, "w", closefd=False)

    def write(self, data: Any) -> int:
        with suppress(OSError):
            super().write(data)
        return len(data)

    def close(self) -> None:
        pass


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the pipes out of the bots' way: they read nothing, and print to standard error."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = io.TextIOWrapper(
        _Chatter(), sys.stderr.encoding, "backslashreplace", line_buffering=True
    )
    return requests, replies


def _send(replies: BinaryIO, reply: object) -> None:
    with _sending:
        replies.write(pickle.dumps(reply))
        replies.flush()


def _listen(requests: BinaryIO, inbox: "queue.SimpleQueue[Any]") -> None:
    try:
        while True:
            inbox.put(pickle.load(requests))
    finally:  # the supervisor is gone
        _die()


def _hold_lifeline(descriptor: int) -> None:
    """Have Linux kill this process group when the pipe closes, even if no thread can run."""
    if sys.platform == "linux":
        import fcntl

        fcntl.fcntl(descriptor, fcntl.F_SETOWN, -os.getpgrp())
        fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(descriptor, fcntl.F_SETFL, os.O_ASYNC)


def _die() -> None:
    """End this process and any that its bots have started."""
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)
