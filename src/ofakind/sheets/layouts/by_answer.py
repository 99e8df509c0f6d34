"""A table with one row for each answer."""

from collections.abc import Iterator, Mapping

from ofakind.sheets.layouts.entries import FIELDS, Entry, Reading, unknown_columns
from ofakind.sheets.layouts.headings import in_threes, shared_category
from ofakind.sheets.layouts.notes import without_notes
from ofakind.sheets.layouts.players import name_columns
from ofakind.tables.grid import Row
from ofakind.tables.names import label_key
from ofakind.tables.table import Table


def read_by_answer(table: Table, kept: Mapping[str, int]) -> Reading:
    """An entry for each row. The `kept` columns are of use to the caller."""
    answer = table.require("answer")
    asking = name_columns(table, set(unknown_columns(table)) - {*kept.values()}, loosely=False)
    player = table.find("player")
    if asking and (player is None or not table.names.is_usual(table.header[player])):
        player = asking[0]
    used = {player, answer, *place_columns(table), *kept.values()}
    _check_unread_columns(table, used, player)
    table, notes = without_notes(table, player, [answer], anywhere=False)
    entries = list(_entries(table, player, answer))
    for entry in entries if kept else ():
        entry.kept = kept
    split_prompts(table, entries)
    return Reading(table, "answer", entries, used, player, notes)


def _check_unread_columns(table: Table, used: set[int | None], player: int | None) -> None:
    """A column with an unusual heading may be one that the sheet seems to lack."""
    cards = [] if table.places("prompt") else ["adjective", "category"]
    missing = ["player"] * (player is None) + [field for field in cards if not table.places(field)]
    if missing and (unread := [place for place in unknown_columns(table) if place not in used]):
        table.warn(
            f"there is no {' or '.join(missing)} column, and these are left out: "
            f"{table.listed(unread)}. To use one, add --column {missing[0]}=HEADING."
        )


def place_columns(table: Table) -> list[int | None]:
    """The columns of the round, the category, the adjective, the chooser and the style point."""
    fields = (field for field in FIELDS if field not in ("player", "answer"))
    round_, category, adjective, prompt, chooser, style = map(table.find, fields)
    if category is None:
        category = prompt
    elif adjective is None:
        adjective = prompt
    return [round_, category, adjective, chooser, style]


def placed(table: Table) -> Iterator[Entry]:
    """Each row's prompt and awards. A blank round, category or adjective is the one above."""
    round_, category, adjective, chooser, style = place_columns(table)
    above = ("", "", "")
    for row in table.rows:
        moved_on = row.get(category) and label_key(row.get(category)) != label_key(above[1])
        above = (
            row.get(round_) or above[0],
            row.get(category) or above[1],
            row.get(adjective) or ("" if moved_on else above[2]),
        )
        yield Entry(table, row, *above, chooser=row.get(chooser), style=row.get(style))


def _entries(table: Table, player: int | None, answer: int) -> Iterator[Entry]:
    # A name stands for the rows below it only where that is the habit, not where one is missing.
    named = [bool(row.get(player)) for row in table.rows if row.get(answer)]
    in_blocks, above = 0 < sum(named) <= len(named) / 2, ""
    headings: list[Entry] = []  # rows with no player and no answer, since the last with either
    idle: list[Row] = []
    for entry in placed(table):
        written, entry.column = entry.row.get(player), answer
        above = written or (above if in_blocks else "")
        if entry.written or written:
            entry.player = above
            idle += (heading.row for heading in headings if not _heads(heading, entry))
            headings = []
        elif not (entry.chooser or entry.style):
            headings.append(entry)
            continue
        yield entry
    if idle := idle + [heading.row for heading in headings]:
        more = f", as are {len(idle) - 1:,} more such rows" if idle[1:] else ""
        table.leave_out(f"no player and no answer, so it is left out{more}", *idle)


def _heads(heading: Entry, entry: Entry) -> bool:
    """Whether a row with no answer only gives the round or the cards of the block below it."""
    place = set(map(label_key, (entry.round, entry.category, entry.adjective)))
    return all(label_key(cell) in place for cell in heading.row.cells if cell)


def split_prompts(table: Table, entries: list[Entry]) -> None:
    """Where one column holds whole prompts, three in a row that share a category make a round."""
    if table.places("category") or table.places("adjective"):
        return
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
