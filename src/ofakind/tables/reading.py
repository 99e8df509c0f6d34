"""The one reader of people's tables: sheets, decks, pair files and filled-in disputes."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

from ofakind.errors import InputError
from ofakind.tables import objects
from ofakind.tables.archives import zipped_table
from ofakind.tables.delimited import read_delimited
from ofakind.tables.grid import MAX_BYTES, MAX_ROWS, Row, find_header, too_many_rows
from ofakind.tables.names import ColumnNames
from ofakind.tables.table import Table
from ofakind.text import decode

# A path, "-" for standard input, an open file, a DataFrame or a list of dicts.
Source: TypeAlias = Any
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_UNREAD = {
    b"\xd0\xcf\x11\xe0": "an old XLS workbook, or one with a password; save it as XLSX or CSV",
    b"\x1f\x8b": "a gzip file; unpack it",
    b"%PDF-": "a PDF; save the table as XLSX or CSV",
}


def read_table(
    source: Source,
    fields: Iterable[str],
    *,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    worksheet: str | None = None,
    needs_header: bool = True,
) -> Table:
    """Read CSV, TSV, XLSX, JSON lines, a zip of one or a DataFrame; find the header by `fields`.

    `columns` gives the headings of fields that have unusual ones.
    """
    names = ColumnNames(fields, columns)
    table = open_table(source, names, encoding, worksheet, needs_header=needs_header)
    if table.header:
        table.check_margins()
    for field in names.chosen:
        table.require(field, "Check its spelling.")
    return table


def open_table(
    source: Source,
    names: ColumnNames,
    encoding: str | None = None,
    worksheet: str | None = None,
    *,
    needs_header: bool = True,
) -> Table:
    """`read_table` with no check of the rows against the header, which may take several rows."""
    table = Table(_name(source), (), (), names)
    try:
        rows = _read(source, table.name, names, encoding, worksheet, table.warn)
        if not rows:
            raise InputError("the file is empty")
        header = find_header(rows, names)
        start = 0 if rows[0].number == 0 else -header.earliness  # keys are a header for sure
        if header.names or needs_header or rows[0].number == 0:
            table = replace(table, header=rows[start].cells, above=rows[:start])
            rows = rows[start + 1 :]
        if len(rows) > MAX_ROWS:
            raise too_many_rows()
    except InputError as error:
        raise table.error(str(error)) from None
    except OSError as error:
        raise table.error(str(error.strerror or error)) from None
    return replace(table, rows=rows)


def _name(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return "standard input" if source == "-" else str(source)
    return str(source.name) if hasattr(source, "read") and hasattr(source, "name") else "the table"


def _read(
    source: Source,
    name: str,
    names: ColumnNames,
    encoding: str | None,
    worksheet: str | None,
    warn: Callable[[str], None],
) -> list[Row]:
    if hasattr(source, "itertuples"):
        return list(objects.read_frame(source))
    if isinstance(source, list | tuple):
        return objects.read_records(enumerate(source, 1))
    data, suffix = _contents(source), Path(name).suffix.lower()
    if isinstance(data, str):
        data, encoding = data.encode("utf-8", "replace"), "utf-8"
    if data.startswith(_ZIP) and (inner := zipped_table(data)):
        suffix, data = Path(inner[0]).suffix.lower(), inner[1]
        if data.startswith(_ZIP) and zipped_table(data):
            raise InputError("a zip file inside a zip file; unzip it")
    for start, cause in _UNREAD.items():
        if data.startswith(start):
            raise InputError(cause)
    if data.startswith(_ZIP):
        from ofakind.tables.workbook import read_workbook

        return read_workbook(data, names, worksheet, warn)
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
