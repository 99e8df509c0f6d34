"""Writing tables that are safe to open in a spreadsheet."""

import codecs
import csv
import json
import re
import tempfile
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import TextIO

from ofakind.errors import InputError
from ofakind.files import FileName, destination, replacing
from ofakind.tables.formulas import guarded
from ofakind.tables.grid import EXCEL_ROWS

SUFFIXES = (".csv", ".tsv", ".xlsx", ".jsonl")
_WIDEST_COLUMN = 50
# What XML cannot hold, and an underscore that would be read as the start of its escape.
_ESCAPED = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
Rows = Iterable[Sequence[object]]


def check_destination(name: FileName) -> Path:
    """The path, if a table can be saved there. Call it before any long work."""
    if Path(name).suffix.lower() not in SUFFIXES:
        raise InputError(f"{name}: the name must end in one of {', '.join(SUFFIXES)}")
    return destination(name)


def save_table(path: FileName, columns: Sequence[str], rows: Rows) -> None:
    """Write the format that the name asks for. Text stays text, and a failure changes nothing."""
    suffix = check_destination(path).suffix.lower()
    if suffix in (".csv", ".tsv"):
        save_csv(path, columns, rows, "\t" if suffix == ".tsv" else ",")
        return
    with replacing(path) as draft:
        if suffix == ".xlsx":
            _write_workbook(draft, columns, list(rows))
        else:
            with draft.open("w", encoding="utf-8") as file:
                file.writelines(json.dumps(dict(zip(columns, r, strict=True))) + "\n" for r in rows)


def save_csv(path: FileName, columns: Sequence[str], rows: Rows, separator: str = ",") -> None:
    """Write CSV that Excel opens, one row at a time. A failure changes nothing.

    Excel reads UTF-8 only after a byte-order mark. Other programs trip over one, so a file that
    turns out to be all ASCII has none.
    """
    with (
        replacing(path) as draft,
        tempfile.TemporaryFile(
            "w+", encoding="utf-8", errors="backslashreplace", newline="", dir=draft.parent
        ) as body,
        draft.open("wb") as file,
    ):
        write_csv(body, columns, rows, separator)
        body.seek(0)
        if not all(map(str.isascii, body)):
            file.write(codecs.BOM_UTF8)
        body.seek(0)
        file.writelines(map(str.encode, body))


def write_csv(file: TextIO, columns: Sequence[str], rows: Rows, separator: str = ",") -> None:
    """Write CSV with an apostrophe before would-be formulas, which `read_table` takes off."""
    csv.writer(file, delimiter=separator).writerows(
        [guarded(cell, separator) if isinstance(cell, str) else cell for cell in row]
        for row in chain([columns], rows)
    )


def _write_workbook(path: Path, columns: Sequence[str], rows: list[Sequence[object]]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    if len(rows) >= EXCEL_ROWS:
        raise InputError(f"{len(rows):,} rows do not fit in a worksheet; save them as CSV")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("ofakind")
    sheet.freeze_panes = "A2"
    for place, cells in enumerate(zip(columns, *rows[:200], strict=True), 1):
        width = max(12, *(len(str(cell)) for cell in cells)) + 2
        sheet.column_dimensions[get_column_letter(place)].width = min(width, _WIDEST_COLUMN)

    def text_cell(text: str, font: Font | None = None) -> object:
        cell = WriteOnlyCell(sheet, _ESCAPED.sub(lambda c: f"_x{ord(c[0]):04X}_", text) or None)
        cell.data_type, cell.number_format = "s", "@"  # what is typed here later stays text too
        if font:
            cell.font = font
        return cell

    with path.open("wb") as file:
        sheet.append([text_cell(column, Font(bold=True)) for column in columns])
        for row in rows:
            sheet.append([text_cell(cell) if isinstance(cell, str) else cell for cell in row])
        book.save(file)
