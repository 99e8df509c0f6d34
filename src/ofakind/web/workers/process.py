"""One worker: a process that calls the functions it is sent, and never outlives the server."""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from tqdm import tqdm

from ofakind.errors import OfakindError
from ofakind.plugins import describe_error
from ofakind.terminal import show_warning

Job = Callable[[], Any]  # one that pickle can carry, such as a `partial` of a module's function
_NICENESS = 5


class Worker:
    """`busy` is set by whoever has taken it, and `since` is when that last changed."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,))
        self._process.start()
        theirs.close()
        self._thread = ThreadPoolExecutor(1)
        self.alive, self.busy, self.since = True, False, time.monotonic()
        self.loaded: set[Hashable] = set()

    def mark(self, busy: bool) -> None:
        self.busy, self.since = busy, time.monotonic()

    async def call(self, job: Job, limit: float) -> Any:
        """The job's result. Whatever goes wrong is an `OfakindError`."""
        exchange = asyncio.get_running_loop().run_in_executor(self._thread, self._exchange, job)
        try:
            result = await asyncio.wait_for(exchange, limit)
        except TimeoutError:
            self.stop()
            raise OfakindError(f"it took more than {limit:g} seconds") from None
        except (EOFError, OSError):
            self.stop()
            raise OfakindError("its process stopped") from None
        if isinstance(result, OfakindError):
            raise result
        return result

    def stop(self) -> None:
        self.alive = False
        self._process.kill()
        self._thread.shutdown(wait=False)

    def _exchange(self, job: Job) -> Any:
        self._pipe.send(job)
        return self._pipe.recv()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    os.dup2(2, 1)  # what a plug-in prints is no result
    if hasattr(os, "nice"):
        os.nice(_NICENESS)  # phones are answered first
    tqdm.set_lock(threading.RLock())  # its own is a semaphore, which a killed process would leak
    warnings.showwarning = show_warning
    threading.Thread(target=_follow_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            job = pipe.recv()
            try:
                pipe.send(job())
            except OfakindError as error:
                pipe.send(OfakindError(str(error)))
            except (Exception, SystemExit) as error:
                pipe.send(OfakindError(describe_error(error)))


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(0)
