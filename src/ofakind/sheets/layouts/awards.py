"""The columns and cells that say who chose an adjective, and who got its style point."""

from collections.abc import Mapping, Sequence

from ofakind.errors import suggestion
from ofakind.sheets.layouts.entries import Entry
from ofakind.tables.names import label_key, name_key, says_nothing, usual_names, yes_or_no
from ofakind.tables.table import Table

AWARDS = ("chooser", "style")


def award_of(table: Table, place: int) -> tuple[str, str] | None:
    """Whether a form's heading is of a chooser or a style column, and the rest of its words."""
    heading = table.header[place]
    key = name_key(heading).rstrip("0123456789")
    for award in AWARDS:
        if table.names.knows(key, [award]):
            return award, ""
        for name in sorted(map(name_key, usual_names(award)), key=len, reverse=True):
            rest = key.removeprefix(name) if key.startswith(name) else key.removesuffix(name)
            # "Style" may be a word of a prompt, as in "Best Hair Style".
            others = (name_key(other) for other in table.header if key not in name_key(other))
            if rest != key and (name == "stylepoint" or any(rest in other for other in others)):
                return award, rest.removeprefix("for")
    return None


def award_columns(
    table: Table, awards: Mapping[int, tuple[str, str]], prompts: Sequence[int]
) -> dict[int, dict[str, int]]:
    """Each of a form's prompt columns, with the columns of its awards."""
    owned: dict[int, dict[str, int]] = {prompt: {} for prompt in prompts}
    keys = {prompt: name_key(table.header[prompt]) for prompt in prompts}
    for place, (award, about) in awards.items():
        named = [prompt for prompt in prompts if about and keys[prompt].startswith(about)]
        named = named or [prompt for prompt in prompts if about and about in keys[prompt]]
        before = max((prompt for prompt in prompts if prompt < place), default=None)
        owner = min(named, key=lambda prompt: abs(prompt - place), default=before)
        if owner is None or award in owned[owner]:
            raise table.error(
                f"which prompt is {table.header[place]!r} about? Put each such column right "
                "after its prompt's, or add the prompt to its heading"
            )
        owned[owner][award] = place
    return owned


def name_awards(entries: Sequence[Entry], award: str, players: Sequence[str]) -> None:
    """An award's cell holds a player's name, or a mark on that player's own row."""
    names = {label_key(player): player for player in players}
    texts = {getattr(entry, award) for entry in entries}
    said = {text for text in texts if label_key(text) in names or not says_nothing(text)}
    # Players called 1 and 2 have names that could pass for marks.
    marks = all(yes_or_no(text) is not None for text in said) and not all(
        label_key(text) in names for text in said
    )
    for entry in entries:
        text = getattr(entry, award)
        if text in said and not marks and label_key(text) in names:
            name = names[label_key(text)]
        elif text not in said or yes_or_no(text) is False:
            name = ""
        elif yes_or_no(text) and entry.player:
            name = entry.player
        else:
            hint = suggestion(text, players[:20])
            raise entry.table.error(f"the {award} cell {text!r} names no player. {hint}", entry.row)
        setattr(entry, award, name)


def awarded(block: Sequence[Entry], award: str, title: str) -> str | None:
    """The one player that a prompt's entries give an award to."""
    named = [entry for entry in block if getattr(entry, award)]
    for entry in named:
        if (other := getattr(entry, award)) != (first := getattr(named[0], award)):
            raise entry.table.error(
                f"the {award} cell of {title!r} says {other}, but {named[0].seen_from(entry)} says "
                f"{first}; keep one",
                entry.row,
            )
    return getattr(named[0], award) if named else None
