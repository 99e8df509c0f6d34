"""A run's folder: its settings, and two files that only ever grow, a whole deal at a time.

A deal's records are written before its line in the index, and only a whole line counts. So whatever
stops a run, the folder holds the first n deals, and perhaps a torn end that the next run cuts off.
"""

import gzip
import json
import operator
import os
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from ofakind.errors import InputError, OfakindError
from ofakind.files import replacing
from ofakind.formats import DAMAGE, read_document
from ofakind.play.record import Record
from ofakind.tournament.schedule import LineUp

FORMAT = "ofakind run"
VERSION = 1
SETTINGS, INDEX, RECORDS, LOCK = "run.json", "deals.jsonl", "records.jsonl.gz", ".lock"
SYNC_SECONDS = 10.0
_COMPRESSION = 3
_SHOWN = 80  # characters of a setting that a message quotes


class Played(NamedTuple):
    """One deal in all its rotations, ready to be stored."""

    line_up: LineUp
    games: list[dict[str, Any]]  # each with its scores, winners and fault
    records: bytes

    @classmethod
    def of(cls, line_up: LineUp, records: Sequence[Record]) -> "Played":
        """Pack a deal's records."""
        stored = [record.to_json() for record in records]
        games = [{key: game[key] for key in ("scores", "winners", "fault")} for game in stored]
        lines = "".join([json.dumps(game) + "\n" for game in stored])
        return cls(line_up, games, gzip.compress(lines.encode(), _COMPRESSION, mtime=0))


def unpack(records: bytes) -> list[dict[str, Any]]:
    """The stored records of one deal."""
    return [json.loads(line) for line in gzip.decompress(records).splitlines()]


def read_settings(folder: Path) -> dict[str, Any]:
    """What a run was started with."""
    if not (folder / SETTINGS).is_file():
        cause = f"it has no {SETTINGS}" if folder.is_dir() else "there is no such folder"
        raise InputError(f"{folder}: not the results of a tournament: {cause}")
    return read_document(folder / SETTINGS, FORMAT, VERSION)


def read_index(folder: Path) -> Iterator[dict[str, Any]]:
    """Every whole deal's line, in order. Safe while a run is writing."""
    return (deal for deal, _ in _whole_deals(folder))


def find_deal(folder: Path, number: int) -> dict[str, Any]:
    """The line of one whole deal, without parsing the lines before it."""
    with (folder / INDEX).open("rb") as file:
        return json.loads(next(islice(filter(bytes.strip, file), number, None)))


def read_records(folder: Path, deal: dict[str, Any]) -> list[dict[str, Any]]:
    """The stored records of the deal that has this line in the index."""
    with (folder / RECORDS).open("rb") as file:
        file.seek(deal["offset"])
        try:
            return unpack(file.read(deal["size"]))
        except (gzip.BadGzipFile, EOFError, zlib.error, ValueError):
            raise InputError(f"{folder / RECORDS}: deal {deal['deal']} is damaged") from None


class Appender:
    """Adds deals to the end of a run. `open_run` makes one."""

    def __init__(self, folder: Path, index: BinaryIO, records: BinaryIO) -> None:
        self._folder, self._index, self._records = folder, index, records
        self.deals = self._offset = length = 0
        for deal, end in _whole_deals(folder):
            self.deals, self._offset, length = self.deals + 1, deal["offset"] + deal["size"], end
        index.truncate(length)
        records.truncate(self._offset)
        self._synced = time.monotonic()

    def append(self, deals: Iterable[Played]) -> None:
        """Store the next deals."""
        lines, records = [], []
        for played in deals:
            place = {"offset": self._offset, "size": len(played.records)}
            line = {"deal": self.deals, "line_up": played.line_up, "games": played.games, **place}
            lines.append(json.dumps(line, separators=(",", ":")).encode() + b"\n")
            records.append(played.records)
            self.deals, self._offset = self.deals + 1, self._offset + len(played.records)
        with _writing(self._folder):
            _write_all(self._records, b"".join(records))
            _write_all(self._index, b"".join(lines))
        if time.monotonic() - self._synced > SYNC_SECONDS:
            self.sync()

    def sync(self) -> None:
        """Make what was written outlast a power cut too."""
        with _writing(self._folder):
            os.fsync(self._records.fileno())
            os.fsync(self._index.fileno())
        self._synced = time.monotonic()


