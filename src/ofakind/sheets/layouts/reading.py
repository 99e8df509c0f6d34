"""Reading an answer sheet in any layout."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from ofakind.errors import InputError, suggestion
from ofakind.sheets.layouts.assembly import assemble
from ofakind.sheets.layouts.form import form_entries
from ofakind.sheets.layouts.headings import in_threes, shared_category
from ofakind.sheets.sheet import RawAnswer, Sheet
from ofakind.tables.grid import Row
from ofakind.tables.names import label_key, name_key
from ofakind.tables.reading import Source, Table, read_table

FIELDS = ("round", "category", "adjective", "prompt", "player", "answer", "chooser", "style")


def read_sheet(
    source: Source,
    *,
    columns: Mapping[str, str] | None = None,
    ignore: Iterable[str] = (),
    encoding: str | None = None,
    worksheet: str | None = None,
) -> Sheet:
    """Read a sheet with one row per answer, per player (a form's export) or per prompt.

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
    table = table.without_totals(answer := table.find("answer"))
    if answer is not None:
        _check_unread_columns(table)
        entries = list(_entries(table))
    elif {"a", "b", "ruling"} <= set(map(name_key, table.header)):
        raise table.error(
            "these are close calls, not answers. Name the answer sheet, and give this file to "
            "--import-disputes."
        )
    elif players := _player_columns(table):
        entries = list(_entries_across(table, players))
    else:
        return assemble(table, list(form_entries(table)))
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


def _unread_columns(table: Table) -> list[int]:
    known = (*FIELDS, "extra")
    return [p for p, text in enumerate(table.header) if text and not table.names.knows(text, known)]


def _check_unread_columns(table: Table) -> None:
    """A column with an unusual heading may be one that the sheet seems to lack."""
    wanted = ["player"] if table.find("prompt") is not None else ["player", "adjective", "category"]
    missing = [field for field in wanted if table.find(field) is None]
    if missing and (unread := _unread_columns(table)):
        headings = ", ".join(repr(table.header[place][:40]) for place in unread[:12])
        table.warn(
            f"there is no {' or '.join(missing)} column, and these are left out: {headings}. "
            f"To use one, add --column {missing[0]}=HEADING."
        )


def _placed(table: Table) -> Iterator[RawAnswer]:
    """Each row's prompt and awards. A blank round, category or adjective is the one above."""
    round_, category, adjective, prompt, _, _, chooser, style = map(table.find, FIELDS)
    if category is None:
        category = prompt
    elif adjective is None:
        adjective = prompt
    above = ("", "", "")
    for row in table.rows:
        moved_on = row.get(category) and label_key(row.get(category)) != label_key(above[1])
        above = (
            row.get(round_) or above[0],
            row.get(category) or above[1],
            row.get(adjective) or ("" if moved_on else above[2]),
        )
        yield RawAnswer(row, *above, "", "", row.get(chooser), row.get(style))


def _entries(table: Table) -> Iterator[RawAnswer]:
    """The entries of a table with one row for each answer."""
    player, answer = table.find("player"), table.find("answer")
    # A name stands for the rows below it only where that is the habit, not where one is missing.
    named = [bool(row.get(player)) for row in table.rows if row.get(answer)]
    in_blocks, above = 0 < sum(named) <= len(named) / 2, ""
    headings: list[RawAnswer] = []  # rows with no player and no answer, since the last with either
    idle: list[Row] = []
    for entry in _placed(table):
        written, entry.answer = entry.row.get(player), table.answer(entry.row, answer)
        above = written or (above if in_blocks else "")
        if entry.answer or written:
            entry.player = above
            idle += (heading.row for heading in headings if not _heads(heading, entry))
            headings = []
        elif not (entry.chooser or entry.style):
            headings.append(entry)
            continue
        yield entry
    if idle := idle + [heading.row for heading in headings]:
        more = f", as are {len(idle) - 1:,} more such rows" if idle[1:] else ""
        table.warn(f"no player and no answer, so it is left out{more}", idle[0])


def _heads(heading: RawAnswer, entry: RawAnswer) -> bool:
    """Whether a row with no answer only gives the round or the cards of the block below it."""
    place = set(map(label_key, (entry.round, entry.category, entry.adjective)))
    return all(label_key(cell) in place for cell in heading.row.cells if cell)


def _player_columns(table: Table) -> list[int]:
    """The players' columns, if the table has a row for each prompt and a column for each player."""
    places = _unread_columns(table)
    if len(places) < 2 or table.find("player") is not None:
        return []
    prompts = Counter((e.round, e.category, e.adjective) for e in _placed(table))
    if not all(any(prompt[1:]) and rows == 1 for prompt, rows in prompts.items()):
        return []
    names = ", ".join(repr(table.header[place][:40]) for place in places[:12])
    table.warn(f"there is no 'answer' column, so each of these is taken for a player's: {names}")
    return places


def _entries_across(table: Table, places: Iterable[int]) -> Iterator[RawAnswer]:
    for entry in _placed(table):
        for place in places:
            yield replace(entry, player=table.header[place], answer=table.answer(entry.row, place))


def _split_prompts(entries: list[RawAnswer]) -> None:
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
