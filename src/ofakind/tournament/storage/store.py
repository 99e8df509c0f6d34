"""A run's folder: its settings, and two files that only ever grow, a whole deal at a time.

A deal's records are written before its line in the index, and only a whole line counts. So whatever
stops a run, the folder holds the first n deals, and perhaps a torn end that the next run cuts off.
"""

import json
import os
import time
import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from ofakind.errors import InputError, OfakindError
from ofakind.files import remove_drafts, replacing
from ofakind.formats import read_document
from ofakind.tournament.storage.index import (
    INDEX,
    RECORDS,
    Extent,
    Played,
    index_line,
    measure,
    read_index,
    way_out,
)
from ofakind.tournament.storage.repair import rebuild, salvage

FORMAT = "ofakind run"
VERSION = 1
SETTINGS, LOCK = "run.json", ".lock"
SYNC_SECONDS = 10.0
_WRITER_SECONDS = 0.3  # ample for a writer to list the records that it has just written
_SHOWN = 80  # characters of a setting that a message quotes


def read_settings(folder: Path) -> dict[str, Any]:
    """What a run was started with."""
    if not (folder / SETTINGS).is_file():
        cause = f"it has no {SETTINGS}" if folder.is_dir() else "there is no such folder"
        raise InputError(f"{folder}: not the results of a tournament: {cause}")
    return read_document(folder / SETTINGS, FORMAT, VERSION)


class Appender:
    """Adds deals to the end of a run. `open_run` makes one."""

    def __init__(self, folder: Path, index: BinaryIO, records: BinaryIO, whole: Extent) -> None:
        self._folder, self._index, self._records = folder, index, records
        self.deals, self._offset = whole.deals, whole.records_bytes
        index.truncate(whole.index_bytes)
        records.truncate(whole.records_bytes)
        self._synced = time.monotonic()

    def append(self, deals: Iterable[Played]) -> None:
        """Store the next deals."""
        lines, records = [], []
        for played in deals:
            lines.append(index_line(self.deals, played, self._offset))
            records.append(played.records)
            self.deals, self._offset = self.deals + 1, self._offset + len(played.records)
        with _writing(self._folder):
            sizes = [os.fstat(file.fileno()).st_size for file in (self._index, self._records)]
            try:
                _write_all(self._records, b"".join(records))
                _write_all(self._index, b"".join(lines))
            except BaseException:  # a full disk or Ctrl-C, which must leave the two files agreeing
                self._index.truncate(sizes[0])
                self._records.truncate(sizes[1])
                raise
        if time.monotonic() - self._synced > SYNC_SECONDS:
            self.sync()

    def sync(self) -> None:
        """Make what was written outlast a power cut too."""
        with _writing(self._folder):
            os.fsync(self._records.fileno())
            os.fsync(self._index.fileno())
        self._synced = time.monotonic()


def count_deals(folder: Path) -> int:
    """How many deals can be read. Damage is refused, and games that are left out are reported."""
    found = measure(folder)
    if found.trouble == "unlisted":  # so it looks for an instant while a run is writing
        time.sleep(_WRITER_SECONDS)
        if next(islice(read_index(folder), found.deals, None), None):
            return found.deals
    if found.trouble == "damaged":
        raise InputError(_trouble(folder, found))
    if found.trouble:
        warnings.warn(_trouble(folder, found), stacklevel=1)
    return found.deals


@contextmanager
def open_run(folder: Path, settings: dict[str, Any]) -> Iterator[Appender]:
    """Start or resume a run, as the only writer in its folder."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: results go in a folder, and this is a file")
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        _settle(folder, _stamped(settings))
        if (found := measure(folder)).trouble:
            if (
                found.trouble == "damaged"
                and sum(1 for _ in salvage(folder, settings)) < found.listed
            ):
                raise InputError(_trouble(folder, found))
            warnings.warn(rebuild(folder, settings), stacklevel=1)
            found = measure(folder)
        with (folder / INDEX).open("ab", 0) as index, (folder / RECORDS).open("ab", 0) as records:
            yield (writer := Appender(folder, index, records, found))
            writer.sync()


def amend(folder: Path, old: dict[str, Any], new: dict[str, Any], deals: int) -> None:
    """Replace a run's settings, if it has the old ones and this many deals."""
    with open_run(folder, old) as writer:
        if writer.deals != deals:
            raise InputError(f"{folder}: the run has changed meanwhile; try again")
        _save(folder, _stamped(new))


def repair(folder: Path) -> str:
    """Make the index agree with the whole games in the records. Returns what was done."""
    settings = read_settings(folder)
    with locked(folder):
        with suppress(InputError):
            if not measure(folder).trouble:
                return f"{folder}: there is nothing to repair"
        return rebuild(folder, settings)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Be the only writer in a run's folder."""
    from filelock import FileLock, Timeout

    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(folder / LOCK, timeout=0))
        except Timeout:
            raise InputError(f"{folder}: another tournament is writing to this folder") from None
        for name in (SETTINGS, INDEX, RECORDS):
            remove_drafts(folder / name, older_than=0)
        yield


def _trouble(folder: Path, found: Extent) -> str:
    cause = {
        "short": f"{RECORDS} is cut off, and holds only {found.deals:,} of {found.listed:,} deals",
        "unlisted": f"{RECORDS} holds more than the {found.deals:,} deals that {INDEX} lists",
        "damaged": f"deal {found.deals} is damaged in {RECORDS}, or the file was packed again",
    }
    return f"{folder}: {cause[found.trouble]}. {way_out(folder)}"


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
    _save(folder, settings)


def _stamped(settings: dict[str, Any]) -> dict[str, Any]:
    return json.loads(json.dumps({"format": FORMAT, "version": VERSION, **settings}))


def _save(folder: Path, settings: dict[str, Any]) -> None:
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
