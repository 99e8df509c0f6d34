"""Rows of text, as each file format hands them over, and the limits on their size."""

import datetime
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from ofakind.errors import InputError
from ofakind.tables.names import ColumnNames

MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 20_000_000
MAX_BYTES = 256 * 2**20  # of a file, and of a workbook once unpacked
HEADER_WITHIN = 30  # rows that are not empty
EXCEL_ROWS = 2**20


class Row(NamedTuple):
    """A row that is not empty, with its number as an editor or a spreadsheet shows it."""

    number: int
    cells: Sequence[str]

    def get(self, column: int | None) -> str:
        """The text in a column; blank if the table or the row has no such column."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Converted(str):
    """The text of a cell that held something else, such as a date. It may not be what was typed."""


class Covered(str):
    """A blank cell that is part of a merged one, which begins in the column `origin`."""

    origin: int

    def __new__(cls, origin: int) -> "Covered":
        cell = super().__new__(cls)
        cell.origin = origin
        return cell


def cell_text(value: object) -> str:
    """A value as a person would type it."""
    match value:
        case str():
            return value.strip()
        case None:
            return ""
        case float() if math.isnan(value):
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case tuple():  # the levels of a DataFrame's heading
            return ": ".join(filter(None, map(cell_text, value)))
        case datetime.date() | datetime.time() | datetime.timedelta() | list() | dict():
            return Converted(str(value).removesuffix(" 00:00:00"))
    return str(value)


def too_many_rows() -> InputError:
    """The refusal of a table that is too long."""
    return InputError(f"more rows than the limit of {MAX_ROWS:,}; split the file")


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows that are not empty, for as long as they stay within the limits."""
    count = cells = 0
    for row in rows:
        cells += len(row.cells)
        if cells > MAX_CELLS:
            raise InputError(f"more cells than the limit of {MAX_CELLS:,}; split the file")
        if any(row.cells):
            count += 1
            if count > MAX_ROWS + HEADER_WITHIN:
                raise too_many_rows()
            if any(row.cells[MAX_COLUMNS:]):
                raise InputError(f"row {row.number} is past the limit of {MAX_COLUMNS:,} columns")
            yield row


class Header(NamedTuple):
    """A row's claim to be the header. The greatest claim wins."""

    names: int  # how many wanted columns it names
    width: int  # so that a line such as "Name, Game night" above the header does not win
    earliness: int


def find_header(rows: Iterable[Row], names: ColumnNames) -> Header:
    """The best claim among the first rows. That row's index is minus its `earliness`."""
    best, reach = Header(0, 0, 0), 0
    for index, row in enumerate(islice(rows, HEADER_WITHIN)):
        claim = Header(names.count(row.cells), min(3, sum(map(bool, row.cells))), -index)
        below_a_header = best.width == 3 and reach >= _reach(row)
        if claim > best and (not below_a_header or _surely_names(row, names, best.names)):
            best, reach = claim, _reach(row)
    return best


def _reach(row: Row) -> int:
    return max((place for place, cell in enumerate(row.cells) if cell), default=0)


def _surely_names(row: Row, names: ColumnNames, rival: int) -> bool:
    """Whether a row is more than one of data in which an answer is "cat" or "time"."""
    cells = list(filter(None, row.cells))
    leading = sum(1 for _ in takewhile(names.is_usual, cells))
    return leading > rival or sum(names.knows(c, names.ranks) for c in cells) > len(cells) / 2
