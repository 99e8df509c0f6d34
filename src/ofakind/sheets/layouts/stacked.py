"""Headers of several rows, such as a category over its three adjectives."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from ofakind.games.three_of_a_kind.game import SPACES
from ofakind.sheets.layouts import evidence
from ofakind.sheets.layouts.entries import FIELDS
from ofakind.sheets.layouts.headings import in_threes, shared_category, unnumbered
from ofakind.sheets.layouts.words import phrases, words
from ofakind.tables.grid import Row
from ofakind.tables.names import name_key
from ofakind.tables.table import Table

_KNOWN = (*FIELDS, "extra")
_MOST_ROWS = 3


def with_whole_header(table: Table) -> Table:
    """The table with the rows of its header joined, and without that header's repeats."""
    header_rows = [list(table.header)]
    for _ in range(_MOST_ROWS - 1):
        if table.rows and _continues_header(table, table.rows[0]):
            header_rows.append(list(table.rows[0].cells))
            header = _joined(table, table.header, table.rows[0].cells)
            table = replace(table, header=header, rows=table.rows[1:])
        elif table.above and _tops_header(table, table.above[-1]):
            header_rows.append(list(table.above[-1].cells))
            header = _joined(table, table.above[-1].cells, table.header)
            table = replace(table, header=header, above=table.above[:-1])
    if len(table.header) < 2:
        return table
    # Files that were joined, and sheets with a block for each round, repeat the header.
    rows = [row for row in table.rows if row.cells not in header_rows and not _is_import_ids(row)]
    return replace(table, rows=rows)


def _is_import_ids(row: Row) -> bool:
    """Qualtrics ends its header with a row of JSON."""
    return row.cells[0].startswith('{"ImportId"')


def _continues_header(table: Table, row: Row) -> bool:
    """Whether the first row is no player's, and has headings where the header lacks them."""
    pairs = list(zip_longest(table.header, row.cells, fillvalue=""))
    known = [pair for pair in pairs if any(table.names.knows(t, _KNOWN) for t in pair if t)]
    if any(words(lower) in phrases("kind") for _, lower in pairs) and not row.get(0):
        return True
    if sum(name_key(upper) == name_key(lower) != "" for upper, lower in known) > 1:
        return row.cells != table.header  # the same columns, with the questions' full texts
    first = next(pair for pair in pairs if any(pair))
    labels = [first, *(pair for pair in known if table.names.knows(pair[0], ["player"]))]
    if any(upper and lower and name_key(upper) != name_key(lower) for upper, lower in labels):
        return False
    lower_ones = [(upper, lower) for upper, lower in pairs if lower and lower != upper]
    groups = {upper for upper, _ in lower_ones if upper}
    return len(lower_ones) >= 2 and 0 < len(groups) <= len(lower_ones) / 2 and _spans(table, pairs)


def _spans(table: Table, pairs: Sequence[tuple[str, str]]) -> bool:
    """Whether the header has gaps, or repeats, over the columns of the row below."""
    uppers = [upper for upper, lower in pairs if lower]
    return sum(not b or a == b for a, b in pairwise(uppers)) >= len(uppers) / 3


def _tops_header(table: Table, row: Row) -> bool:
    """Whether the row above holds categories, or names over each one's "answer" and "points"."""
    if len(answers := table.places("answer")) > 1:
        return all(map(row.get, answers))
    if answers or table.places("prompt") or table.places("adjective") or table.places("category"):
        return False
    open_ = [p for p, text in enumerate(table.header) if text and not _is_label(table, text)]
    tops = [p for p, text in enumerate(row.cells) if text and not _is_label(table, text)]
    titled = shared_category([table.header[place] for place in open_[:SPACES]])
    if titled or not tops or not set(tops) <= set(open_):
        return False
    labelled = [row.get(p) for p in range(tops[0]) if row.get(p) != table.header[p] and row.get(p)]
    return all(table.names.knows(text, ["category", "round", "player"]) for text in labelled) and (
        len(open_) >= SPACES
    )


def _is_label(table: Table, text: str) -> bool:
    return table.names.is_usual(text) or evidence.is_bookkeeping(text)


def _joined(table: Table, upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    pairs = [list(pair) for pair in zip_longest(upper, lower, fillvalue="")]
    _uncentre(table, pairs)
    header, group = [], ""
    for top, bottom in pairs:
        group = top or (group if bottom else "")
        header.append(_heading(table, top, group, bottom))
    return header


def _uncentre(table: Table, pairs: list[list[str]]) -> None:
    """A category may stand over the middle one of its three adjectives."""
    adjectives = [pair for pair in pairs if pair[1] and not _is_label(table, pair[1])]
    threes = in_threes(adjectives)
    if all([bool(top) for top, _ in three] == [False, True, False] for three in threes):
        for first, middle, _ in threes:
            first[0], middle[0] = middle[0], ""


def _heading(table: Table, top: str, group: str, bottom: str) -> str:
    if not bottom or words(bottom) in phrases("kind") or table.names.knows(bottom, ["answer"]):
        return top or bottom
    if table.names.knows(bottom, ["player"]) or name_key(group) == name_key(bottom):
        return bottom
    if not group or _is_label(table, group) or table.names.knows(group, ["answer"]):
        return bottom
    if not unnumbered(group) or (top and top == name_key(top).upper() and " " in bottom):
        return bottom if _is_label(table, bottom) else f"{group}: {bottom}"
    return f"{group}: {bottom}"
