"""JSON lines, lists of dicts and pandas DataFrames as rows."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ofakind.errors import InputError
from ofakind.tables.delimited import split_lines
from ofakind.tables.grid import MAX_ROWS, Row, cell_text, filled, too_many_rows
from ofakind.tables.names import name_key

LOOKS_LIKE_JSON = re.compile(r'\s*(```\w*\s*)?(\[\s*)?\{\s*"')
# What pandas calls a column, or one level of a column, that has no heading.
_UNNAMED = re.compile(r"(: )?Unnamed: \d+(_level_\d+(: )?)?")
# Numbers stay as they were written, so that 1.10 is not 1.1.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)


def read_json(text: str) -> list[Row]:
    """The header and rows of JSON lines, or of one JSON list of objects."""
    lines = ["" if line.startswith("```") else line for line in split_lines(text)]
    if next(filter(str.strip, lines), "").lstrip().startswith("["):
        return read_records(enumerate(_parse("\n".join(lines), 1), 1))
    numbered = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    if len(numbered) > MAX_ROWS:
        raise too_many_rows()
    return read_records((number, _parse(line, number)) for number, line in numbered)


def _parse(text: str, line: int) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"line {line + error.lineno - 1} is not JSON ({error.msg}); "
            "write one whole object on each line"
        ) from None
    except RecursionError:
        raise InputError(f"line {line} is nested too deeply") from None


def read_records(records: Iterable[tuple[int, object]]) -> list[Row]:
    """The header and rows of numbered mappings. Keys that differ only in case are one column."""
    header: list[str] = []
    by_name: dict[str, int] = {}
    places: dict[object, int] = {}

    def row(number: int, record: object) -> Row:
        if not isinstance(record, Mapping):
            raise InputError(f'row {number} must be an object, such as {{"answer": "cat"}}')
        for key in (key for key in record if key not in places):
            places[key] = by_name.setdefault(name_key(str(key)), len(header))
            if places[key] == len(header):
                header.append(str(key).strip())
        cells = [""] * len(header)
        for key, value in record.items():
            if cells[places[key]] and cell_text(value):
                raise InputError(f"row {number} has the key {key!r} twice; remove one")
            cells[places[key]] = cells[places[key]] or cell_text(value)
        return Row(number, cells)

    rows = list(filled(row(*numbered) for numbered in records))
    return [Row(0, header), *rows] if header else []


def read_frame(frame: Any) -> Iterator[Row]:
    """The header and rows of a DataFrame, numbered from 1. A named index counts as columns."""
    if len(frame) > MAX_ROWS:
        raise too_many_rows()
    if named := [name for name in frame.index.names if name and name not in frame.columns]:
        frame = frame.reset_index(named)
    yield Row(0, [_UNNAMED.sub("", cell_text(column)) for column in frame.columns])
    values = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    yield from filled(Row(n, [cell_text(v) for v in row]) for n, row in enumerate(values, 1))
