"""CSV and its kin."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from ofakind.errors import InputError
from ofakind.tables.formulas import unguarded
from ofakind.tables.grid import HEADER_WITHIN, MAX_ROWS, Row, filled, find_header, too_many_rows
from ofakind.tables.names import ColumnNames

if TYPE_CHECKING:
    from _csv import Reader

SEPARATORS = ",\t;|"
NO_SEPARATOR = "\x1f"
MAX_LINE_LENGTH = 100_000
MAX_LINES = 3 * MAX_ROWS  # with the empty ones
_DECORATION = re.compile(r"```\w*\s*$|\|[-:| ]*---[-:| ]*$")  # a Markdown fence or rule


def split_lines(text: str) -> list[str]:
    """The lines of a file that is within the limits."""
    if text.count("\n") > MAX_LINES:
        raise too_many_rows()
    return text.split("\n")


def read_delimited(text: str, names: ColumnNames, *, plain: bool) -> Iterator[Row]:
    """The rows. In a `plain` file with no header, each line is one cell."""
    lines = split_lines(text)
    if max(map(len, lines)) > MAX_LINE_LENGTH:
        number = max(range(len(lines)), key=lambda index: len(lines[index])) + 1
        raise InputError(f"line {number} is over the limit of {MAX_LINE_LENGTH:,} characters")
    lines = ["" if _DECORATION.match(line) else line + "\n" for line in lines]
    if declared := re.fullmatch(r'"?sep=([^"\n])"?\W*', lines[0], re.IGNORECASE):
        lines[0], separator = "", declared[1]
    else:
        separator = _separator(lines, names, plain)
    if len(lines) > MAX_ROWS:
        _check_length(lines, separator, names)
    return _rows(lines, separator)


def _check_length(lines: Sequence[str], separator: str, names: ColumnNames) -> None:
    """Count the rows before any is built, which is several times faster."""
    above = 1 - find_header(_rows(lines, separator), names).earliness
    with suppress(csv.Error):  # reading reports it, with its row
        if sum(map(any, _reader(lines, separator))) > MAX_ROWS + above:
            raise too_many_rows()


def _separator(lines: Sequence[str], names: ColumnNames, plain: bool) -> str:
    """The separator under which a row names the most columns."""
    top = list(islice(filter(str.strip, lines), HEADER_WITHIN))
    samples = {
        separator: [Row(0, _cells(next(_reader([line], separator)), separator)) for line in top]
        for separator in SEPARATORS
    }
    headers = {separator: find_header(rows, names) for separator, rows in samples.items()}

    def width(separator: str) -> int:
        rows, header = samples[separator], headers[separator]
        if header.names:
            return len(rows[-header.earliness].cells)
        return 1 if plain else min((len(row.cells) for row in rows[-3:]), default=1)

    best = max(SEPARATORS, key=lambda separator: (headers[separator].names, width(separator)))
    return best if width(best) > 1 else NO_SEPARATOR


def _reader(lines: Sequence[str], separator: str, strict: bool = False) -> "Reader":
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _cells(record: list[str], separator: str) -> list[str]:
    return [unguarded(cell, separator).strip() for cell in record]


def _rows(lines: Sequence[str], separator: str) -> Iterator[Row]:
    def numbered() -> Iterator[Row]:
        reader, start = _reader(lines, separator), 0
        try:
            for record in reader:
                if reader.line_num > start + 1:
                    _check_quotes(lines[start : reader.line_num], record, separator)
                yield Row(start + 1, _cells(record, separator))
                start = reader.line_num
        except csv.Error:
            raise InputError(
                f'row {start + 1} opens a quotation mark (") and does not close it, so it would '
                "swallow the rows below; close it or remove it"
            ) from None

    return filled(numbered())


def _check_quotes(lines: Sequence[str], record: list[str], separator: str) -> None:
    """A cell may hold a line break, but not the rows that a stray quotation mark has caught."""
    list(_reader(lines, separator, strict=True))
    least = max(2, len(record) - 1)
    if any(line.count(separator) >= least for cell in record for line in cell.split("\n")[1:]):
        raise csv.Error
