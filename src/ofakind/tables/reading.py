"""The one reader of people's tables: sheets, decks, pair files and filled-in disputes."""

import os
import re
import sys
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

from ofakind.errors import InputError
from ofakind.limits import check_answer
from ofakind.tables import objects
from ofakind.tables.delimited import read_delimited
from ofakind.tables.grid import MAX_BYTES, MAX_ROWS, Converted, Row, find_header, too_many_rows
from ofakind.tables.names import ColumnNames, says_total
from ofakind.text import decode

# A path, "-" for standard input, an open file, a DataFrame or a list of dicts.
Source: TypeAlias = Any
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SUM = re.compile(r"[-+]?\d[\d\s.,]*%?|=.*|-")  # a number, a formula or a dash for none


@dataclass(frozen=True)
class Table:
    """Rows of text under a header. Every cell is text, with no space around it."""

    name: str
    header: Sequence[str]
    rows: Sequence[Row]
    names: ColumnNames

    def find(self, field: str) -> int | None:
        """The column that goes by one of the field's names, if there is one."""
        places = self.names.places(field, self.header)
        if len(places) > 1:
            places = [p for p in places if any(row.get(p) for row in self.rows)] or places[:1]
        if len(places) > 1:
            rivals = " and ".join(repr(self.header[place]) for place in places)
            raise self.error(f"the columns {rivals} could each be the {field}; rename all but one")
        return places[0] if places else None

    def require(self, field: str, way_out: str = "") -> int:
        """The column of a field that the table must have."""
        if (place := self.find(field)) is None:
            wanted = self.names.chosen.get(field, field)
            found = ", ".join(repr(heading[:40]) for heading in self.header[:12] if heading)
            way_out = way_out or "Put that name at the top of its column."
            raise self.error(f"no {wanted!r} column among {found}. {way_out}")
        return place

    def answer(self, row: Row, column: int | None) -> str:
        """A cell that holds an answer, within the limit on length."""
        text = row.get(column)
        if isinstance(text, Converted):
            self.warn(f"{text[:40]!r} was not saved as text, so it may not be what was typed", row)
        try:
            return str(check_answer(text))
        except InputError as error:
            raise self.error(f"{error}; shorten it", row) from None

    def without_totals(self, *answers: int | None) -> "Table":
        """The table less its rows of sums: a label such as "Total", and then only numbers.

        A row that holds the word as an answer, and fills all these columns of `answers`, stays.
        """
        rows = []
        for row in self.rows:
            label = next(filter(None, row.cells), "")
            if says_total(label) and _sums_up(row, label, answers, last=row is self.rows[-1]):
                self.warn(f"{label!r} is taken for a row of sums, and left out", row)
            else:
                rows.append(row)
        return replace(self, rows=rows)

    def error(self, cause: str, row: Row | None = None) -> InputError:
        """An error that names the file and the row."""
        return InputError(self._placed(cause, row))

    def warn(self, cause: str, row: Row | None = None) -> None:
        """Give a warning that names the file and the row."""
        warnings.warn(self._placed(cause, row), stacklevel=1)

    def _placed(self, cause: str, row: Row | None) -> str:
        return f"{self.name}, row {row.number}: {cause}" if row else f"{self.name}: {cause}"


def read_table(
    source: Source,
    fields: Iterable[str],
    *,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    worksheet: str | None = None,
    needs_header: bool = True,
) -> Table:
    """Read CSV, TSV, XLSX, JSON lines or a DataFrame, and find the header by its `fields`.

    `columns` gives the headings of fields that have unusual ones.
    """
    name, names = _name(source), ColumnNames(fields, columns)
    try:
        rows = _read(source, name, names, encoding, worksheet)
        if not rows:
            raise InputError("the file is empty")
        header = find_header(rows, names)
        start = 0 if rows[0].number == 0 else -header.earliness  # keys are a header for sure
        if header.names or needs_header or rows[0].number == 0:
            table = Table(name, rows[start].cells, rows[start + 1 :], names)
        else:
            table = Table(name, (), rows, names)
        if len(table.rows) > MAX_ROWS:
            raise too_many_rows()
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from None
    if table.header:
        _check_margins(table, rows[:start])
    for field in names.chosen:
        table.require(field, "Check its spelling.")
    return table


def _sums_up(row: Row, label: str, answers: Sequence[int | None], *, last: bool) -> bool:
    if row.cells.index(label) in answers and all(map(row.get, answers)):
        return False
    _, *figures = filter(None, row.cells)
    # Further up, a word that stands alone may head a block of rows.
    return all(map(_SUM.fullmatch, figures)) if figures else last


def _name(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return "standard input" if source == "-" else str(source)
    return str(source.name) if hasattr(source, "read") and hasattr(source, "name") else "the table"


def _read(
    source: Source, name: str, names: ColumnNames, encoding: str | None, worksheet: str | None
) -> list[Row]:
    if hasattr(source, "itertuples"):
        return list(objects.read_frame(source))
    if isinstance(source, list | tuple):
        return objects.read_records(enumerate(source, 1))
    data, suffix = _contents(source), Path(name).suffix.lower()
    if isinstance(data, str):
        data, encoding = data.encode("utf-8", "replace"), "utf-8"
    if data.startswith(_OLD_OFFICE):
        raise InputError("an old XLS workbook, or one with a password; save it as XLSX or CSV")
    if data.startswith(_ZIP):
        from ofakind.tables.workbook import read_workbook

        return read_workbook(data, name, names, worksheet)
    if worksheet is not None:
        raise InputError("this is not a workbook, so it has no worksheets")
    text = decode(data, name, encoding)
    if suffix in (".json", ".jsonl", ".ndjson") or objects.LOOKS_LIKE_JSON.match(text):
        return objects.read_json(text)
    return list(read_delimited(text, names, plain=suffix == ".txt"))


def _contents(source: Source) -> bytes | str:
    too_big = InputError(f"larger than the limit of {MAX_BYTES >> 20} MB; split the file")
    if source == "-":
        if sys.stdin is None or sys.stdin.isatty():
            raise InputError("nothing is piped in; name a file instead")
        source = getattr(sys.stdin, "buffer", sys.stdin)
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if path.stat().st_size > MAX_BYTES:
            raise too_big
        with path.open("rb") as file:
            return _contents(file)
    if not hasattr(source, "read"):
        raise InputError(f"expected a path, a file or a DataFrame, not {type(source).__name__}")
    if len(data := source.read(MAX_BYTES + 1)) > MAX_BYTES:
        raise too_big
    return data


def _check_margins(table: Table, above: Sequence[Row]) -> None:
    """Nothing that looks like data may lie unread above the header or to its right."""
    named = [place for place, heading in enumerate(table.header) if heading]
    for row in above:
        if sum(map(bool, row.cells)) >= len(named):
            table.warn("left out, as it is above the header", row)
    width = max(named, default=-1) + 1
    beyond = [row for row in table.rows if any(row.cells[width:])]
    for row in beyond:
        if row.cells[width - 1] and row.cells[width]:
            raise table.error(
                f"{row.cells[width][:40]!r} is under no heading. If it belongs to the cell before "
                'it, put the whole text in "quotation marks"; if not, give its column a heading.',
                row,
            )
    if beyond:
        table.warn("the cells to the right of the last heading are left out", beyond[0])
