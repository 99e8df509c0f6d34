"""A table with one row for each prompt, and one column for each player."""

from collections.abc import Sequence
from dataclasses import replace

from ofakind.games.three_of_a_kind.game import SPACES
from ofakind.sheets.layouts import evidence
from ofakind.sheets.layouts.by_answer import place_columns, placed, split_prompts
from ofakind.sheets.layouts.cells import Cells, is_figure, sample
from ofakind.sheets.layouts.entries import Reading, answer_column, unknown_columns
from ofakind.sheets.layouts.headings import shared_category
from ofakind.sheets.layouts.words import phrases, words
from ofakind.tables.grid import Row
from ofakind.tables.names import label_key, name_key
from ofakind.tables.table import Table

_LIKE_NAMES = ("round", "category", "player", "answer", "extra")  # whose other names a player has


def read_by_prompt(table: Table) -> Reading | None:
    """An entry for each cell of the players' columns, if the table has this layout."""
    if not (unknown := unknown_columns(table)) or not _names_prompts(table):
        return None
    lookalikes = [p for p in range(len(table.header)) if _is_player(table, p, unknown)]
    table = table.ignoring(lookalikes)
    places = _without_records(table, sorted((*unknown, *lookalikes)))
    if len(places) < 2 or table.places("player") or table.places("answer"):
        return None
    end = len(table.rows)
    while end and _is_note(table.rows[end - 1], places):
        end -= 1
    notes, table = table.rows[end:], replace(table, rows=table.rows[:end])
    if not _has_a_row_per_prompt(table):
        return None
    table.warn(
        f"there is no 'answer' column, so each of these is taken for a player's: "
        f"{table.listed(places)}. To leave one out, add --ignore HEADING."
    )
    if notes:
        table.leave_out("no answers and no prompt, so it is left out as a note", *notes)
    entries = [
        replace(entry, player=table.header[place], column=answer_column(entry.row, place, places))
        for entry in placed(table)
        for place in places
    ]
    split_prompts(table, entries)
    return Reading(table, "prompt", entries, {*places, *place_columns(table)})


def _names_prompts(table: Table) -> bool:
    return any(table.places(field) for field in ("category", "adjective", "prompt"))


def _has_a_row_per_prompt(table: Table) -> bool:
    seen = set()
    for entry in placed(table):
        if (prompt := (entry.round, entry.category, entry.adjective)) in seen or not any(
            prompt[1:]
        ):
            return False
        seen.add(prompt)
    return True


def _is_note(row: Row, players: Sequence[int]) -> bool:
    """Whether a row at the foot has no answers, and is no prompt that is yet to be played."""
    return sum(map(bool, row.cells)) == 1 and not (
        any(map(row.get, players)) or evidence.names_a_card("".join(row.cells))
    )


def _is_player(table: Table, place: int, unknown: Sequence[int]) -> bool:
    """Whether a column with one of the usual headings is a player's, such as Cat's or Guess's."""
    heading, names = table.header[place], table.names
    field = next((field for field in _LIKE_NAMES if names.knows(heading, [field])), None)
    if field is None or field in names.chosen or name_key(heading) == field:
        return False
    cells = Cells(sample(table), place)
    if place in table.ignored or cells.stamps or evidence.is_bookkeeping(heading):
        return False
    if field == "answer":
        return (
            len(unknown) > 1 and _agrees(cells, unknown) and words(heading) not in phrases("kind")
        )
    if _agrees(cells, unknown):
        return True
    if field == "extra" or cells.mostly(is_figure):
        return False
    if field == "player":
        return len(unknown) > 1 and len(cells.rows) > 1 and name_key(heading) != "name"
    # A category stays the same for three prompts, or comes before those that do not name it.
    cards = [*table.places("prompt"), *table.places("adjective")]
    if not cards or cells.distinct <= (len(cells.rows) + 2) // SPACES:
        return False
    whole = len(cells.rows) >= SPACES and shared_category(
        [row.get(cards[0]) for row in cells.rows[:SPACES]]
    )
    return place > max(cards) or bool(whole) or table.places(field) != [place]


def _agrees(cells: Cells, others: Sequence[int]) -> bool:
    """Whether a column often has the same word as a player has, as another player's does."""
    same = sum(
        label_key(text) in (label_key(row.get(place)) for place in others)
        for row in cells.rows
        if (text := row.get(cells.place)) and not is_figure(text)
    )
    return same > len(cells.rows) / 5


def _without_records(table: Table, places: list[int]) -> list[int]:
    """The columns less those of points and notes, and those that name one of the players."""
    rows, names = sample(table), {label_key(table.header[place]) for place in places}
    cells = [Cells(rows, place) for place in range(len(table.header))]
    figures = {found.place: found.closed or not found.filled for found in cells}
    companions = evidence.companions(table.header, figures)
    wordy = any(cells[place].mostly(lambda text: not is_figure(text)) for place in places)

    def is_record(place: int) -> bool:
        heading, found = table.header[place], cells[place]
        if wordy and found.filled and all(map(is_figure, found.filled)) and len(rows) > 2:
            return True
        person = words(heading) in phrases("also_names") and not figures[place]
        if _agrees(found, [other for other in places if other != place][:50]):
            return evidence.is_bookkeeping(heading) and not person
        kept_beside = (
            place in companions and (figures[place] or found.sparse)
        ) or evidence.is_bookkeeping(heading)
        return (kept_beside and not person) or found.mostly(lambda text: label_key(text) in names)

    return [place for place in places if not is_record(place)]
