"""A run's two files of games: the records, and the index that says where each deal's are."""

import gzip
import json
import operator
import zlib
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from ofakind.errors import InputError
from ofakind.formats import DAMAGE
from ofakind.play.record import Record
from ofakind.tournament.schedule import LineUp

INDEX, RECORDS = "deals.jsonl", "records.jsonl.gz"
_COMPRESSION = 3
_ENDING = ("scores", "winners", "fault")
_BAD_GZIP = (gzip.BadGzipFile, EOFError, zlib.error)

Deal = dict[str, Any]  # a line of the index


class Played(NamedTuple):
    """One deal in all its rotations, ready to be stored."""

    line_up: LineUp
    games: list[dict[str, Any]]  # each with its scores, winners and fault
    records: bytes

    @classmethod
    def of(cls, line_up: LineUp, records: Sequence[Record]) -> "Played":
        """Pack a deal's records."""
        return cls.packed(line_up, [record.to_json() for record in records])

    @classmethod
    def packed(cls, line_up: LineUp, stored: Sequence[dict[str, Any]]) -> "Played":
        """Pack records that are JSON already."""
        games = [{key: game[key] for key in _ENDING} for game in stored]
        lines = "".join([json.dumps(game) + "\n" for game in stored])
        return cls(line_up, games, gzip.compress(lines.encode(), _COMPRESSION, mtime=0))


class Extent(NamedTuple):
    """How far the two files agree, and what lies beyond."""

    deals: int
    index_bytes: int
    records_bytes: int
    listed: int  # the deals that the index lists
    # "": at most a torn end. "short": the records end too soon. "unlisted": the index does.
    # "damaged": the records are not what the index says.
    trouble: str


def index_line(number: int, played: Played, offset: int) -> bytes:
    """The line of a deal whose records begin at this offset."""
    place = {"offset": offset, "size": len(played.records)}
    line = {"deal": number, "line_up": played.line_up, "games": played.games, **place}
    return json.dumps(line, separators=(",", ":")).encode() + b"\n"


def unpack(records: bytes) -> list[dict[str, Any]]:
    """The stored records of one deal."""
    return [json.loads(line) for line in gzip.decompress(records).splitlines()]


def read_index(folder: Path) -> Iterator[Deal]:
    """Every whole line, in order. Safe while a run is writing."""
    return (deal for deal, _ in _lines(folder))


def find_deal(folder: Path, number: int) -> Deal:
    """The line of one whole deal, without parsing the lines before it."""
    with (folder / INDEX).open("rb") as file:
        return json.loads(next(islice(filter(bytes.strip, file), number, None)))


def read_records(folder: Path, deal: Deal) -> list[dict[str, Any]]:
    """The stored records of the deal that has this line in the index."""
    with (folder / RECORDS).open("rb") as file:
        file.seek(deal["offset"])
        try:
            return unpack(file.read(deal["size"]))
        except (*_BAD_GZIP, ValueError):
            place = f"{folder / RECORDS}: deal {deal['deal']}"
            raise InputError(f"{place} is damaged. {way_out(folder)}") from None


def way_out(folder: Path) -> str:
    """The advice that goes with any damage."""
    return (
        f"`ofakind tournament {folder} --repair` keeps every whole game before the damage, "
        "and a resumed run plays the rest again."
    )


def measure(folder: Path) -> Extent:
    """Check each line of the index against the records that it points at."""
    if not (folder / RECORDS).exists():
        if next(_lines(folder), None):
            raise InputError(
                f"{folder}: {RECORDS} is missing. If it was unpacked, pack it again with gzip, "
                f"and run `ofakind tournament {folder} --repair`."
            )
        return Extent(0, 0, 0, 0, "")
    found = Extent(0, 0, 0, 0, "")
    with (folder / RECORDS).open("rb") as file:
        lines = _lines(folder)
        for deal, length in lines:
            packed = file.read(deal["size"])
            if deal["offset"] != found.records_bytes or not _agrees(packed, deal):
                cut_off = len(packed) < deal["size"] and _state(packed) == "torn"
                listed = found.deals + 1 + sum(1 for _ in lines)
                return found._replace(listed=listed, trouble="short" if cut_off else "damaged")
            found = Extent(found.deals + 1, length, file.tell(), found.deals + 1, "")
        return found._replace(trouble="unlisted" if _state(file.read(2**22)) == "whole" else "")


def _agrees(packed: bytes, deal: Deal) -> bool:
    try:
        heads = (
            line.partition(b', "actions": ')[0] for line in gzip.decompress(packed).splitlines()
        )
        games = json.loads(b"[%b}]" % b"},".join(heads))
        return [{key: game[key] for key in _ENDING} for game in games] == deal["games"]
    except (*_BAD_GZIP, *DAMAGE):
        return False


def _state(packed: bytes) -> str:
    """Whether these bytes begin with a "whole" gzip member, a "torn" one, or "neither"."""
    member = zlib.decompressobj(wbits=31)
    try:
        member.decompress(packed, 2**28)
    except zlib.error:
        return "neither"
    return "whole" if member.eof or member.unconsumed_tail else "torn"


def _lines(folder: Path) -> Iterator[tuple[Deal, int]]:
    """Each whole line, with the length of the index up to its end."""
    if not (folder / INDEX).exists():
        return
    with (folder / INDEX).open("rb") as file:
        length = deals = 0
        for number, line in enumerate(file, 1):
            length += len(line)
            if line.isspace() or not line.endswith(b"\n"):
                continue
            try:
                deal = json.loads(line)
                place = [operator.index(deal[key]) for key in ("deal", "offset", "size")]
                if (
                    place[0] != deals
                    or min(place) < 0
                    or len(deal["games"]) != len(deal["line_up"])
                ):
                    raise ValueError("not the next deal")
            except DAMAGE:
                cause = f"{folder / INDEX}: line {number} is damaged"
                raise InputError(f"{cause}. {way_out(folder)}") from None
            deals += 1
            yield deal, length
