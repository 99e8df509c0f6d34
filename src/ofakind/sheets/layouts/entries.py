"""What each layout makes of a table: single answers, each with its prompt and its player."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from ofakind.sheets.sheet import FileLayout
from ofakind.tables.grid import Covered, Row
from ofakind.tables.table import Table

FIELDS = ("round", "category", "adjective", "prompt", "player", "answer", "chooser", "style")


@dataclass(slots=True)
class Entry:
    """One answer as a table gives it, before names are unified and rounds are formed."""

    table: Table
    row: Row
    round: str
    category: str
    adjective: str
    player: str = ""
    column: int | None = None  # of the answer
    chooser: str = ""
    style: str = ""
    answer: str = ""  # filled in once the rows to read are known
    kept: Mapping[str, int] | None = None  # further columns that the caller wants, by heading

    @property
    def written(self) -> str:
        """The answer's cell."""
        return self.row.get(self.column)

    def extra(self, heading: str) -> str:
        """The row's cell in one of the kept columns."""
        return str(self.row.get((self.kept or {}).get(heading)))

    def seen_from(self, other: "Entry") -> str:
        """This entry's place, for a message about another."""
        file = "" if self.table is other.table else f"{self.table.name}, "
        return f"{file}row {self.row.number}"


@dataclass
class Reading:
    """A table's entries, and which columns they came from."""

    table: Table
    row_per: str
    entries: list[Entry]
    used: Collection[int | None]
    player: int | None = None
    notes: list[str] = field(default_factory=list)

    def layout(self) -> FileLayout:
        """What was inferred."""
        table = self.table
        player = None if self.player is None else table.header[self.player]
        unused = (text for place, text in enumerate(table.header) if place not in self.used)
        rows = tuple(sorted(set(table.log.rows_left_out)))
        return FileLayout(table.name, self.row_per, player, tuple(filter(None, unused)), rows)


def answer_column(row: Row, place: int, answers: Collection[int]) -> int:
    """Where a row has a column's answer, which may be merged with one to its left."""
    cell = row.get(place)
    return cell.origin if isinstance(cell, Covered) and cell.origin in answers else place


def unknown_columns(table: Table, fields: Sequence[str] = (*FIELDS, "extra")) -> list[int]:
    """The columns whose headings are no names of these fields."""
    return [
        place
        for place, heading in enumerate(table.header)
        if heading and place not in table.ignored and not table.names.knows(heading, fields)
    ]
