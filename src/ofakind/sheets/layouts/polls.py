"""A sheet's prompts and answers, for readers that have no use for its players and rounds."""

from dataclasses import replace

from ofakind.errors import InputError
from ofakind.limits import check_answer
from ofakind.sheets.layouts.assembly import unify
from ofakind.sheets.layouts.by_answer import placed
from ofakind.sheets.layouts.entries import Entry
from ofakind.sheets.layouts.reading import open_sheet, read_layout
from ofakind.sheets.layouts.rounds import rounds_of
from ofakind.tables.reading import Source
from ofakind.tables.table import Table

_NO_OPTIONS = (
    " Those options are `ofakind adjudicate`'s, whose --out saves a sheet that needs none here."
)


def entries_of(table: Table) -> list[Entry]:
    """A table's entries, in any layout of a sheet, with one spelling of each card."""
    try:
        entries = read_layout(table).entries
    except InputError as error:
        raise InputError(f"{error}{_NO_OPTIONS * (' --' in str(error))}") from None
    for field in ("category", "adjective"):
        unify(entries, field)
    return entries


def read_prompts(source: Source) -> list[tuple[str, str]]:
    """The category and adjective of each row of a list of prompts, or of each prompt of a sheet."""
    table = open_sheet(source)
    if not _lists_prompts(table):
        rounds = rounds_of(entries_of(table))
        return [_cards(block[0]) for _, blocks in rounds for block in blocks]
    table.check_margins()
    if not table.places("prompt"):
        table.require("category")
    if table.places("category") and not table.places("adjective") and len(table.header) > 1:
        table.warn("there is no 'adjective' column, so each answer is the most obvious member")
    adjective = table.find("adjective")  # a blank one asks for the most obvious member
    return [_cards(replace(e, adjective=e.row.get(adjective))) for e in placed(table)]


def _lists_prompts(table: Table) -> bool:
    """Whether the table gives its categories row by row, and not in a form's headings."""
    # Beside whole prompts, a column headed "Cat" is a player's.
    usual = any(table.names.is_usual(table.header[place]) for place in table.places("category"))
    usual |= bool(table.places("category")) and not table.places("prompt")
    named = table.places("category") or table.places("prompt")
    short = len(table.header) <= 2 and not table.places("answer")
    return usual or (short and bool(named or table.places("adjective")))


def _cards(entry: Entry) -> tuple[str, str]:
    if not entry.category:
        raise entry.table.error("there is no category here or above", entry.row)
    try:
        return str(check_answer(entry.category)), str(check_answer(entry.adjective))
    except InputError as error:
        raise entry.table.error(f"{error}; shorten it", entry.row) from None
