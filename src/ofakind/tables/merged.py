"""A worksheet's merged cells, of which the file gives text to the top left one alone."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ofakind.tables.grid import MAX_COLUMNS, Covered, Row


class Merge(NamedTuple):
    """A merged range. Rows count from 1, as a row's number does, and columns from 0."""

    top: int
    bottom: int
    left: int
    right: int


def unmerged(rows: Iterable[Row], merges: Iterable[Merge]) -> Iterator[Row]:
    """The rows, with a merged cell's text in each of its rows and its other columns `Covered`."""
    waiting = sorted((merge for merge in merges if merge.left < MAX_COLUMNS), reverse=True)
    current: dict[int, tuple[Merge, str]] = {}  # by left column
    for row in rows:
        while waiting and waiting[-1].top <= row.number:
            merge = waiting.pop()
            if merge.top == row.number and row.get(merge.left):
                current[merge.left] = merge, row.get(merge.left)
        current = {left: open_ for left, open_ in current.items() if open_[0].bottom >= row.number}
        if current and any(row.cells):
            width = min(MAX_COLUMNS, max(merge.right for merge, _ in current.values()) + 1)
            cells = [*row.cells, *[""] * (width - len(row.cells))]
            reached = 0  # ranges overlap only in a damaged file
            for (_, _, left, right), text in (current[left] for left in sorted(current)):
                if left >= reached:
                    reached = min(right + 1, width)
                    cells[left:reached] = [text, *[Covered(left)] * (reached - left - 1)]
            row = Row(row.number, cells)
        yield row
