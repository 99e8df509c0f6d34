"""Close calls in a spreadsheet, for review away from the terminal."""

from collections.abc import Iterable

from ofakind.errors import InputError
from ofakind.files import FileName
from ofakind.matcher import Dispute
from ofakind.rulings.ruling import Ruling, Rulings, warn_of_reversals
from ofakind.sheets.scoring import wording
from ofakind.tables.names import says_nothing, yes_or_no
from ofakind.tables.reading import Source, read_table
from ofakind.tables.writing import check_destination, save_table

COLUMNS = (
    "prompt",
    "a",
    "b",
    "ruling",
    "only in",
    "leaning",
    "probability",
    "points",
    "reason",
    "scored",
)


def export_disputes(disputes: Iterable[Dispute], path: FileName) -> None:
    """Write close calls as CSV, TSV or XLSX, with an empty `ruling` column to fill in."""
    rows = (
        [
            *(wording.prompt_of(d), d.a, d.b, "", ""),
            *(wording.leaning(d), round(d.verdict.probability, 2), d.points, d.verdict.reason),
            wording.scored(d),
        ]
        for d in disputes
    )
    save_table(path, COLUMNS, rows)


def check_export(path: FileName, rulings: Rulings) -> None:
    """Refuse to export over a file that holds anything but disputes that were all imported."""
    if not (file := check_destination(path)).exists() or not file.stat().st_size:
        return
    try:
        filled = read_rulings(path)
    except InputError:
        raise InputError(f"{path}: exists already; delete it or name another file") from None
    kept = {(ruling.question, ruling.same) for ruling in rulings}
    if any((ruling.question, ruling.same) not in kept for ruling in filled):
        raise InputError(f"{path}: has rulings that are not imported; import it or name another")


def read_rulings(source: Source, by: str = "") -> list[Ruling]:
    """The rulings of a filled-in export. Rows left blank stay open, and added rows count too."""
    table = read_table(source, ("a", "b", "ruling", "scope", "by"))
    a, b, ruling = map(table.require, ("a", "b", "ruling"))
    scope, who = table.find("scope"), table.find("by")
    found: dict[object, tuple[Ruling, int]] = {}
    for row in table.rows:
        if says_nothing(word := row.get(ruling)):
            continue
        if (same := yes_or_no(word)) is None:
            raise table.error(f"the ruling {word!r} should be 'same', 'different' or blank", row)
        answers = table.answer(row, a), table.answer(row, b)
        try:
            new = Ruling(*answers, same, row.get(scope), row.get(who) or by)
        except InputError as error:
            raise table.error(str(error), row) from None
        first, number = found.setdefault(new.question, (new, row.number))
        if first.same != same:
            raise table.error(
                f"this contradicts row {number}, which says that {first}. Change one of the two, "
                "or give it a category in the 'only in' column.",
                row,
            )
    return [ruling for ruling, _ in found.values()]


def import_disputes(source: Source, rulings: Rulings, by: str = "") -> list[Ruling]:
    """Save the rulings of a filled-in export, all of them or none, and return them."""
    filled = read_rulings(source, by)
    warn_of_reversals(rulings.add(*filled), filled)
    return filled
