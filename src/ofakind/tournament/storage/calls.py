"""A run's calls to language models. Each is stored as soon as it is paid for."""

import json
import math
import threading
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ofakind.checks import in_range, whole
from ofakind.errors import InputError, OfakindError
from ofakind.formats import DAMAGE

CALLS = "calls.jsonl"
Line = dict[str, Any]  # a call; or, with no `reply`, what a bot later made of one
CallId = tuple[int | None, str]  # its game, and what tells it from the game's other calls


class Budget(NamedTuple):
    """Tokens and money: what was spent, or what may be."""

    tokens: float = math.inf
    cost: float = math.inf

    @classmethod
    def of(cls, tokens: int | None, cost: float | None) -> "Budget":
        """A user's caps, checked. None is no cap."""
        return cls(
            math.inf if tokens is None else whole("the cap on tokens", tokens, 0),
            math.inf if cost is None else in_range("the cap on cost", cost, 0),
        )

    def less(self, line: Line) -> "Budget":
        """What is left after a call. A reply from the cache is free."""
        if "reply" not in line or line["cached"]:
            return self
        tokens = (line["prompt_tokens"] or 0) + (line["completion_tokens"] or 0)
        return Budget(self.tokens - tokens, self.cost - (line["cost"] or 0))

    @property
    def spent(self) -> bool:
        """Whether either has run out."""
        return min(self) <= 0


class Account(NamedTuple):
    """The calls that were already paid for in some games, and what may still be spent."""

    paid: dict[CallId, Line]
    left: Budget


class Journal:
    """Takes the calls of games in play, and keeps count against a cap. Safe in several threads."""

    def __init__(
        self, folder: Path | None = None, cap: Budget | None = None, first: int = 0
    ) -> None:
        """Games before `first` are finished. With no folder, `unsaved` collects the new lines."""
        self.left, self.unsaved = cap or Budget(), list[Line]()
        self._path, self._lock = folder and folder / CALLS, threading.Lock()
        self._paid: dict[int | None, dict[CallId, Line]] = defaultdict(dict)
        length = 0
        for line, length in _lines(folder) if folder else ():  # noqa: B007
            self._count(line, keep=(line["game"] or 0) >= first)
        if self._path and self._path.exists():
            with self._path.open("r+b") as file:
                file.truncate(length)  # a torn end

    @classmethod
    def of(cls, account: Account) -> "Journal":
        """A journal in memory, for a batch that is played on another machine."""
        journal = cls(None, account.left)
        for key, line in account.paid.items():
            journal._paid[key[0]][key] = line
        return journal

    def account(self, games: Iterable[int | None]) -> Account:
        """What a worker needs in order to play these games."""
        with self._lock:
            paid = {key: line for game in games for key, line in self._paid.get(game, {}).items()}
            return Account(paid, self.left)

    def add(self, line: Line) -> None:
        """Store a line."""
        with self._lock:
            self._count(line, keep=True)
            if self._path is None:
                return self.unsaved.append(line)
            try:
                with self._path.open("ab") as file:
                    file.write(json.dumps(line).encode() + b"\n")
            except OSError as error:
                raise OfakindError(f"{self._path}: cannot be written: {error.strerror}") from error
        for cap, key in zip(self.left, ("prompt_tokens", "cost"), strict=True):
            if cap < math.inf and line.get(key, 0) is None:
                why = "has no prices" if key == "cost" else "gets no count of tokens"
                warnings.warn(f"{line['bot']} {why}, so the cap does not limit it", stacklevel=1)

    def finish(self, games: Iterable[int]) -> None:
        """Drop from memory the calls of games that will not be played again."""
        with self._lock:
            for game in games:
                self._paid.pop(game, None)

    def _count(self, line: Line, keep: bool) -> None:
        self.left = self.left.less(line)
        if keep and "reply" in line:
            self._paid[line["game"]][line["game"], line["id"]] = line


def read_calls(folder: Path) -> Iterator[Line]:
    """Every call with what was made of it, in the order in which the replies came."""
    marks = {(mark["game"], mark["id"]): mark for mark, _ in _lines(folder) if "reply" not in mark}
    calls = (line for line, _ in _lines(folder) if "reply" in line)
    return (call | marks.get((call["game"], call["id"]), {}) for call in calls)


def _lines(folder: Path) -> Iterator[tuple[Line, int]]:
    """Each whole line, with the length of the file up to its end."""
    if not (folder / CALLS).exists():
        return
    with (folder / CALLS).open("rb") as file:
        length = 0
        for number, text in enumerate(file, 1):
            length += len(text)
            if text.isspace() or not text.endswith(b"\n"):
                continue
            try:
                line = json.loads(text)
                hash((line["game"], line["id"], line["invalid"], Budget().less(line)))
            except DAMAGE:
                raise InputError(
                    f"{folder / CALLS}: line {number} is damaged. Delete that line; if its game "
                    "is not finished, a resumed run makes the call again."
                ) from None
            yield line, length
