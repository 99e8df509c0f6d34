"""What a column's cells look like."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from ofakind.sheets.layouts.words import phrases, words
from ofakind.tables.grid import Row
from ofakind.tables.names import label_key
from ofakind.tables.table import Table

SAMPLE_ROWS = 200
MOSTLY = 0.75  # so that one stray cell does not change what a column is
_DATE = re.compile(r"\d{1,4}\s?[-/.年]\s?\d{1,2}\s?[-/.月]\s?\d{1,4}|\d:\d\d\b")
_ADDRESS = re.compile(r"\S@\S+\.\S|^https?://")
_LONGEST_READ = 200  # characters of a cell


def sample(table: Table) -> list[Row]:
    """The first rows that hold more than one cell, as a title or a note does not."""
    full = (row for row in table.rows if sum(map(bool, row.cells)) > 1)
    return list(islice(full, SAMPLE_ROWS)) or list(table.rows[:SAMPLE_ROWS])


def is_figure(text: str) -> bool:
    """Whether a cell has no letters but digits, as a score or a date has. A tick counts too."""
    return not any(map(str.isalpha, text)) and (any(map(str.isdigit, text)) or text in "✓✔✗✘-–")


def is_date(text: str) -> bool:
    """Whether a cell holds a date or a time of day."""
    return bool(_DATE.search(text[:_LONGEST_READ]))


def is_timestamp(text: str) -> bool:
    """Whether a cell holds both a date and a time of day."""
    return len(_DATE.findall(text[:_LONGEST_READ])) > 1


def is_address(text: str) -> bool:
    """Whether a cell holds an email address or a link."""
    return bool(_ADDRESS.search(text[:_LONGEST_READ]))


@dataclass(frozen=True)
class Cells:
    """One column of a sample of rows."""

    rows: Sequence[Row]
    place: int

    @cached_property
    def filled(self) -> list[str]:
        """The cells that are not blank."""
        return [text[:_LONGEST_READ] for row in self.rows if (text := row.get(self.place))]

    @cached_property
    def distinct(self) -> int:
        """How many different texts there are."""
        return len(set(map(label_key, self.filled)))

    def mostly(self, test: Callable[[str], object]) -> bool:
        """Whether there are cells, and most of them pass a test."""
        return 0 < sum(bool(test(text)) for text in self.filled) >= MOSTLY * len(self.filled)

    @cached_property
    def addresses(self) -> bool:
        """Whether these are email addresses or links."""
        return self.mostly(is_address)

    @cached_property
    def stamps(self) -> bool:
        """Whether these are dates, times or addresses, as a form fills in by itself."""
        return self.mostly(is_date) or self.addresses

    @cached_property
    def closed(self) -> bool:
        """Whether these are figures or ticks, or such words as yes, no and agree."""
        return self.mostly(lambda text: is_figure(text) or words(text) in phrases("closed"))

    @property
    def sparse(self) -> bool:
        """Whether half of the rows, or more, are blank here."""
        return len(self.filled) <= len(self.rows) / 2

    @property
    def prose(self) -> bool:
        """Whether these are remarks: no two alike, and either few or long."""
        long = self.mostly(lambda text: len(text.split()) > 4)
        return self.distinct == len(self.filled) and (self.sparse or long)

    @property
    def could_be_names(self) -> bool:
        """Whether nearly every row has a short text of its own."""
        wordy = self.mostly(lambda text: not is_figure(text) and len(text.split()) <= 4)
        return wordy and not self.closed and self.distinct > len(self.rows) / 2
