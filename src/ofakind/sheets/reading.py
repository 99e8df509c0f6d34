"""Reading an answer sheet in either layout."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from ofakind.errors import InputError, suggestion
from ofakind.sheets.assembly import assemble, label_key
from ofakind.sheets.form import form_entries
from ofakind.sheets.grid import Row
from ofakind.sheets.headings import in_threes, shared_category
from ofakind.sheets.names import name_key
from ofakind.sheets.sheet import Entry, Sheet
from ofakind.sheets.table import Source, Table, read_table

FIELDS = ("round", "category", "adjective", "prompt", "player", "answer", "chooser", "style")


def read_sheet(
    source: Source,
    *,
    columns: Mapping[str, str] | None = None,
    ignore: Iterable[str] = (),
    encoding: str | None = None,
    worksheet: str | None = None,
) -> Sheet:
    """Read a sheet with one row per answer, or a form's export with one row per player.

    `source` is a path, "-" for standard input, an open file or a DataFrame. `columns` names unusual
    headings, as in `{"answer": "What they wrote"}`, and `ignore` lists headings to leave out.
    """
    for field in columns or ():
        if field not in FIELDS:
            raise InputError(f"a sheet has no {field!r} column. {suggestion(field, FIELDS)}")
    table = read_table(
        source, (*FIELDS, "extra"), columns=columns, encoding=encoding, worksheet=worksheet
    )
    table = _without_repeated_headers(table)
    for heading in [ignore] if isinstance(ignore, str) else ignore:
        table = _without_column(table, heading)
    if table.find("answer") is None:
        return assemble(table, list(form_entries(table)))
    entries = list(_entries(table))
    if table.find("category") is None and table.find("adjective") is None:
        _split_prompts(entries)
    return assemble(table, entries)


def _without_repeated_headers(table: Table) -> Table:
    """Files that were joined, and sheets with a block for each round, repeat the header."""
    if len(table.header) < 2:
        return table
    return replace(table, rows=[row for row in table.rows if row.cells != table.header])


def _without_column(table: Table, heading: str) -> Table:
    kept = [p for p, other in enumerate(table.header) if name_key(other) != name_key(heading)]
    if len(kept) == len(table.header):
        raise table.error(f"no column {heading!r} to ignore. {suggestion(heading, table.header)}")
    rows = [row._replace(cells=[row.get(place) for place in kept]) for row in table.rows]
    return replace(table, header=[table.header[place] for place in kept], rows=rows)


def _entries(table: Table) -> Iterator[Entry]:
    """A row's blank round, category, adjective or player is that of the row above."""
    round_, category, adjective, prompt, player, answer, chooser, style = map(table.find, FIELDS)
    if category is None:
        category = prompt
    elif adjective is None:
        adjective = prompt
    last = Entry(Row(0, ()), "", "", "", "", "")
    for row in table.rows:
        moved_on = row.get(category) and label_key(row.get(category)) != label_key(last.category)
        last = Entry(
            row,
            row.get(round_) or last.round,
            row.get(category) or last.category,
            row.get(adjective) or ("" if moved_on else last.adjective),
            row.get(player) or last.player,
            table.answer(row, answer),
            row.get(chooser),
            row.get(style),
        )
        if last.answer or row.get(player):
            yield last
        elif last.chooser or last.style:  # a row that only heads or closes a block
            yield replace(last, player="")


def _split_prompts(entries: list[Entry]) -> None:
    """Where one column holds whole prompts, three in a row that share a category make a round."""
    if not any(entry.player for entry in entries):
        return
    rounds: dict[str, dict[str, str]] = {}
    for entry in entries:
        rounds.setdefault(entry.round, {}).setdefault(label_key(entry.category), entry.category)
    parts = {
        (name, label_key(prompt)): split
        for name, prompts in rounds.items()
        for three in in_threes(list(prompts.values()))
        for prompt, split in zip(three, shared_category(three) or (), strict=False)
    }
    for entry in entries:
        whole = (entry.category, "")
        entry.category, entry.adjective = parts.get((entry.round, label_key(entry.category)), whole)
