"""People's rulings on pairs of answers, and the file that keeps them."""

import getpass
import json
import os
import shutil
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, field, fields
from datetime import datetime
from pathlib import Path

from ofakind.errors import InputError
from ofakind.limits import check_answer

FORMAT = "ofakind rulings"
VERSION = 1
MAX_FILE_BYTES = 64 * 2**20
LOCK_SECONDS = 60


def fold(text: str) -> str:
    """The text without regard to letter case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "host"


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


@dataclass(frozen=True)
class Ruling:
    """A person's word on two answers. With no category it holds in all of them."""

    a: str
    b: str
    same: bool
    category: str = ""
    by: str = ""  # the logged-in user, unless given
    at: str = field(default_factory=_now)

    def __post_init__(self) -> None:
        if not isinstance(self.same, bool):
            raise InputError(f"'same' must be true or false, not {self.same!r}")
        for name in ("a", "b", "category", "by", "at"):
            if not isinstance(value := getattr(self, name), str):
                raise InputError(f"{name!r} must be text, not {value!r}")
            object.__setattr__(self, name, value.strip())
        if not (check_answer(self.a) and check_answer(self.b)):
            raise InputError("a ruling needs two answers, and a blank one matches nothing")
        if self.a == self.b:
            raise InputError(f"a ruling needs two different texts, and both are {self.a!r}")
        object.__setattr__(self, "by", self.by or _user())

    @property
    def question(self) -> tuple[frozenset[str], str]:
        """What was ruled on: the pair, in either order, and the scope."""
        pair = frozenset((fold(self.a), fold(self.b)))
        return pair if len(pair) == 2 else frozenset((self.a, self.b)), fold(self.category)

    def __str__(self) -> str:
        scope = f" in {self.category}" if self.category else ""
        return f"{self.a!r} and {self.b!r} are {'the same' if self.same else 'different'}{scope}"


class Rulings:
    """Rulings, oldest first, kept in a file or, with no path, in memory.

    Each change is on disk before the call returns, and other processes' changes are seen at once.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = None if path is None else Path(path).expanduser()
        self._rulings: tuple[Ruling, ...] = ()
        self._stamp: tuple[int, ...] | None = None
        self.current()  # report a damaged file before any work is done

    @classmethod
    def of(cls, rulings: Iterable[Ruling]) -> "Rulings":
        """A copy in memory, which no file follows and which follows no file."""
        copy = cls()
        copy._rulings = tuple(rulings)
        return copy

    def current(self) -> tuple[Ruling, ...]:
        """The rulings as they stand: the very same tuple for as long as nothing changes."""
        if self.path is not None and (stamp := _stamp(self.path)) != self._stamp:
            self._rulings, self._stamp = _read(self.path), stamp
        return self._rulings

    def __iter__(self) -> Iterator[Ruling]:
        return iter(self.current())

    def __len__(self) -> int:
        return len(self.current())

    def __repr__(self) -> str:
        return f"<{len(self)} rulings in {self.path or 'memory'}>"

    def add(self, *rulings: Ruling) -> tuple[Ruling, ...]:
        """Save rulings. Returns those they replace: earlier ones on the same pair and scope."""
        latest = {ruling.question: ruling for ruling in rulings}
        return self._change(lambda old: old.question in latest, tuple(latest.values()))

    def remove(self, *rulings: Ruling) -> tuple[Ruling, ...]:
        """Take rulings back. Returns those that were there."""
        return self._change(set(rulings).__contains__, ())

    def _change(
        self, goes: Callable[[Ruling], bool], new: tuple[Ruling, ...]
    ) -> tuple[Ruling, ...]:
        if self.path is None:
            before = self._rulings
            self._rulings = (*(old for old in before if not goes(old)), *new)
            return tuple(filter(goes, before))
        from filelock import FileLock, Timeout

        path = self.path.resolve()  # replace a link's target, not the link
        try:
            with FileLock(path.with_name(f".{path.name}.lock"), timeout=LOCK_SECONDS):
                before = _read(self.path)
                after = (*(old for old in before if not goes(old)), *new)
                if after != before:
                    _write(path, after)
                self._rulings, self._stamp = after, _stamp(path)
        except Timeout:
            raise InputError(f"{self.path}: another process keeps the rulings locked") from None
        except OSError as error:
            raise InputError(f"{self.path}: cannot save rulings: {error.strerror}") from error
        return tuple(filter(goes, before))


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def _read(path: Path) -> tuple[Ruling, ...]:
    if not path.exists():
        return ()
    if not path.is_file():
        raise InputError(f"{path}: rulings are kept in a plain file, and this is not one")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InputError(f"{path}: a rulings file may hold up to {MAX_FILE_BYTES >> 20} MB")
    data = path.read_bytes()
    try:
        return _parse(json.loads(data)) if data.strip() else ()
    except json.JSONDecodeError as error:
        cause = f"line {error.lineno}: damaged, or not a rulings file ({error.msg})"
    except (UnicodeDecodeError, RecursionError):
        cause = "damaged, or not a rulings file"
    except ValueError as error:
        cause = str(error)
    raise InputError(f"{path}: {cause}. The file is left as it is; mend it or name another.")


def _parse(document: object) -> tuple[Ruling, ...]:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("not a rulings file")
    version, entries = document.get("version"), document.get("rulings")
    if isinstance(version, int) and version > VERSION:
        raise InputError(f"version {version} needs a newer ofakind; this one reads {VERSION}")
    if version != VERSION or not isinstance(entries, list):
        raise InputError("damaged: it needs a 'version' and a list of 'rulings'")
    return tuple(_parse_ruling(entry, number) for number, entry in enumerate(entries, 1))


_KEYS = frozenset(key.name for key in fields(Ruling))


def _parse_ruling(entry: object, number: int) -> Ruling:
    try:
        if not isinstance(entry, dict) or not entry.keys() >= {"a", "b", "same"}:
            raise InputError("it needs 'a', 'b' and 'same'")
        if unknown := entry.keys() - _KEYS:
            raise InputError(f"it has the unknown key {min(unknown)!r}")
        return Ruling(**{"by": "unknown", "at": "", **entry})
    except InputError as error:
        raise InputError(f"ruling {number} is damaged: {error}") from None


def _write(path: Path, rulings: tuple[Ruling, ...]) -> None:
    """Replace the file in one step, so that a killed process leaves the old or the new."""
    lines = ",\n".join(f"  {json.dumps(asdict(r), ensure_ascii=False)}" for r in rulings)
    text = f'{{"format": "{FORMAT}", "version": {VERSION}, "rulings": [\n{lines}\n]}}\n'
    draft = path.with_name(f".{path.name}.new")
    with draft.open("w", encoding="utf-8", errors="backslashreplace") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    if path.exists():
        shutil.copymode(path, draft)
    draft.replace(path)
