"""Reading a user's own deck of cards."""

from ofakind.tables.reading import Source, read_table
from ofakind.tables.table import Table
from ofakind.text import fold

_FIELDS = ("card", "category", "adjective")


def load_deck(source: Source, kind: str = "") -> tuple[str, ...]:
    """The cards of a file with one on each line, or of a table's column.

    In a table that holds both decks, `kind` picks the "category" or the "adjective" column.
    """
    table = read_table(source, _FIELDS, needs_header=False)
    column = _column(table, kind)
    cards: dict[str, str] = {}
    for row in table.rows:
        card = " ".join(table.answer(row, column).split())
        if fold(card) in cards:
            table.warn(f"{card!r} is in the deck already, and counts once", row)
        elif card:
            cards[fold(card)] = card
    if not cards:
        raise table.error("the deck has no cards")
    return tuple(cards.values())


def _column(table: Table, kind: str) -> int:
    named = {field: place for field in _FIELDS if (place := table.find(field)) is not None}
    if kind in named:
        return named[kind]
    places = set(named.values()) or {
        place for row in table.rows for place, cell in enumerate(row.cells) if cell
    }
    if len(places) > 1:
        raise table.error(f"several columns could hold the cards; head one {kind or 'card'!r}")
    return min(places, default=0)
