"""Reading an answer sheet in any layout."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from ofakind.errors import InputError, suggestion
from ofakind.sheets.layouts.assembly import assemble
from ofakind.sheets.layouts.by_answer import read_by_answer
from ofakind.sheets.layouts.by_prompt import read_by_prompt
from ofakind.sheets.layouts.entries import FIELDS, Reading
from ofakind.sheets.layouts.form import has_prompt_columns, read_form
from ofakind.sheets.layouts.stacked import with_whole_header
from ofakind.sheets.layouts.submissions import SKIP_ADVICE, readable
from ofakind.sheets.sheet import Layout, Sheet
from ofakind.tables.names import ColumnNames, name_key
from ofakind.tables.reading import Source, open_table
from ofakind.tables.table import Table


def read_sheet(
    source: Source,
    *,
    columns: Mapping[str, str] | None = None,
    ignore: Iterable[str] = (),
    encoding: str | None = None,
    worksheet: str | None = None,
    prompts: Iterable[str] = (),
    latest: bool = False,
    skip_bad_rows: bool = False,
    keep: Iterable[str] = (),
) -> Sheet:
    """Read a sheet with one row per answer, per player (a form's export) or per prompt.

    Args:
        source: a path, "-" for standard input, an open file or a DataFrame; or a list of those,
            which make one game.
        columns: unusual headings, as in `{"answer": "What they wrote"}`.
        ignore, prompts: the headings of columns to leave out, and of a form's doubtful prompts.
        latest: keep each player's latest row, where there are several.
        skip_bad_rows: leave out, with a warning, a row that has no name or is too long.
        keep: the headings of further columns, whose cells go in each prompt's `extras`.
    """
    for field in columns or ():
        if field not in FIELDS:
            raise InputError(f"a sheet has no {field!r} column. {suggestion(field, FIELDS)}")
    tables = [open_sheet(each, (), columns, encoding, worksheet) for each in _sources(source)]
    ignore, prompts, keep = map(_listed, (ignore, prompts, keep))
    _check_headings(tables, [*(columns or {}).values(), *ignore, *prompts])
    readings = []
    for table in tables:
        named = _places(table, (columns or {}).values())
        table = _with_fields_it_has(table).ignoring(set(_places(table, ignore)) - set(named))
        kept = {heading: place for heading in keep for place in _places(table, [heading])}
        table = _without_overflow(table) if skip_bad_rows else table
        reading = read_layout(table, _places(table, prompts), kept, SKIP_ADVICE)
        readings.append(replace(reading, entries=readable(reading, skip_bad_rows)))
    players, rounds = assemble(readings, latest)
    layout = Layout(
        tuple(reading.layout() for reading in readings),
        tuple(warning for table in tables for warning in table.log.warnings),
        tuple(note for reading in readings for note in reading.notes),
    )
    return Sheet(players, rounds, layout)


def open_sheet(
    source: Source,
    more_fields: Iterable[str] = (),
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    worksheet: str | None = None,
) -> Table:
    """A sheet's table, under its whole header."""
    fields = (*FIELDS, "extra", *more_fields)
    table = open_table(source, ColumnNames(fields, columns, translated=True), encoding, worksheet)
    # Under an English header, Ronda and Nimi are players.
    english = ColumnNames(field for field in FIELDS if field != "player")
    if any(map(english.is_usual, table.header)):
        table = replace(table, names=ColumnNames(fields, columns))
    return with_whole_header(table)


def read_layout(
    table: Table, prompts: Sequence[int] = (), kept: Mapping[str, int] = {}, advice: str = ""
) -> Reading:
    """A table's entries, in whichever layout it has. `prompts` are columns known to be so."""
    table.check_margins(advice)
    if {"a", "b", "ruling"} <= set(map(name_key, table.header)) and not table.places("answer"):
        raise table.error(
            "these are close calls, not answers. Name the answer sheet, and give this file to "
            "--import-disputes."
        )
    table = table.without_totals(next(iter(table.places("answer")), None))
    if prompts or has_prompt_columns(table):
        return read_form(table, prompts)
    if reading := read_by_prompt(table):
        return reading
    return read_by_answer(table, kept) if table.places("answer") else read_form(table, ())


def _sources(source: Source) -> Sequence[Source]:
    several = isinstance(source, list | tuple) and source and not isinstance(source[0], Mapping)
    return source if several else [source]


def _listed(headings: Iterable[str]) -> list[str]:
    return [headings] if isinstance(headings, str) else list(headings)


def _places(table: Table, headings: Iterable[str]) -> list[int]:
    keys = set(map(name_key, headings))
    return [place for place, text in enumerate(table.header) if text and name_key(text) in keys]


def _check_headings(tables: Sequence[Table], headings: Iterable[str]) -> None:
    for heading in headings:
        if not any(_places(table, [heading]) or _has_field(table, heading) for table in tables):
            known = {text for table in tables for text in table.header if text}
            raise tables[0].error(f"no {heading!r} column. {suggestion(heading, known)}")


def _has_field(table: Table, heading: str) -> bool:
    return any(
        text == heading and table.places(field) for field, text in table.names.chosen.items()
    )


def _with_fields_it_has(table: Table) -> Table:
    """Of several files, one may have the usual heading where another has an unusual one."""
    chosen = {field: text for field, text in table.names.chosen.items() if table.places(field)}
    return replace(table, names=ColumnNames(table.names.ranks, chosen, table.names.translated))


def _without_overflow(table: Table) -> Table:
    long = table.overflowing()
    for row in long:
        table.leave_out("it has more cells than there are headings, so it is left out", row)
    numbers = {row.number for row in long}
    return replace(table, rows=[row for row in table.rows if row.number not in numbers])