@contextmanager
def open_run(folder: Path, settings: dict[str, Any]) -> Iterator[Appender]:
    """Start or resume a run, as the only writer in its folder."""
    from filelock import FileLock, Timeout

    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: results go in a folder, and this is a file")
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(folder / LOCK, timeout=0))
        except Timeout:
            raise InputError(f"{folder}: another tournament is writing to this folder") from None
        _settle(folder, json.loads(json.dumps({"format": FORMAT, "version": VERSION, **settings})))
        index = stack.enter_context((folder / INDEX).open("ab", buffering=0))
        records = stack.enter_context((folder / RECORDS).open("ab", buffering=0))
        writer = Appender(folder, index, records)
        yield writer
        writer.sync()


def _settle(folder: Path, settings: dict[str, Any]) -> None:
    """Keep the settings of a new run, or make sure that they are those of the stored games."""
    files = (folder / INDEX, folder / RECORDS)
    begun = any(file.is_file() and file.stat().st_size > 0 for file in files)
    if begun or (folder / SETTINGS).exists():
        stored = read_settings(folder)
        if stored == settings:
            return
        if begun:
            raise InputError(
                f"{folder} holds a run with other settings: {_difference(stored, settings)}. "
                "Repeat its settings to resume it, or choose another folder."
            )
    with replacing(folder / SETTINGS) as draft:
        draft.write_text(json.dumps(settings, indent=1) + "\n", "utf-8")


def _difference(stored: Any, given: Any, place: tuple[str, ...] = ()) -> str:
    if isinstance(stored, dict) and isinstance(given, dict):
        key = next(
            key for key in {**stored, **given} if stored.get(key, ...) != given.get(key, ...)
        )
        return _difference(stored.get(key), given.get(key), (*place, key))
    if place[-1] == "code":
        return f"the code of {place[-2]} has been edited"
    there, here = (json.dumps(value, ensure_ascii=False) for value in (stored, given))
    if max(len(there), len(here)) > _SHOWN:
        return f"{'.'.join(place)} is not the same"
    return f"{'.'.join(place)} is {there} there and {here} here"


def _whole_deals(folder: Path) -> Iterator[tuple[dict[str, Any], int]]:
    """Each whole deal's line, with the length of the index up to its end."""
    if not (folder / INDEX).exists():
        return
    with (folder / INDEX).open("rb") as file:
        if not (folder / RECORDS).exists() and file.peek(1):
            raise InputError(f"{folder}: {RECORDS} is missing")
        length = stored = deals = 0
        for number, line in enumerate(file, 1):
            length += len(line)
            if not line.endswith(b"\n"):
                return
            if line.isspace():
                continue
            try:
                deal = json.loads(line)
                in_order = operator.index(deal["deal"]) == deals
                if not in_order or len(deal["games"]) != len(deal["line_up"]):
                    raise ValueError("not the next deal")
                end = operator.index(deal["offset"] + deal["size"])
            except DAMAGE:
                raise InputError(
                    f"{folder / INDEX}: line {number} is damaged. "
                    "Delete it and the lines after it, and a resumed run plays those deals again."
                ) from None
            if end > stored and end > (stored := (folder / RECORDS).stat().st_size):
                return
            deals += 1
            yield deal, length


def _write_all(file: BinaryIO, data: bytes) -> None:
    while data:
        data = data[file.write(data) :]


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OfakindError(
            f"{folder}: cannot write the results: {error.strerror}. "
            "The games stored so far are safe, and the same command resumes the run."
        ) from error
