"""Finding the column of names."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from ofakind.sheets.layouts import evidence
from ofakind.sheets.layouts.cells import Cells, sample
from ofakind.sheets.layouts.column_kinds import PROMPTS, Column, Kind
from ofakind.sheets.layouts.prompt_columns import has_a_round
from ofakind.sheets.layouts.words import has, letters_only, words
from ofakind.tables.names import label_key, name_key, usual_names
from ofakind.tables.table import Table

_OWN, _USUAL, _MENTIONED, _LAST_RESORT, _ADDRESS = range(5)


def name_columns(table: Table, places: Iterable[int], *, loosely: bool) -> list[int]:
    """Those of the columns that could hold the players' names, the likeliest first.

    A form may have its account's name, blank or not, and then ask for one. `loosely`, any heading
    that mentions a name will do, and so will email addresses.
    """
    chosen = table.places("player") if "player" in table.names.chosen else []
    rows, ranked = sample(table), []
    for place in {*places, *chosen}:
        cells = Cells(rows, place)
        if (rank := _OWN if place in chosen else _rank(table, cells, loosely)) is not None:
            useless = not cells.filled or (loosely and cells.sparse)
            useless |= loosely and rank > _USUAL and cells.distinct == 1 < len(rows)
            filled = -len(cells.filled), -cells.distinct
            ranked.append((place not in chosen, useless, rank, filled, -place))
    return [-key[-1] for key in sorted(ranked)]


def _rank(table: Table, cells: Cells, loosely: bool) -> int | None:
    heading = table.header[cells.place]
    text = letters_only(heading)  # a form numbers a heading that it has twice
    plain = " ".join(text) if loosely else heading
    if name_key(plain) == "player":
        return _OWN
    usual = [words(name) for name in usual_names("player")]
    if letters_only(plain) == words(plain) and text in usual:
        return _USUAL
    if not evidence.names_a_card(heading) and not evidence.is_bookkeeping(heading):
        asks = any(name == text[at : at + 2] for name in usual for at in range(len(text) - 1))
        if asks and has(text, "name"):
            return _USUAL
        if loosely and has(text, "name") and not (cells.addresses or has(text, "surname")):
            return _MENTIONED
    if table.names.knows(heading, ["player"]):
        return _USUAL if table.names.is_usual(heading) else _LAST_RESORT
    return _ADDRESS if loosely and cells.addresses else None


def surname_column(table: Table, player: int, places: Iterable[int]) -> int | None:
    """The column of surnames, where first names alone do not tell the players apart."""
    names = [label_key(row.get(player)) for row in table.rows if row.get(player)]
    if len(set(names)) == len(names):
        return None
    return next((p for p in places if p != player and has(words(table.header[p]), "surname")), None)


def find_player(
    table: Table, columns: list[Column], others: Sequence[int]
) -> tuple[int | None, list[Column]]:
    """The column of names, and the other columns less those that it was chosen over."""
    usual = {column.place for column in columns if table.names.knows(column.heading, ["player"])}
    possible = {c.place for c in columns if c.kind is not Kind.RECORD or c.cells.addresses}
    possible -= {column.place for column in columns if column.kind in PROMPTS}
    named = name_columns(table, (usual | possible) & set(others), loosely=True)
    named = named or name_columns(table, _uncertain(columns), loosely=True)
    first = next((c.place for c in columns if c.kind in PROMPTS and c.place not in named), 0)
    rivals = {*usual, *named[:1], *(place for place in named if place < first)}
    columns = [column for column in columns if column.chosen or column.place not in rivals]
    cells = Cells(sample(table), named[0]) if named else None
    weak = cells is None or not cells.filled or cells.addresses or cells.closed
    weak &= "player" not in table.names.chosen
    if weak and (found := _unnamed_player(table, columns, any_kind=not named)):
        place, text = found.place, found.filled[0][:40]
        table.warn(
            f"column {place + 1}, which begins with {text!r}, is taken for the players' names. "
            "If another holds them, add --column player=HEADING."
        )
        return place, [column for column in columns if column.place != place]
    return (named[0] if named else None), columns


def _uncertain(columns: Sequence[Column]) -> list[int]:
    """The columns that only their neighbours make prompts: "Pupil name" beside "Teacher name"."""
    return [
        c.place
        for c in columns
        if c.kind is Kind.PROMPT and not c.chosen and c.cells.could_be_names
    ]


def _unnamed_player(table: Table, columns: Sequence[Column], any_kind: bool) -> Cells | None:
    """The one column before the rounds that holds a different name on nearly every row."""
    start = min((c.place for c in columns if c.kind is not Kind.RECORD), default=0)
    unheaded = [Cells(sample(table), place) for place in range(start) if not table.header[place]]
    before = [*takewhile(lambda c: c.kind not in PROMPTS, columns)] if has_a_round(columns) else []
    doubtful = [column.cells for column in before if column.kind is Kind.DOUBTFUL]
    for spare in ([*unheaded, *doubtful], [column.cells for column in before if any_kind]):
        if found := [cells for cells in spare if cells.could_be_names and not cells.stamps]:
            return found[0] if len(found) == 1 else None
    return None
