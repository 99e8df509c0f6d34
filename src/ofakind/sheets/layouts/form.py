"""A form's export: one row for each player, and one column for each prompt."""

import shlex
from collections.abc import Collection, Iterator, Sequence

from ofakind.games.three_of_a_kind.game import SPACES
from ofakind.sheets.layouts.awards import AWARDS, award_columns, award_of
from ofakind.sheets.layouts.cells import Cells, sample
from ofakind.sheets.layouts.column_kinds import Column, Kind, weigh_columns
from ofakind.sheets.layouts.entries import FIELDS, Entry, Reading, answer_column, unknown_columns
from ofakind.sheets.layouts.evidence import is_numbered_prompt, names_a_card
from ofakind.sheets.layouts.headings import in_threes, shared_category, split_round
from ofakind.sheets.layouts.notes import without_notes
from ofakind.sheets.layouts.players import find_player, surname_column
from ofakind.sheets.layouts.prompt_columns import choose_prompts, has_a_round
from ofakind.tables.grid import Row
from ofakind.tables.names import label_key, name_key
from ofakind.tables.table import Table

_NO_PROMPTS = ("extra", "answer", "prompt", "adjective")
NO_ANSWERS = (
    "Name it with --column answer=HEADING. A form's export needs a column for each prompt, which "
    "--prompt HEADING names, and a column of names, which --column player=HEADING picks."
)


def has_prompt_columns(table: Table) -> bool:
    """Whether three headings are a round's, though another may be such as "Response"."""
    if "answer" in table.names.chosen or "answer" in map(name_key, table.header):
        return False
    columns = weigh_columns(table, unknown_columns(table))
    if any(table.places(field) for field in ("category", "adjective", "prompt")):
        return has_a_round(columns, [Kind.CERTAIN])
    return has_a_round(
        [c for c in columns if names_a_card(c.heading) or is_numbered_prompt(c.heading)]
    )


def read_form(table: Table, chosen: Collection[int]) -> Reading:
    """Every player's answer to every prompt. The `chosen` columns are prompts for sure."""
    table = table.ignoring(chosen)
    round_, category = map(table.find, ("round", "category"))
    others = [p for p in unknown_columns(table, _NO_PROMPTS) if p not in (round_, category)]
    awards = {place: found for place in others if (found := award_of(table, place))}
    others = [place for place in others if place not in awards]
    columns = weigh_columns(table, sorted({*others, *chosen}), chosen)
    player, columns = find_player(table, columns, others)
    columns = [column for column in columns if not _is_forms_own(column, player)]
    _check_is_form(table, columns, player)
    places = [column.place for column in choose_prompts(table, columns, player is not None)]
    if not places:
        table.require("answer", NO_ANSWERS)
        raise table.error("no column looks like a prompt; name one with --prompt HEADING")
    round_, category = (_placing(table, place, places, player) for place in (round_, category))
    _check_columns(table, places, player)
    _warn_of_votes(table, [place for place in places if place not in chosen], player)
    table, notes = without_notes(table, player, places, anywhere=True)
    surname = None if player is None else surname_column(table, player, others)
    owners = award_columns(table, awards, places)
    entries = list(_entries(table, owners, [player, surname], round_, category))
    used = {player, surname, round_, category, *places, *awards}
    return Reading(table, "player", entries, used, player, notes)


def _is_forms_own(column: Column, player: int | None) -> bool:
    """Whether a column stands before the names and says the same in each row, as "anonymous"."""
    before = player is not None and column.place < player
    constant = column.cells.distinct == 1 < len(column.cells.filled)
    return before and constant and column.kind in (Kind.DOUBTFUL, Kind.UNLIKELY)


