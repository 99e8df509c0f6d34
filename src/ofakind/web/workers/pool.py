"""Workers that take jobs in turn. The pool grows only when a slow job keeps others waiting."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Coroutine, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ofakind.errors import OfakindError
from ofakind.web.workers.process import Job, Worker

LOAD_SECONDS = 4 * 3600.0  # a first download may be 3.5 GB
IDLE_SECONDS = 300.0  # before a spare worker is let go
_POLL_SECONDS = 0.25
_HOMES = 1000


@dataclass(frozen=True)
class Setup:
    """What a worker must load before it takes a kind of job: steps, each with its description."""

    name: str
    steps: Sequence[tuple[str, Job]] = field(compare=False)


class Pool:
    """At most `most` workers. One that has spent `patience` seconds on a job is not waited for."""

    def __init__(self, most: int, patience: float) -> None:
        self._most, self._patience = most, patience
        self._workers: list[Worker] = []
        self._queues: dict[Setup, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._loading: dict[Setup, asyncio.Task[None]] = {}
        self._homes: dict[Hashable, Worker] = {}
        self._tasks: set[asyncio.Task[Any]] = set()
        self._freed = asyncio.Event()
        self.progress: dict[Setup, int] = {}  # the step that each load has reached

    async def run(self, setup: Setup, job: Job, limit: float, home: Hashable = None) -> Any:
        """The job's result. Jobs with one `home` go to one worker if they can, for its memory."""
        async with self._queues[setup]:  # first come, first served
            while not (worker := self._free(setup, home)):
                self._freed.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(_POLL_SECONDS):
                        await self._freed.wait()
        if home is not None:
            self._homes.pop(home, None)
            self._homes[home] = worker
            if len(self._homes) > _HOMES:
                del self._homes[next(iter(self._homes))]
        # A job cannot be called back, so it runs on if nobody wants its result any more.
        return await asyncio.shield(self._occupy(worker, worker.call(job, limit)))

    def has_loaded(self, setup: Setup) -> bool:
        return any(worker.alive and setup in worker.loaded for worker in self._workers)

    def shrink(self) -> None:
        """Let the spare workers go that have long been idle."""
        for worker in [worker for worker in self._workers if worker.alive][1:]:
            if not worker.busy and time.monotonic() - worker.since > IDLE_SECONDS:
                worker.stop()

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()

    def _free(self, setup: Setup, home: Hashable) -> Worker | None:
        """A worker for the job, if one is free. If none is worth waiting for, one is loaded."""
        if setup in self._loading and self._loading[setup].done():
            self._loading.pop(setup).result()
        self._workers = [worker for worker in self._workers if worker.alive]
        stuck = time.monotonic() - self._patience
        ready = [w for w in self._workers if setup in w.loaded and not (w.busy and w.since < stuck)]
        if ready:
            own = [worker for worker in ready if worker is self._homes.get(home)]
            return next((worker for worker in own or ready if not worker.busy), None)
        if setup not in self._loading and (spare := self._spare()):
            self._loading[setup] = self._occupy(spare, self._load(spare, setup))
        return None

    def _spare(self) -> Worker | None:
        if all(worker.busy for worker in self._workers) and len(self._workers) < self._most:
            self._workers.append(Worker())
        return next((worker for worker in self._workers if not worker.busy), None)

    async def _load(self, worker: Worker, setup: Setup) -> None:
        try:
            for step, (_, job) in enumerate(setup.steps):
                self.progress[setup] = step
                await worker.call(job, LOAD_SECONDS)
            worker.loaded.add(setup)
        finally:
            self.progress.pop(setup, None)

    def _occupy(self, worker: Worker, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        def done(task: asyncio.Task[Any]) -> None:
            self._tasks.discard(task)
            worker.mark(busy=False)
            self._freed.set()
            with suppress(asyncio.CancelledError, OfakindError):  # for whoever still waits
                task.result()

        worker.mark(busy=True)
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(done)
        return task
