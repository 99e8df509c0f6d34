"""A list of people's decisions in a file that a person can read and that nothing is lost from."""

import getpass
import json
import os
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import MISSING, asdict, fields
from datetime import datetime
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from ofakind.errors import InputError
from ofakind.files import replacing
from ofakind.formats import check_format

MAX_FILE_BYTES = 64 * 2**20
LOCK_SECONDS = 60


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


D = TypeVar("D", bound=Stored)


class Store(Generic[D]):
    """Decisions, oldest first, kept in a file or, with no path, in memory.

    Each change is on disk before the call returns, and other processes' changes are seen at once.
    """

    noun: ClassVar[str]  # in the plural; it names the file's format and its list
    version: ClassVar[int]
    decision: type[D]

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = None if path is None else Path(path).expanduser()
        self._decisions: tuple[D, ...] = ()
        self._stamp: tuple[int, ...] | None = None
        self.current()  # report a damaged file before any work is done

    @classmethod
    def of(cls, decisions: Iterable[D]) -> Self:
        """A copy in memory, which no file follows and which follows no file."""
        copy = cls()
        copy._decisions = tuple(decisions)
        return copy

    def current(self) -> tuple[D, ...]:
        """The decisions as they stand: the very same tuple for as long as nothing changes."""
        if self.path is not None and (stamp := _stamp(self.path)) != self._stamp:
            self._decisions, self._stamp = self._read(self.path), stamp
        return self._decisions

    def __iter__(self) -> Iterator[D]:
        return iter(self.current())

    def __len__(self) -> int:
        return len(self.current())

    def __repr__(self) -> str:
        return f"<{len(self)} {self.noun} in {self.path or 'memory'}>"

    def add(self, *decisions: D) -> tuple[D, ...]:
        """Save decisions. Returns those they replace: earlier ones on the same questions."""
        latest = {decision.question: decision for decision in decisions}
        return self._change(lambda old: old.question in latest, tuple(latest.values()))

    def remove(self, *decisions: D) -> tuple[D, ...]:
        """Take decisions back. Returns those that were there."""
        return self._change(set(decisions).__contains__, ())

    def _change(self, goes: Callable[[D], bool], new: tuple[D, ...]) -> tuple[D, ...]:
        if self.path is None:
            before = self._decisions
            self._decisions = (*(old for old in before if not goes(old)), *new)
            return tuple(filter(goes, before))
        from filelock import FileLock, Timeout

        path = self.path.resolve()  # replace a link's target, not the link
        try:
            with FileLock(path.with_name(f".{path.name}.lock"), timeout=LOCK_SECONDS):
                before = self._read(self.path)
                after = (*(old for old in before if not goes(old)), *new)
                if after != before:
                    self._write(path, after)
                self._decisions, self._stamp = after, _stamp(path)
        except Timeout:
            raise InputError(f"{self.path}: another process keeps it locked") from None
        except OSError as error:
            raise InputError(f"{self.path}: cannot be saved: {error.strerror}") from error
        return tuple(filter(goes, before))

    def _read(self, path: Path) -> tuple[D, ...]:
        if not path.exists():
            return ()
        if not path.is_file():
            raise InputError(f"{path}: {self.noun} are kept in a plain file, and this is not one")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path}: larger than the limit of {MAX_FILE_BYTES >> 20} MB")
        data = path.read_bytes()
        try:
            return self._parse(json.loads(data)) if data.strip() else ()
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

    def _write(self, path: Path, decisions: tuple[D, ...]) -> None:
        """Replace the file in one step, so that a killed process leaves the old or the new."""
        head = f'"format": "ofakind {self.noun}", "version": {self.version}, "{self.noun}"'
        lines = ",\n".join(f"  {json.dumps(asdict(d), ensure_ascii=False)}" for d in decisions)
        with replacing(path) as draft:
            draft.write_text(f"{{{head}: [\n{lines}\n]}}\n", "utf-8", "backslashreplace")


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
