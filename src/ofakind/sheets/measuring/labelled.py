"""An answer sheet whose `thing` column says which answers match."""

import io
import sys
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from ofakind.sheets.layouts.reading import read_sheet
from ofakind.sheets.sheet import Prompt, Sheet
from ofakind.tables.grid import MAX_BYTES
from ofakind.tables.names import label_key
from ofakind.tables.reading import Source, Table, read_table

_FIELDS = ("round", "category", "adjective", "player", "answer", "thing", "near")


class Label(NamedTuple):
    """What an answer names, and the wider set within which a table could rule either way."""

    thing: str  # empty for a non-answer
    near: str

    def matches(self, other: "Label") -> bool | None:
        """Whether the two answers match, or None if the pair is not scored."""
        if not (self.thing and other.thing):
            return False
        return self.thing == other.thing or (None if self.near == other.near != "" else False)


@dataclass(frozen=True)
class LabelledSheet:
    """A sheet, with a label for each seat of each of its prompts."""

    name: str
    sheet: Sheet
    labels: tuple[tuple[Label, ...], ...]  # in the order of `prompts`

    @property
    def prompts(self) -> list[Prompt]:
        """Every round's prompts."""
        return _prompts(self.sheet)


def read_labelled_sheet(source: Source) -> LabelledSheet:
    """Read a sheet that has a row for each answer, a `thing` column and perhaps a `near` one."""
    again = rereadable(source)
    with warnings.catch_warnings(action="ignore"):  # `read_sheet` gives them, once
        table = read_table(again(), _FIELDS)
    answer, thing, near = table.require("answer"), table.require("thing"), table.find("near")
    own = [place for place in (thing, near) if place is not None]
    sheet = read_sheet(again(), ignore=[table.header[place] for place in own])
    found = [Label(label_key(row.get(thing)), label_key(row.get(near))) for row in table.rows]
    labels = tuple(
        tuple(found[int(row)] if row else Label("", "") for row in prompt.answers)
        for prompt in _prompts(_row_numbers(table, answer, own))
    )
    if not any(label.thing for prompt in labels for label in prompt):
        raise table.error("the 'thing' column is empty; give answers that match the same text")
    return LabelledSheet(Path(table.name).name, sheet, labels)


def is_sheet(source: Source) -> bool:
    """Whether a table holds single answers, rather than pairs in columns `a` and `b`."""
    with warnings.catch_warnings(action="ignore"):
        table = read_table(source, (*_FIELDS, "a", "b", "label", "kind"))
    return table.find("b") is None and (table.find("thing"), table.find("answer")) != (None, None)


def rereadable(source: Source) -> Callable[[], Source]:
    """A function that gives the source afresh. A pipe or an open file can be read only once."""
    if isinstance(source, str) and source == "-" and sys.stdin and not sys.stdin.isatty():
        source = sys.stdin.buffer
    if not hasattr(source, "read") or isinstance(source, pd.DataFrame):
        return lambda: source
    data = source.read(MAX_BYTES + 1)

    def again() -> Source:
        copy: Source = io.StringIO(data) if isinstance(data, str) else io.BytesIO(data)
        copy.name = getattr(source, "name", "the table")
        return copy

    return again


def _prompts(sheet: Sheet) -> list[Prompt]:
    return [prompt for prompts in sheet.rounds for prompt in prompts]


def _row_numbers(table: Table, answer: int, left_out: list[int]) -> Sheet:
    """The same sheet with each answer replaced by its row, which shows where the reader puts it."""
    kept = [place for place in range(len(table.header)) if place not in left_out]

    def rows() -> Iterator[list[str]]:
        for at, row in enumerate(table.rows):
            numbered = answer if row.get(answer) and row.cells != table.header else None
            yield [str(at) if place == numbered else row.get(place) for place in kept]

    with warnings.catch_warnings(action="ignore"):
        return read_sheet(pd.DataFrame(rows(), columns=[table.header[place] for place in kept]))
