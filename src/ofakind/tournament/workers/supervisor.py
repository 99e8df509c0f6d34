"""Watching worker processes, and replacing one that hangs or dies.

Workers are plain subprocesses of a fresh interpreter, as under `spawn`. Unlike the children of
`multiprocessing` they need no guard in the user's script, and a Dask worker may start them.
"""

import mmap
import os
import pickle
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ofakind.clock import CELLS, GAME, HALT, PAUSED, PREPARING, SEAT, STEP
from ofakind.errors import OfakindError
from ofakind.play.record import Fault
from ofakind.tournament.storage.calls import Journal
from ofakind.tournament.storage.index import Played
from ofakind.tournament.workers.plan import Batch, Forfeits, games_of

POLL_SECONDS = 0.05
LOAD_LIMIT = 3600.0  # seconds for loading, or for the referee, before the run gives up
TRIES = 3  # for a worker that dies with no bot to blame
_FROM_OUTSIDE = (-9, -15)  # SIGKILL and SIGTERM, which an operator or a lack of memory may send
_THREAD_LIMITS = ("OMP", "MKL", "OPENBLAS", "NUMBA", "NUMEXPR", "RAYON")


class Stop(NamedTuple):
    """Where a worker was when it hung or died."""

    game: int
    step: int
    seat: int
    status: int | None  # None if it ran out of time


class Crew:
    """The workers of one run on one machine: as many as there are threads calling `play`."""

    def __init__(
        self, payload: bytes, time_limit: float, hash_seed: int = 0, patience: float | None = None
    ) -> None:
        """A worker that has had nothing to do for `patience` seconds ends by itself."""
        self._time_limit = time_limit
        self._hire = partial(_Worker, payload, hash_seed, patience)
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._lock = threading.Lock()
        self._closed = False

    def play(self, batch: Batch, journal: Journal | None = None) -> tuple[list[Played], float]:
        """The deals, whatever their bots do, and the seconds that they took.

        The journal takes their calls to language models. If its cap is reached, fewer come back.
        """
        start, journal = time.monotonic(), journal or Journal()
        forfeits: dict[int, tuple[int, Fault]] = {}
        deaths: Counter[int | None] = Counter()
        while isinstance(stop := self._attempt(batch, forfeits, journal), Stop):
            blamed = stop.game if stop.seat >= 0 else None
            deaths[blamed] += 1
            if blamed is None:
                if deaths[None] == TRIES or stop.status is None:
                    raise OfakindError(self._failure(stop))
            elif stop.status not in _FROM_OUTSIDE or deaths[blamed] > 1:
                kind = "timeout" if stop.status is None else "crash"
                forfeits[blamed] = stop.step, Fault(stop.seat, kind, self._cause(stop))
        return stop, time.monotonic() - start

    def close(self) -> None:
        """End every worker, whatever it is doing."""
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.kill()  # the thread that is waiting for it clears up
            while self._idle:
                self._idle.pop().close()

    def _attempt(self, batch: Batch, forfeits: Forfeits, journal: Journal) -> list[Played] | Stop:
        with self._lock:
            if self._closed:
                raise OfakindError("the run has been stopped")
            while self._idle and not self._idle[-1].alive:
                self._idle.pop().close()
            worker = self._idle.pop() if self._idle else self._hire()
            self._busy.add(worker)
        reply = None
        try:
            reply = worker.ask(batch, forfeits, journal, self._time_limit)
            return reply
        finally:
            with self._lock:
                self._busy.remove(worker)
                if isinstance(reply, list) and not self._closed:
                    self._idle.append(worker)
                else:
                    worker.close()

    def _cause(self, stop: Stop) -> str:
        if stop.status is None:
            limit = self._time_limit if stop.seat >= 0 else LOAD_LIMIT
            return f"gave no answer within {limit:g} s"
        if stop.status < 0:
            return f"died of signal {-stop.status} ({signal.strsignal(-stop.status)})"
        return f"exited with status {stop.status}"

    def _failure(self, stop: Stop) -> str:
        """Why the run cannot go on, when no bot's clock was running."""
        doing = "importing or preparing a bot" if stop.seat == PREPARING else "refereeing"
        message = f"a worker {self._cause(stop)} while {doing}."
        if stop.status in _FROM_OUTSIDE:
            return f"{message} If memory ran out, try fewer --jobs, or --matcher light."
        return message


