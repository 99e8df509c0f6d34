"""Rows of text under a header, with messages that name the file and the row."""

import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from ofakind.errors import InputError
from ofakind.limits import check_answer
from ofakind.tables.grid import Converted, Row
from ofakind.tables.names import ColumnNames, is_spreadsheet_error, says_total

_SUM = re.compile(r"[-+]?\d[\d\s.,]*%?|=.*|-")  # a number, a formula or a dash for none


@dataclass
class Log:
    """What a person should know of how a table was read."""

    warnings: list[str] = field(default_factory=list)
    rows_left_out: list[int] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Table:
    """Rows of text under a header. Every cell is text, with no space around it."""

    name: str
    header: Sequence[str]
    rows: Sequence[Row]
    names: ColumnNames
    above: Sequence[Row] = ()  # the rows before the header
    ignored: frozenset[int] = frozenset()  # columns that hold no field, whatever their headings
    log: Log = field(default_factory=Log)

    def places(self, field: str) -> list[int]:
        """The columns that go by the best of the field's names."""
        header = ["" if p in self.ignored else heading for p, heading in enumerate(self.header)]
        return self.names.places(field, header)

    def find(self, field: str) -> int | None:
        """The column that goes by one of the field's names, if there is one."""
        places = self.places(field)
        if len(places) > 1:
            places = [p for p in places if any(row.get(p) for row in self.rows)] or places[:1]
        if len(places) > 1:
            raise self.error(
                f"the columns {self.listed(places)} could each be the {field}; rename all but one"
            )
        return places[0] if places else None

    def require(self, field: str, way_out: str = "") -> int:
        """The column of a field that the table must have."""
        if (place := self.find(field)) is None:
            wanted = self.names.chosen.get(field, field)
            found = self.listed(place for place, heading in enumerate(self.header) if heading)
            way_out = way_out or "Put that name at the top of its column."
            raise self.error(f"no {wanted!r} column among {found}. {way_out}")
        return place

    def listed(self, places: Iterable[int], most: int = 12) -> str:
        """Some columns' headings, for a message."""
        headings = [repr(self.header[place][:60]) for place in places]
        more = f" and {len(headings) - most:,} more" if len(headings) > most else ""
        return ", ".join(headings[:most]) + more

    def ignoring(self, places: Iterable[int]) -> "Table":
        """The table in which these columns hold no field."""
        return replace(self, ignored=self.ignored | set(places))

    def answer(self, row: Row, column: int | None) -> str:
        """A cell that holds an answer, within the limit on length. An error value is blank."""
        text = row.get(column)
        if isinstance(text, Converted):
            self.warn(f"{text[:40]!r} was not saved as text, so it may not be what was typed", row)
        elif is_spreadsheet_error(text):
            self.warn(f"{text} is a spreadsheet's error, and counts as blank; type it as text", row)
            return ""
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
                self.leave_out(f"{label!r} is taken for a row of sums, and left out", row)
            else:
                rows.append(row)
        return replace(self, rows=rows)

    @property
    def width(self) -> int:
        """The number of columns as far as the last heading."""
        return max((place for place, heading in enumerate(self.header) if heading), default=-1) + 1

    def overflowing(self) -> list[Row]:
        """The rows whose text runs on past the last heading, as after a comma in an answer."""
        width = self.width
        return [
            row
            for row in self.rows
            if len(row.cells) > width and row.cells[width] and row.get(width - 1)
        ]

    def check_margins(self, way_out: str = "") -> None:
        """Nothing that looks like data may lie unread above the header or to its right."""
        width = self.width
        for row in self.above:
            if sum(map(bool, row.cells)) >= sum(map(bool, self.header)):
                self.leave_out("left out, as it is above the header", row)
        for row in self.overflowing():
            raise self.error(
                f"{row.cells[width][:40]!r} is under no heading. If it belongs to the cell before "
                'it, put the whole text in "quotation marks"; if not, give its column a heading.'
                + way_out,
                row,
            )
        if beyond := next((row for row in self.rows if any(row.cells[width:])), None):
            self.warn("the cells to the right of the last heading are left out", beyond)

    def error(self, cause: str, row: Row | None = None) -> InputError:
        """An error that names the file and the row."""
        return InputError(self._placed(cause, row))

    def warn(self, cause: str, row: Row | None = None) -> None:
        """Give a warning that names the file and the row."""
        self.log.warnings.append(message := self._placed(cause, row))
        warnings.warn(message, stacklevel=1)

    def leave_out(self, warning: str, *rows: Row) -> None:
        """Put on record that rows are not read, with a warning that names the first."""
        self.log.rows_left_out += (row.number for row in rows)
        self.warn(warning, rows[0])

    def _placed(self, cause: str, row: Row | None) -> str:
        return f"{self.name}, row {row.number}: {cause}" if row else f"{self.name}: {cause}"


def _sums_up(row: Row, label: str, answers: Sequence[int | None], *, last: bool) -> bool:
    if row.cells.index(label) in answers and all(map(row.get, answers)):
        return False
    _, *figures = filter(None, row.cells)
    # Further up, a word that stands alone may head a block of rows.
    return all(map(_SUM.fullmatch, figures)) if figures else last
