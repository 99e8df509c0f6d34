"""Running a room's chores: each starts when the room lists it, and stops when it no longer does."""

import asyncio
import time
from collections.abc import Callable, Iterable

from ofakind.errors import OfakindError
from ofakind.terminal import note
from ofakind.web.rooms.actions import Chore, Given
from ofakind.web.workers.pools import Workers

RETRY_SECONDS = 10.0


class Chores:
    """`finish` takes a chore's action. `fail` deals with its failure, and says if it could."""

    def __init__(
        self,
        workers: Workers,
        finish: Callable[[Chore, Given], None],
        fail: Callable[[Chore, str], bool],
    ) -> None:
        self._workers, self._finish, self._fail = workers, finish, fail
        self._tasks: dict[Chore, asyncio.Task[None]] = {}
        self._deadlines: dict[Chore, float] = {}
        self._troubles: dict[Chore, str] = {}

    @property
    def deadline(self) -> float | None:
        """When the timer on the screens runs out, by `time.monotonic`."""
        return min(self._deadlines.values(), default=None)

    @property
    def trouble(self) -> str:
        """Why a chore is having to be tried again."""
        return next(iter(self._troubles.values()), "")

    def follow(self, listed: Iterable[Chore]) -> None:
        wanted = dict.fromkeys(listed)
        for chore in self._tasks.keys() - wanted:
            self._tasks.pop(chore).cancel()
            self._deadlines.pop(chore, None)
            self._troubles.pop(chore, None)
        for chore in (chore for chore in wanted if chore not in self._tasks):
            self._tasks[chore] = asyncio.create_task(self._run(chore))
            if chore.timer:
                self._deadlines[chore] = time.monotonic() + chore.after

    async def _run(self, chore: Chore) -> None:
        await asyncio.sleep(chore.after)
        while True:
            try:
                result = await chore.work(self._workers) if chore.work else None
                self._troubles.pop(chore, None)
                return self._finish(chore, chore.given | (result or {}))
            except OfakindError as error:
                if self._fail(chore, str(error)):
                    return
                if self.trouble != str(error):
                    note(f"warning: {error}")
                self._troubles[chore] = str(error)
            await asyncio.sleep(RETRY_SECONDS)
