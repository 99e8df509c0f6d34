"""Playing on a Dask cluster.

Dask cannot stop a running task, and it retries one that kills its worker. So no bot runs in a Dask
worker itself: each task supervises a subprocess, exactly as a local run does.
"""

import logging
import uuid
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

from ofakind import __version__
from ofakind.errors import InputError, OfakindError
from ofakind.terminal import note
from ofakind.tournament.storage.store import Played
from ofakind.tournament.workers.dealer import Batch
from ofakind.tournament.workers.pool import Pool
from ofakind.tournament.workers.supervisor import Crew

CONNECT_SECONDS = 10
IDLE_SECONDS = 600.0  # nobody is left to dismiss the processes of a run that was killed

_crews: dict[str, Crew] = {}  # on a Dask worker: by run, so that models load once


@contextmanager
def cluster_pool(payload: bytes, time_limit: float, address: str) -> Iterator[Pool]:
    """The threads of a scheduler's workers, however many come and go."""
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
        return client.submit(_play, run, __version__, shipped, time_limit, batch, pure=False)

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
        yield Pool(submit, size)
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
    run: str, version: str, payload: bytes, time_limit: float, batch: Batch
) -> tuple[list[Played], float]:
    if version != __version__:
        raise OfakindError(f"a cluster's worker has ofakind {__version__}, and this is {version}")
    return _crews.setdefault(run, Crew(payload, time_limit, patience=IDLE_SECONDS)).play(batch)


def _dismiss(run: str) -> None:
    # The closed crew stays, to turn away any task of this run that is still queued.
    _crews.setdefault(run, Crew(b"", 0)).close()