def _placing(
    table: Table, place: int | None, prompts: Sequence[int], player: int | None
) -> int | None:
    """A column of rounds or categories, unless it is one more question, such as "Theme"."""
    if place is None:
        return None
    if len(prompts) > SPACES:
        raise table.error(
            f"{table.header[place]!r} makes each row one round, but there are {len(prompts)} "
            f"prompts. To leave it out, add --ignore {shlex.quote(table.header[place])}. "
            "If a column holds all the answers, name it with --column answer=HEADING."
        )
    rows = sample(table)
    meant = (
        name_key(table.header[place]) in FIELDS
        or table.header[place] in table.names.chosen.values()
    )
    one_row_each = player is not None and Cells(rows, player).distinct == len(rows)
    return None if not meant and one_row_each and Cells(rows, place).distinct > 1 else place


def _check_is_form(table: Table, columns: Sequence[Column], player: int | None) -> None:
    """A table of one row per answer that lacks its answer column must not pass for a form."""
    if has_a_round(columns) or any(column.chosen for column in columns):
        return
    headings = [column.heading for column in columns if column.kind is not Kind.RECORD]
    if any(table.places(name) for name in ("adjective", "prompt")):
        is_form = False
    elif any(table.places(name) for name in ("round", "category")):
        is_form = len(headings) >= SPACES
    elif player is None:
        is_form = len(headings) > SPACES or bool(shared_category(headings))
    else:
        is_form = len(headings) >= SPACES or any(len(text.split()) > 1 for text in headings)
    if not is_form:
        table.require("answer", NO_ANSWERS)


def _check_columns(table: Table, places: Sequence[int], player: int | None) -> None:
    """A stray or a missing column would shift every later round, so it must not pass in silence."""
    for place in range(places[0], table.width):
        if not table.header[place] and place != player and any(r.get(place) for r in table.rows):
            raise table.error(f"column {place + 1} has no heading; write its prompt at the top")
    headings = [table.header[place] for place in places]
    way_out = "If a column is not a prompt, leave it out with --ignore HEADING."
    for start in range(0, len(headings) - SPACES, SPACES):
        shifted = (headings[start + by : start + by + SPACES] for by in range(1, SPACES))
        if not shared_category(headings[start : start + SPACES]) and any(
            len(three) == SPACES and shared_category(three) for three in shifted
        ):
            raise table.error(
                f"the columns {table.listed(places[start : start + SPACES])} do not make a round. "
                f"{way_out} If a round is short of one, add an empty column with its prompt."
            )
    if spare := len(headings) % SPACES:
        last = " and ".join(map(repr, headings[-spare:]))
        table.warn(f"a round has three prompts, but the last has only {last}. {way_out}")


def _warn_of_votes(table: Table, places: Sequence[int], player: int | None) -> None:
    rows = sample(table)
    names = {label_key(row.get(player)) for row in rows}
    votes = [p for p in places if Cells(rows, p).mostly(lambda text: label_key(text) in names)]
    if 0 < len(votes) < len(places):
        table.warn(
            f"the players name each other under {table.listed(votes)}, which are scored as "
            "prompts. To leave out one that is a vote, add --ignore HEADING."
        )


def _entries(
    table: Table,
    awards: dict[int, dict[str, int]],
    names: Sequence[int | None],
    round_: int | None,
    category: int | None,
) -> Iterator[Entry]:
    """Three prompt columns in a row make a round. `awards` has each prompt's further columns."""
    headings = [table.header[place] for place in awards]
    prompts = [prompt for three in in_threes(headings) for prompt in split_round(three)]
    above = ("", "")  # a round or a category may be written once for a block of rows
    for row in table.rows or [Row(0, ())]:
        above = (row.get(round_) or above[0], row.get(category) or above[1])
        player = " ".join(filter(None, map(row.get, names)))
        if row.cells and names[0] is not None and not (player or any(map(row.get, awards))):
            if not (row.get(round_) or row.get(category)):
                table.leave_out("no player and no answer, so it is left out", row)
            continue
        for index, (place, beside) in enumerate(awards.items()):
            prompt = prompts[index] if category is None else (above[1], headings[index])
            number = str(index // SPACES + 1) if round_ is None and category is None else above[0]
            chooser, style = (row.get(beside.get(award)) for award in AWARDS)
            column = answer_column(row, place, awards)
            yield Entry(table, row, number, *prompt, player, column, chooser, style)