class _Worker:
    """One process, with its pipes and the cells in which it shows where it is."""

    def __init__(self, payload: bytes, hash_seed: int, patience: float | None) -> None:
        self._unsent: list[object] = [(payload, patience)]
        self._journal = Journal()
        self._replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        with ExitStack() as held:
            descriptor, self._file = tempfile.mkstemp(prefix="ofakind-")
            held.callback(self._remove_file)
            held.callback(os.close, descriptor)
            os.write(descriptor, bytes(8 * CELLS))
            memory = held.enter_context(mmap.mmap(descriptor, 0))
            self._cells = held.enter_context(memoryview(memory).cast("q"))
            self._cells[SEAT] = PREPARING
            lifeline = os.pipe()
            for end in lifeline:
                held.callback(os.close, end)
            passed: tuple[int, ...] = ()
            if sys.platform == "linux":  # which needs no name that a killed run could leave behind
                self._remove_file()
                self._file, passed = f"/proc/self/fd/{descriptor}", (lifeline[0], descriptor)
            command = [
                sys.executable,
                "-Pc",
                "from ofakind.tournament.workers.process import main; main()",
            ]
            self._process = subprocess.Popen(
                [*command, self._file, *map(str, passed[:1])],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=_environment(hash_seed),
                pass_fds=passed,
                start_new_session=True,  # Ctrl-C is for the run, and a bot's children die with it
            )
            self._held = held.pop_all()
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def alive(self) -> bool:
        """Whether the process is still running."""
        return self._process.poll() is None

    def ask(
        self, batch: Batch, forfeits: Forfeits, journal: Journal, time_limit: float
    ) -> list[Played] | Stop:
        """The deals played, or where the worker stopped."""
        request, self._journal = (batch, forfeits, journal.account(games_of(batch))), journal
        assert self._process.stdin is not None
        with suppress(OSError):  # it has died, which `_wait` reports
            self._process.stdin.write(b"".join(map(pickle.dumps, [*self._unsent, request])))
            self._process.stdin.flush()
        self._unsent = []
        reply = self._wait(time_limit)
        if isinstance(reply, OfakindError):
            raise reply
        return reply

    def kill(self) -> None:
        """End the process and those that it has started."""
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)

    def close(self) -> None:
        """End the process and give back what it held."""
        self.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()  # type: ignore[union-attr]
        self._held.close()

    def _wait(self, time_limit: float) -> Any:
        # Polls are counted, not the clock, so that a suspended machine forfeits nobody's game.
        place, waited, thinking, status = None, 0.0, 0.0, None
        while True:
            self._cells[HALT] = self._journal.left.spent
            try:
                return self._replies.get(timeout=POLL_SECONDS)
            except queue.Empty:
                now = self._cells[GAME], self._cells[STEP], self._cells[SEAT]
            if status is not None:  # seen one poll ago, so any last words have been heard
                return Stop(*now, status)
            status = self._process.poll()
            if now != place:
                place, waited, thinking = now, 0.0, 0.0
                continue
            waited += POLL_SECONDS
            thinking += 0.0 if self._cells[PAUSED] else POLL_SECONDS
            game, step, seat = now
            if status is None and seat >= 0 and thinking > time_limit:
                return Stop(game, step, seat, None)
            if waited > LOAD_LIMIT + time_limit:
                return Stop(game, step, PREPARING if seat >= 0 else seat, None)

    def _listen(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as replies, suppress(EOFError, pickle.UnpicklingError):
            while (line := replies.readline()) and not line.endswith(b"ready\n"):
                pass  # whatever the interpreter printed as it started
            self._remove_file()
            while True:
                self._hear(pickle.load(replies))

    def _hear(self, message: object) -> None:
        """Store a call to a language model at once, and pass anything else on to `_wait`."""
        if not isinstance(message, dict):
            return self._replies.put(message)
        try:
            self._journal.add(message)
        except (OfakindError, Warning) as error:
            self._replies.put(OfakindError(str(error)))

    def _remove_file(self) -> None:
        with suppress(OSError):  # Windows keeps a mapped file until it is closed
            Path(self._file).unlink()


def _environment(hash_seed: int) -> dict[str, str]:
    """One thread a worker, so that none fight and sums come out the same for any number of jobs."""
    return {
        **os.environ,
        **{f"{library}_NUM_THREADS": "1" for library in _THREAD_LIMITS},
        "VECLIB_MAXIMUM_THREADS": "1",
        "TOKENIZERS_PARALLELISM": "false",
        "PYTHONHASHSEED": str(hash_seed),
        "PYTHONPATH": os.pathsep.join(str(Path(folder).absolute()) for folder in sys.path),
    }
