"""Making a run's two files of games again, from whatever whole games its records still hold."""

import gzip
import json
import shutil
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

from ofakind.errors import InputError
from ofakind.files import replacing
from ofakind.formats import DAMAGE
from ofakind.tournament.schedule import derive_seed, rotations
from ofakind.tournament.storage.index import INDEX, RECORDS, Played, index_line

_CHUNK = 2**14  # packed bytes, so that even the best packed unpack to little


def salvage(folder: Path, settings: dict) -> Iterator[Played]:
    """The deals in the records, however they are packed, up to the first that is not whole."""
    bots, players = list(dict.fromkeys(settings["field"])), settings["players"]
    lines = _sound_lines(folder / RECORDS)
    with suppress(*DAMAGE):
        for deal in count():
            stored = list(islice(lines, players))
            games = list(map(json.loads, stored))
            seatings = [tuple(map(bots.index, game["bots"])) for game in games]
            dealt = {game["seed"] for game in games} == {
                derive_seed(settings["seed"], "deal", deal)
            }
            if not dealt or seatings != rotations(seatings[0]):
                return
            yield Played.packed(seatings[0], games)


def rebuild(folder: Path, settings: dict) -> str:
    """Write both files again, and keep the old ones beside them. Returns what was done."""
    if not (folder / RECORDS).is_file():
        raise InputError(f"{folder}: {RECORDS} is missing, so there is nothing to repair from")
    kept = next(path for n in count(1) if not (path := folder / f"before-repair-{n}").exists())
    kept.mkdir()
    for name in (INDEX, RECORDS):
        if (folder / name).exists():
            shutil.copy2(folder / name, kept)
    deals = 0
    with (
        replacing(folder / INDEX) as index_draft,
        replacing(folder / RECORDS) as records_draft,
        index_draft.open("wb") as index,
        records_draft.open("wb") as records,
    ):
        for deals, played in enumerate(salvage(folder, settings), 1):
            index.write(index_line(deals - 1, played, records.tell()))
            records.write(played.records)
    games = deals * settings["players"]
    return f"{folder}: repaired, with {games:,} whole games. The files as they were are in {kept}"


def _sound_lines(path: Path) -> Iterator[bytes]:
    left = _sound_length(path)
    with gzip.open(path) as file, suppress(EOFError, OSError, zlib.error):
        while left and (line := file.readline(left)).endswith(b"\n"):
            left -= len(line)
            yield line


def _sound_length(path: Path) -> int:
    """How much unpacks before the first gzip member that fails. One that is cut off counts."""
    checked = unpacked = 0
    member = zlib.decompressobj(wbits=31)
    with path.open("rb") as file:
        while data := member.unused_data or file.read(_CHUNK):
            member = zlib.decompressobj(wbits=31) if member.eof else member
            try:
                unpacked += len(member.decompress(data))
            except zlib.error:
                return checked
            checked = unpacked if member.eof else checked
    return unpacked
