"""Telling a note in the column of names, such as a footer, from a player."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from ofakind.sheets.layouts import evidence
from ofakind.sheets.layouts.cells import is_date, is_figure
from ofakind.sheets.layouts.words import has, phrases, words
from ofakind.tables.grid import Row
from ofakind.tables.names import label_key
from ofakind.tables.table import Table

_MOST_EXTRA_LETTERS = 20
_SENTENCE_MARKS = ",:;!?©"


def without_notes(
    table: Table, player: int | None, answers: Collection[int], *, anywhere: bool
) -> tuple[Table, list[str]]:
    """The table less the rows that have a note in the place of a name, and those notes.

    Notes are at the foot of a table or, if they have no answers, `anywhere`.
    """
    if player is None:
        return table, []

    def answered(row: Row) -> int:
        return sum(bool(row.get(place)) for place in answers)

    rows = table.rows
    end = next(
        (at + 1 for at in reversed(range(len(rows))) if answered(rows[at]) > len(answers) / 2), 0
    )
    known = {row.get(player) for row in rows[:end] if answered(row)} - {""}
    is_note = _note_test(known)

    def noted(row: Row) -> bool:
        others = [cell for p, cell in enumerate(row.cells) if cell and p not in (player, *answers)]
        if any(is_date(cell) or is_figure(cell) or not anywhere for cell in others):
            return False  # it was sent through a form, or has a prompt
        return is_note(row.get(player), list(filter(None, map(row.get, answers))))

    suspects: Sequence[Row] = [
        *(r for r in rows[:end] if anywhere and not answered(r)),
        *rows[end:],
    ]
    notes = {row.number: row for row in suspects if known and row.get(player) and noted(row)}
    for row in notes.values():
        table.leave_out(f"{row.get(player)[:40]!r} is taken for a note, and left out", row)
    last = rows[-1] if known and rows[-1].get(player) not in known else None
    if last and last.number not in notes and [*filter(None, last.cells)] == [last.get(player)]:
        cause = "has no answers, and counts as a player; if it is a note, delete the row"
        table.warn(f"{last.get(player)[:40]!r} {cause}", last)
    kept = replace(table, rows=[row for row in rows if row.number not in notes]) if notes else table
    return kept, [row.get(player) for row in notes.values()]


def _note_test(names: Collection[str]) -> Callable[[str, list[str]], bool]:
    """A test of whether a text is unlike these names. Beside answers, it takes more."""
    most_words = max((len(_name_parts(name)) for name in names), default=1)
    most_letters = max(map(len, names), default=0) + _MOST_EXTRA_LETTERS
    characters, keys = set("".join(names)), set(map(label_key, names))

    def is_note(text: str, answers: list[str]) -> bool:
        if label_key(text) in keys:
            return False
        parts = _name_parts(text)
        record = evidence.is_bookkeeping(text) and words(text) not in phrases("also_names")
        sentence = len(parts) > most_words + 1 and any(word.islower() for word in parts[1:])
        if record or sentence or text.endswith(":") or words(text) in phrases("closing"):
            return True
        return not answers and (
            len(parts) > most_words + 2
            or len(text) > most_letters
            or any(mark in text and mark not in characters for mark in _SENTENCE_MARKS)
            or (len(parts) > 1 and (has(words(text), "closing") or is_figure(parts[0])))
            or is_date(text)
            or (text.isascii() and not words(text))
        )

    return is_note


def _name_parts(text: str) -> list[str]:
    """A name's words, less those such as "de" and "van"."""
    return [word for word in text.split() if (word,) not in phrases("particles")]
