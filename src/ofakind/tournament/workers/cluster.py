"""Playing on a Dask cluster.

Dask cannot stop a running task, and it retries one that kills its worker. So no bot runs in a Dask
worker itself: each task supervises a subprocess, exactly as a local run does.
"""

import logging
import math
import sys
import threading
import uuid
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from ofakind import __version__
from ofakind.errors import InputError, OfakindError
from ofakind.terminal import note
from ofakind.tournament.storage.calls import Account, Journal, Line
from ofakind.tournament.workers.capacity import room_for
from ofakind.tournament.workers.plan import Batch, games_of
from ofakind.tournament.workers.pool import Done, Pool
from ofakind.tournament.workers.supervisor import Crew

CONNECT_SECONDS = 10
IDLE_SECONDS = 600.0  # nobody is left to dismiss the processes of a run that was killed

_places: dict[str, threading.Semaphore] = {}
_crews: dict[str, Crew] = {}  # on a Dask worker: by run, so that models load once


@contextmanager
def cluster_pool(
    payload: bytes, time_limit: float, address: str, each: int, journal: Journal
) -> Iterator[Pool]:
    """The threads of a scheduler's workers, however many come and go.

    A Dask worker runs no more processes than it has memory for, at `each` bytes.
    """
    try:
        import distributed
    except ImportError:
        raise InputError("a cluster needs Dask: pip install 'ofakind[dask]'") from None
    if not address.strip():
        raise InputError("the scheduler's address is empty")
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    run, threads = uuid.uuid4().hex, 1

    def submit(batch: Batch) -> Any:
        account = journal.account(games_of(batch))
        task = partial(_play, run, __version__, time_limit, each, batch, account)
        return client.submit(task, shipped, key=f"ofakind-{uuid.uuid4().hex}")

    def collect(future: Any) -> Done:
        done, calls = future.result()
        for line in calls:
            journal.add(line)
        if isinstance(done, OfakindError):
            raise done
        return done

    def size() -> int:
        nonlocal threads
        before, threads = threads, sum(client.nthreads().values())
        if before and not threads:
            note(f"Waiting for a worker to join {address}")
        return max(1, threads)

    # Dask's client logs a lost scheduler with tracebacks; the error below says it once.
    log = logging.getLogger("distributed.client")
    was_disabled, log.disabled = log.disabled, True
    try:
        # A task, so that a bot's weights travel once to each worker, and again if those are lost.
        shipped = client.submit(bytes, payload, pure=False)
        yield Pool(submit, collect, size)
    except (distributed.KilledWorker, CancelledError, OSError) as error:
        killed = isinstance(error, distributed.KilledWorker)
        cause = "its workers keep dying" if killed else "the connection to it was lost"
        raise OfakindError(
            f"the cluster at {address} failed: {cause}. "
            "The games stored so far are safe, and the same command resumes the run."
        ) from error
    finally:
        with suppress(Exception):  # workers that cannot be told end when they have been idle
            client.run(_dismiss, run, on_error="ignore", callback_timeout=CONNECT_SECONDS)
        client.close()
        log.disabled = was_disabled


def _play(
    run: str, version: str, limit: float, each: int, batch: Batch, account: Account, payload: bytes
) -> tuple[Done | OfakindError, list[Line]]:
    """A batch's deals or its failure, and either way the calls that were paid for."""
    import distributed

    if version != __version__:
        raise OfakindError(f"a cluster's worker has ofakind {__version__}, and this is {version}")
    if run not in _places:  # Dask does not count the memory of a worker's subprocesses
        room = room_for(each, distributed.get_worker().memory_manager.memory_limit or math.inf)
        _places.setdefault(run, threading.Semaphore(int(min(room, sys.maxsize))))
    crew = _crews.setdefault(run, Crew(payload, limit, patience=IDLE_SECONDS))
    journal = Journal.of(account)
    with _places[run]:
        try:
            return crew.play(batch, journal), journal.unsaved
        except OfakindError as error:
            return error, journal.unsaved


def _dismiss(run: str) -> None:
    # The closed crew stays, to turn away any task of this run that is still queued.
    _crews.setdefault(run, Crew(b"", 0)).close()
