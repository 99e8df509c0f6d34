"""A list of people's decisions in a file that a person can read and that nothing is lost from."""

import getpass
import json
import os
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import MISSING, fields
from datetime import datetime
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

from ofakind.errors import InputError
from ofakind.files import replacing
from ofakind.formats import check_format

MAX_FILE_BYTES = 64 * 2**20
LOCK_SECONDS = 60
# One lock serves all stores in memory, whose changes are brief, so that a store can be pickled.
_IN_MEMORY = threading.Lock()
_ENCODER = json.JSONEncoder(ensure_ascii=False)


def current_user() -> str:
    """The name to put on a decision when none is given."""
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "host"


def now() -> str:
    """The local time, with its offset."""
    return datetime.now().astimezone().isoformat(timespec="seconds")


class Stored(Protocol):
    """A frozen dataclass with `by` and `at`. A later one on the same question replaces it."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def question(self) -> Hashable: ...

    def to_json(self) -> dict[str, Any]: ...


D = TypeVar("D", bound=Stored)
Change = tuple[list[D], Iterable[D]]  # the decisions that go, and those that come


class _Contents(NamedTuple):
    """A store at one moment. It is replaced whole, so a thread never sees half of a change."""

    decisions: tuple[Any, ...] = ()
    data: bytes = b""  # the file that holds them
    stamp: tuple[int, ...] | None = None


class Store(Generic[D]):
    """Decisions, oldest first, kept in a file or, with no path, in memory.

    Each change is on disk before the call returns, and other processes' changes are seen at once.
    Several threads may share a store.
    """

    noun: ClassVar[str]  # in the plural; it names the file's format and its list
    version: ClassVar[int]  # the newest
    decision: type[D]

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = None if path is None else Path(path).expanduser()
        self._contents = _Contents()
        self.current()  # report a damaged file before any work is done

    @classmethod
    def of(cls, decisions: Iterable[D]) -> Self:
        """A copy in memory, which no file follows and which follows no file."""
        copy = cls()
        copy._contents = _Contents(tuple(decisions))
        return copy

    def current(self) -> tuple[D, ...]:
        """The decisions as they stand: the very same tuple for as long as nothing changes."""
        if self.path is not None and _stamp(self.path) != self._contents.stamp:
            self._contents = self._read(self.path)
        return self._contents.decisions

    def __iter__(self) -> Iterator[D]:
        return iter(self.current())

    def __len__(self) -> int:
        return len(self.current())

    def __repr__(self) -> str:
        return f"<{len(self)} {self.noun} in {self.path or 'memory'}>"

    def add(self, *decisions: D) -> tuple[D, ...]:
        """Save decisions. Returns those they replace: earlier ones on the same questions."""

        def added(before: tuple[D, ...]) -> Change[D]:
            asked = {decision.question for decision in decisions}
            rivals = [old for old in before if old.question in asked]
            standing = {old.question: old for old in rivals}
            new: dict[Hashable, D] = {}
            for decision in decisions:
                key = decision.question
                if key not in standing or self._replaces(decision, standing[key]):
                    standing[key] = new[key] = decision
            return [old for old in rivals if old.question in new], new.values()

        return self._change(added)

    def remove(self, *decisions: D, restoring: Iterable[D] = ()) -> tuple[D, ...]:
        """Take decisions back, `restoring` what they replaced. Returns those that were there."""

        def removed(before: tuple[D, ...]) -> Change[D]:
            unwanted = set(decisions)
            gone = [old for old in before if old in unwanted]
            return gone, restoring if gone else ()

        return self._change(removed)

    def _replaces(self, new: D, old: D) -> bool:
        return True

    def _version_for(self, decisions: Iterable[D]) -> int:
        """The oldest version that can hold these, so that older programs can still read it."""
        return self.version

    def _change(self, change: Callable[[tuple[D, ...]], Change[D]]) -> tuple[D, ...]:
        if self.path is None:
            with _IN_MEMORY:
                gone, new = change(before := self._contents.decisions)
                self._contents = _Contents(_applied(before, gone, new))
            return tuple(gone)
        from filelock import FileLock, Timeout

        path = self.path.resolve()  # replace a link's target, not the link
        try:
            with FileLock(path.with_name(f".{path.name}.lock"), timeout=LOCK_SECONDS):
                gone, new = change(before := self._read(self.path).decisions)
                if (after := _applied(before, gone, new)) != before:
                    self._contents = self._write(path, after)
        except Timeout:
            raise InputError(f"{self.path}: another process keeps it locked") from None
        except OSError as error:
            raise InputError(f"{self.path}: cannot be saved: {error.strerror}") from error
        return tuple(gone)

    def _read(self, path: Path) -> _Contents:
        if (stamp := _stamp(path)) is None:
            return _Contents()
        if not path.is_file():
            raise InputError(f"{path}: {self.noun} are kept in a plain file, and this is not one")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path}: larger than the limit of {MAX_FILE_BYTES >> 20} MB")
        data, known = path.read_bytes(), self._contents
        if data == known.data:
            return known._replace(stamp=stamp)
        try:
            return _Contents(self._parse(json.loads(data)) if data.strip() else (), data, stamp)
        except json.JSONDecodeError as error:
            cause = f"line {error.lineno}: damaged, or not a file of {self.noun} ({error.msg})"
        except (UnicodeDecodeError, RecursionError):
            cause = f"damaged, or not a file of {self.noun}"
        except ValueError as error:
            cause = str(error)
        raise InputError(f"{path}: {cause}. The file is left as it is; mend it or name another.")

    def _parse(self, document: object) -> tuple[D, ...]:
        document = check_format(document, f"ofakind {self.noun}", self.version)
        if not isinstance(entries := document.get(self.noun), list) or len(document) != 3:
            raise InputError(f"damaged: it should hold a format, a version and the {self.noun}")
        return tuple(self._parse_entry(entry, number) for number, entry in enumerate(entries, 1))

    def _parse_entry(self, entry: object, number: int) -> D:
        keys = fields(self.decision)
        needed = [key.name for key in keys if key.default is key.default_factory is MISSING]
        try:
            if not isinstance(entry, dict) or not entry.keys() >= set(needed):
                raise InputError(f"it needs {', '.join(map(repr, needed))}")
            if unknown := entry.keys() - {key.name for key in keys}:
                raise InputError(f"it has the unknown key {min(unknown)!r}")
            for key in keys:
                if key.type is str and not isinstance(entry.get(key.name, ""), str):
                    raise InputError(f"{key.name!r} must be text")
            return self.decision(**{"by": "unknown", "at": "", **entry})
        except InputError as error:
            raise InputError(f"entry {number} is damaged: {error}") from None

    def _write(self, path: Path, decisions: tuple[D, ...]) -> _Contents:
        """Replace the file in one step, so that a killed process leaves the old or the new."""
        version = self._version_for(decisions)
        head = f'"format": "ofakind {self.noun}", "version": {version}, "{self.noun}"'
        lines = ",\n".join(f"  {_ENCODER.encode(decision.to_json())}" for decision in decisions)
        data = f"{{{head}: [\n{lines}\n]}}\n".encode("utf-8", "backslashreplace")
        with replacing(path) as draft:
            draft.write_bytes(data)
        return _Contents(decisions, data, _stamp(path))


def _applied(before: tuple[D, ...], gone: Iterable[D], new: Iterable[D]) -> tuple[D, ...]:
    places = set(map(id, gone))
    return (*(old for old in before if id(old) not in places), *new)


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
