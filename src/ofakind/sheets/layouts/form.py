"""A form's export: one row for each player, and one column for each prompt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ofakind.games.three_of_a_kind.game import SPACES
from ofakind.sheets.layouts.headings import in_threes, shared_category, split_round
from ofakind.sheets.sheet import RawAnswer
from ofakind.tables.grid import Row
from ofakind.tables.names import name_key, usual_names
from ofakind.tables.reading import Table

_AWARDS = ("chooser", "style")
NO_ANSWERS = (
    "Name it with --column answer=HEADING. A form's export needs one column for each prompt, "
    "and a column of names, which --column player=HEADING picks."
)


@dataclass
class _Column:
    """A prompt's column, and those that say who chose its adjective and who got its style point."""

    place: int
    heading: str
    awards: dict[str, int] = field(default_factory=dict)


def form_entries(table: Table) -> Iterator[RawAnswer]:
    """Every player's answer to every prompt. Three prompt columns in a row make a round."""
    player, round_, category = map(table.find, ("player", "round", "category"))
    columns = _prompt_columns(table, {player, round_, category})
    if player is None and (player := _unnamed_player(table, columns)) is not None:
        columns = [column for column in columns if column.place != player]
    headings = [column.heading for column in columns]
    if not _is_form(table, headings):
        table.require("answer", NO_ANSWERS)
    _check_threes(table, headings)
    prompts = [prompt for three in in_threes(headings) for prompt in split_round(three)]
    above = ("", "")  # a round or a category may be written once for a block of rows
    for row in table.rows:
        above = (row.get(round_) or above[0], row.get(category) or above[1])
        answers = [table.answer(row, column.place) for column in columns]
        if player is not None and not row.get(player):
            if any(answers):
                raise table.error("these answers have no player; write a name beside them", row)
            if not (row.get(round_) or row.get(category)):
                table.warn("no player and no answer, so it is left out", row)
            continue
        for index, (column, answer) in enumerate(zip(columns, answers, strict=True)):
            prompt = prompts[index] if category is None else (above[1], column.heading)
            number = str(index // SPACES + 1) if round_ is None and category is None else above[0]
            yield RawAnswer(row, number, *prompt, row.get(player), answer, *_awards(row, column))


def _unnamed_player(table: Table, columns: Sequence[_Column]) -> int | None:
    """The one column before the first round, if it holds a different name on every row."""
    headings = [column.heading for column in columns]
    for spare in (0, 1):
        if len(headings) >= spare + SPACES and shared_category(headings[spare : spare + SPACES]):
            break
    else:
        return None
    blank = [place for place in range(columns[0].place) if not table.header[place]]
    for place in [columns[0].place] if spare else blank:
        cells = [row.get(place) for row in table.rows]
        if len(set(cells)) == len(cells) and all(any(map(str.isalpha, cell)) for cell in cells):
            table.warn(
                f"column {place + 1}, which begins with {''.join(cells[:1])[:40]!r}, is taken for "
                "the players' names. If another holds them, add --column player=HEADING."
            )
            return place
    return None


def _awards(row: Row, column: _Column) -> list[str]:
    return [row.get(column.awards.get(award)) for award in _AWARDS]


def _is_form(table: Table, headings: Sequence[str]) -> bool:
    """A table of one row per answer that lacks its answer column must not pass for a form."""
    if not headings or any(table.find(name) is not None for name in ("adjective", "prompt")):
        return False
    if any(table.find(name) is not None for name in ("round", "category")):
        return len(headings) == SPACES
    if shared_category(headings[:SPACES]):
        return True
    phrases = any(len(heading.split()) > 1 for heading in headings)
    return table.find("player") is not None and (phrases or len(headings) >= SPACES)


def _prompt_columns(table: Table, taken: set[int | None]) -> list[_Column]:
    extra = {
        place
        for place, heading in enumerate(table.header)
        if place in taken or table.names.knows(heading, ("extra", "player"))
    }
    prompts: list[_Column] = []
    awards = []
    for place, heading in enumerate(table.header):
        if not heading and prompts and any(row.get(place) for row in table.rows):
            raise table.error(f"column {place + 1} has no heading; write its prompt at the top")
        if not heading or place in extra:
            continue
        if found := _award(table, heading):
            awards.append((place, *found, prompts[-1] if prompts else None))
        else:
            prompts.append(_Column(place, heading))
    for place, award, about, before in awards:
        named = [c for c in prompts if about and name_key(c.heading).startswith(about)]
        named = named or [c for c in prompts if about and about in name_key(c.heading)]
        owner = min(named, key=lambda column: abs(column.place - place), default=before)
        if owner is None or award in owner.awards:
            raise table.error(
                f"which prompt is {table.header[place]!r} about? Put each such column right "
                "after its prompt's, or add the prompt to its heading"
            )
        owner.awards[award] = place
    return prompts


def _award(table: Table, heading: str) -> tuple[str, str] | None:
    """Whether a heading is of a chooser or a style column, and the rest of its words."""
    key = name_key(heading).rstrip("0123456789")
    for award in _AWARDS:
        if table.names.knows(key, [award]):
            return award, ""
        for name in sorted(map(name_key, usual_names(award)), key=len, reverse=True):
            rest = key.removeprefix(name) if key.startswith(name) else key.removesuffix(name)
            # "Style" may be a word of a prompt, as in "Best Hair Style".
            others = (name_key(other) for other in table.header if other != heading)
            if rest != key and (name == "stylepoint" or any(rest in other for other in others)):
                return award, rest.removeprefix("for")
    return None


def _check_threes(table: Table, headings: Sequence[str]) -> None:
    """A stray column would shift every later round, so it must not pass in silence."""
    if not (spare := len(headings) % SPACES):
        return
    way_out = "If a column is not a prompt, leave it out with --ignore HEADING."
    for start in range(0, len(headings) - spare, SPACES):
        shifted = (headings[start + by : start + by + SPACES] for by in range(1, SPACES + 1))
        if not shared_category(headings[start : start + SPACES]) and any(
            len(three) == SPACES and shared_category(three) for three in shifted
        ):
            three = ", ".join(map(repr, headings[start : start + SPACES]))
            raise table.error(f"the columns {three} do not make a round. {way_out}")
    last = " and ".join(map(repr, headings[-spare:]))
    table.warn(f"a round has three prompts, but the last has only {last}. {way_out}")
