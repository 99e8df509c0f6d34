"""The process in which bots play. It answers its supervisor, and never outlives it."""

import io
import mmap
import os
import pickle
import queue
import signal
import sys
import threading
import time
import traceback
import warnings
from contextlib import suppress
from types import FrameType
from typing import Any, BinaryIO

from ofakind.errors import OfakindError
from ofakind.terminal import show_warning
from ofakind.tournament.play import EXCUSED, IDLE, PREPARING, REFEREE, SEAT, Table
from ofakind.tournament.shipping import unship

WATCH_SECONDS = 0.05
# Time in these modules, or in any `from_pretrained`, is not a bot's own thinking: they import,
# compile, load models, or do model work that another run would have found in the cache.
_EXCUSED = (
    "importlib._bootstrap",
    "_frozen_importlib",
    "numba.core.",
    "huggingface_hub",
    "ofakind.language.cache",
    "ofakind.language.models",
    "ofakind.language.reader",
)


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
    threading.Thread(target=_watch, args=(cells,), daemon=True).start()
    try:
        cells[SEAT] = PREPARING
        replies.write(b"ready\n")
        replies.flush()
        parcel, patience = inbox.get()
        table = Table(unship(parcel), cells)
        while True:
            cells[SEAT] = IDLE
            batch, forfeits = inbox.get(timeout=patience)
            cells[SEAT] = REFEREE
            _send(replies, table.play(batch, forfeits))
    except queue.Empty:
        pass
    except OfakindError as error:
        _send(replies, error)
    except OSError as error:
        _send(replies, OfakindError(f"a worker stopped: {error}"))
    except Exception:
        _send(replies, OfakindError(f"a worker failed:\n{traceback.format_exc()}"))
    _die()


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


def _watch(cells: Any) -> None:
    """Count for the supervisor the milliseconds that the main thread spends off the clock."""
    main_thread = threading.main_thread().ident or 0
    while True:
        start = time.monotonic()
        time.sleep(WATCH_SECONDS)
        if _excused(sys._current_frames().get(main_thread)):
            cells[EXCUSED] += round(1000 * (time.monotonic() - start))


def _excused(frame: FrameType | None) -> bool:
    while frame is not None:
        module = str(frame.f_globals.get("__name__"))
        if module.startswith(_EXCUSED) or frame.f_code.co_name == "from_pretrained":
            return True
        frame = frame.f_back
    return False
