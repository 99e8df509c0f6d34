"""Headers of several rows, such as a category over its three adjectives."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from ofakind.games.three_of_a_kind.game import SPACES
from ofakind.sheets.layouts import evidence
from ofakind.sheets.layouts.entries import FIELDS
from ofakind.sheets.layouts.headings import in_threes, shared_category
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
        if table.width and table.rows and _continues_header(table, table.rows[0]):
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
    rows = [row for row in table.rows if row.cells not in header_rows]
    rows[:1] = [row for row in rows[:1] if not _is_import_ids(row)]
    return replace(table, rows=rows)


def _is_import_ids(row: Row) -> bool:
    """Qualtrics ends its header with a row of JSON."""
    return row.get(0).startswith('{"ImportId"')


def _continues_header(table: Table, row: Row) -> bool:
    """Whether the first row is no player's, but the lower part of the header."""
    pairs = list(zip_longest(table.header, row.cells, fillvalue=""))
    kinds = [words(lower) in phrases("kind") for _, lower in pairs if lower]
    if sum(kinds) > max(1, len(kinds) / 2) or (any(kinds) and not row.get(0)):
        return True
    known = [(upper, lower) for upper, lower in pairs if upper and table.names.knows(upper, _KNOWN)]
    repeated = sum(name_key(upper) == name_key(lower) != "" for upper, lower in pairs)
    if known and repeated > 1:
        return row.cells != table.header  # the same columns, with the questions' full texts
    first = next(pair for pair in pairs if any(pair))
    data = (
        upper and lower and name_key(upper) != name_key(lower) and not _is_label(table, lower)
        for upper, lower in (first, *known)
    )
    return not any(data) and _has_gaps(table)


def _has_gaps(table: Table) -> bool:
    """Whether a third of the columns have no heading of their own, after one that has."""
    rows, top = table.rows[:_MOST_ROWS], Row(0, table.header)
    start = next(place for place, heading in enumerate(table.header) if heading)
    width = max(len(row.cells) for row in rows)
    used = [place for place in range(start, width) if any(row.get(place) for row in rows)]
    gaps = sum(top.get(right) in ("", top.get(left)) for left, right in pairwise(used))
    return gaps >= max(2, len(used) / 3)


def _tops_header(table: Table, row: Row) -> bool:
    """Whether the row above holds categories, or names over each one's "answer" and "points"."""
    if len(answers := table.places("answer")) > 1:
        return all(map(row.get, answers))
    if table.names.knows(row.get(0), ["category"]) and table.places("adjective") == [0]:
        table = table.ignoring([0])  # these two words head their rows, not a column
    if any(map(table.places, ("answer", "prompt", "adjective", "category"))):
        return False
    open_ = [p for p, text in enumerate(table.header) if text and not _is_label(table, text)]
    tops = [p for p, text in enumerate(row.cells) if text and not _is_label(table, text)]
    titled = shared_category([table.header[place] for place in open_[:SPACES]])
    if titled or not tops or not set(tops) <= set(open_) or len(open_) < SPACES:
        return False
    labels = filter(None, (row.get(p) for p in range(tops[0]) if row.get(p) != table.header[p]))
    return all(table.names.knows(text, ["category", "round", "player"]) for text in labels)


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
    """A column's heading, from the texts above it. Its `group` may be written further left."""
    names = table.names
    if not bottom or words(bottom) in phrases("kind") or names.knows(bottom, ["answer"]):
        return top or bottom
    if names.knows(top, ["category"]) and names.knows(bottom, ["adjective"]):
        return "player"
    plain = not group or _is_label(table, group) or name_key(group) == name_key(bottom)
    if plain or names.knows(bottom, ["player"]) or _is_label(table, bottom):
        return bottom
    return f"{group}: {bottom}"
