"""Putting a worker's calls to language models on the record, and stopping them at a cap."""

import json
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import asdict, fields
from typing import Any

from ofakind.language.calls import Call, Request, Send, keeper
from ofakind.tournament.storage.calls import Account, Line
from ofakind.tournament.storage.fingerprints import digest

Place = dict[str, Any]  # a call's `seat`, `bot` and `move`


class Halted(BaseException):
    """No more calls may be made. It is no `Exception`, so that a bot does not swallow it."""


class Meter:
    """Gives a call that was paid for its stored reply, and reports each new one as it returns."""

    def __init__(
        self,
        account: Account,
        report: Callable[[Line], None],
        halted: Callable[[], object] = bool,
        waiting: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        self._paid, self._left = account
        self._report, self._halted, self._waiting = report, halted, waiting
        self._lock = threading.Lock()

    @contextmanager
    def game(self, number: int | None, place: Callable[[], Place]) -> Iterator[None]:
        """Keep the calls that are made in this block."""
        asked: Counter[str] = Counter()
        made: dict[str, Call] = {}

        def keep(request: Request, send: Send) -> Call:
            where = place()
            key = digest(json.dumps([where, request], sort_keys=True, default=str).encode())
            with self._lock:
                asked[key] += 1
                head = {
                    "game": number,
                    "id": f"{key}-{asked[key]}",
                    "number": asked.total(),
                    **where,
                }
            line = self._paid.get((number, head["id"])) or self._pay(head, send)
            call = made[head["id"]] = Call(**{key.name: line[key.name] for key in fields(Call)})
            return call

        token = keeper.set(keep)
        try:
            yield
        finally:
            keeper.reset(token)
            for id, call in made.items():
                if call.invalid:
                    marks = {"invalid": str(call.invalid), "fallback": bool(call.fallback)}
                    self._report({"game": number, "id": id, **marks})

    def _pay(self, head: Line, send: Send) -> Line:
        if self._left.spent or self._halted():
            raise Halted
        with self._waiting():
            line = head | json.loads(json.dumps(asdict(send()), default=str))
            with self._lock:
                self._paid[head["game"], head["id"]], self._left = line, self._left.less(line)
            self._report(line)
        return line
