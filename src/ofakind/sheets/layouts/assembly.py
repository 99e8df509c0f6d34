"""From single answers to rounds: one name for each player, and nothing ambiguous."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import combinations, islice

from ofakind.errors import suggestion
from ofakind.games.three_of_a_kind.game import SPACES
from ofakind.games.three_of_a_kind.scoring import CHALLENGE_PLAYERS, is_blank
from ofakind.sheets.sheet import Prompt, RawAnswer, RoundName, Sheet
from ofakind.tables.names import label_key, says_nothing, yes_or_no
from ofakind.tables.reading import Table
from ofakind.text import fold

MAX_PROMPTS_IN_ROUND = 100  # the repeated-answer rule weighs every two of a player's answers
_MOST_NAMED = 8  # players, in one warning
Block = list[RawAnswer]  # the entries of one prompt


def assemble(table: Table, entries: list[RawAnswer]) -> Sheet:
    """The sheet that these entries make."""
    for entry in entries:
        if is_blank(entry.answer):
            entry.answer = ""
    _blank_dashes(table, entries)
    if not any(entry.answer for entry in entries):
        raise table.error("there are no answers in it")
    for field in ("player", "category", "adjective"):
        _unify(entries, field)
    players = tuple(dict.fromkeys(entry.player for entry in entries if entry.player))
    rounds = _rounds(entries)
    if not players:
        return Sheet((), tuple(tuple(_anonymous(n, b) for b in blocks) for n, blocks in rounds))
    _check_rounds(table, rounds)
    for award in ("chooser", "style"):
        _name_players(table, entries, award, players)
    sheet = Sheet(players, tuple(_seated(table, *round_, players) for round_ in rounds))
    _check_attendance(table, entries, sum(map(len, sheet.rounds)))
    return sheet


def _blank_dashes(table: Table, entries: Sequence[RawAnswer]) -> None:
    """Two players who had no answer, and wrote a dash to say so, must not score a match."""
    if dashes := [entry for entry in entries if entry.answer and not entry.answer.strip("-–—")]:
        table.warn("an answer that is only a dash counts as blank", dashes[0].row)
        for entry in dashes:
            entry.answer = ""


def _check_attendance(table: Table, entries: Sequence[RawAnswer], prompts: int) -> None:
    """A player with missing rows came late or left early, or is another's mistyped name."""
    rows = Counter(entry.player for entry in entries if entry.player)
    short = [player for player, count in rows.items() if count < prompts]
    if not short:
        return
    named = short[:_MOST_NAMED]
    listed = ", ".join(f"{name} ({rows[name]})" for name in named) + ", ..." * (short != named)
    doubts = [
        f". If {a!r} and {b!r} are one player, spell the name one way: they are scored apart"
        for a, b in combinations(named, 2)
        if rows[a] + rows[b] == prompts and get_close_matches(label_key(a), [label_key(b)])
    ]
    doubt = next(iter(doubts), "")
    table.warn(f"some players have rows for fewer than the {prompts} prompts: {listed}{doubt}")


def _unify(entries: Sequence[RawAnswer], field: str) -> None:
    """Give all the spellings of a name the commonest; of equals, one with capitals."""
    counts = Counter(getattr(entry, field) for entry in entries)
    best: dict[str, str] = {}
    for text in sorted(counts, key=lambda text: (-counts[text], text.islower())):
        best.setdefault(label_key(text), " ".join(text.split()))
    for entry in entries:
        setattr(entry, field, best[label_key(getattr(entry, field))])


@lru_cache(2**10)
def _round_name(text: str) -> RoundName:
    number = re.fullmatch(r"(?:round|rd|r)?#?(\d{1,9}(?:\.\d+)?(?:e[+-]?\d\d?)?)", label_key(text))
    return int(float(number[1])) if number and float(number[1]).is_integer() else fold(text)


def _rounds(entries: Iterable[RawAnswer]) -> list[tuple[RoundName, list[Block]]]:
    """Each round's prompts. Without round numbers, a category's adjectives go three at a time."""
    found: dict[tuple[RoundName, str], dict[tuple[str, str], Block]] = {}
    for entry in entries:
        name = _round_name(entry.round)
        key = (name, entry.category if entry.adjective or name == "" else "")
        found.setdefault(key, {}).setdefault((entry.category, entry.adjective), []).append(entry)
    rounds: list[tuple[RoundName, list[Block]]] = []
    for (name, _), prompts in found.items():
        blocks = list(prompts.values())
        if name != "":
            rounds.append((name, blocks))
            continue
        for start in range(0, len(blocks), SPACES):
            rounds.append((len(rounds) + 1, blocks[start : start + SPACES]))
    return rounds


def _anonymous(name: RoundName, block: Block) -> Prompt:
    answers = tuple(entry.answer for entry in block)
    return Prompt(name, block[0].category, block[0].adjective, answers)


def _check_rounds(table: Table, rounds: Sequence[tuple[RoundName, list[Block]]]) -> None:
    """A slip in a round's number or a card's name would cost its players their matches."""
    seen = set()
    for name, blocks in rounds:
        first = blocks[0][0]
        if name in seen:
            table.warn(
                f"round {name} has a second category, {first.category!r}, which is scored apart; "
                "check the row's round and category",
                first.row,
            )
        seen.add(name)
        if len(blocks) > MAX_PROMPTS_IN_ROUND:
            raise table.error(
                f"round {name} is past the limit of {MAX_PROMPTS_IN_ROUND} prompts; "
                "give each three their own round",
                blocks[MAX_PROMPTS_IN_ROUND][0].row,
            )
        if len(blocks) > SPACES:
            row = min(reversed(blocks), key=len)[0].row
            table.warn(f"round {name} has {len(blocks)} prompts, not three; check this one", row)


def _name_players(
    table: Table, entries: list[RawAnswer], award: str, players: Sequence[str]
) -> None:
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
            raise table.error(f"the {award} cell {text!r} names no player. {hint}", entry.row)
        setattr(entry, award, name)


def _seated(
    table: Table, name: RoundName, blocks: list[Block], players: Sequence[str]
) -> tuple[Prompt, ...]:
    named = (who for block in blocks for e in block for who in (e.player, e.chooser, e.style))
    seats = dict.fromkeys(entry.player for block in blocks for entry in block if entry.player)
    seats.update(dict.fromkeys(filter(None, named)))
    # Two players of a larger game are not the 2-player challenge, and one of a team still is.
    absent = (player for player in players if player not in seats)
    seats.update(dict.fromkeys(list(islice(absent, max(0, CHALLENGE_PLAYERS + 1 - len(seats))))))
    return tuple(_prompt(table, name, block, tuple(seats)) for block in blocks)


def _prompt(table: Table, name: RoundName, block: Block, seats: tuple[str, ...]) -> Prompt:
    title = f"{block[0].adjective} {block[0].category}".strip()
    written: dict[str, RawAnswer] = {}
    for entry in block:
        if entry.answer and not entry.player:
            raise table.error("this answer has no player; write a name beside it", entry.row)
        if entry.player and (earlier := written.setdefault(entry.player, entry)) is not entry:
            raise table.error(
                f"{entry.player} already has a row for {title!r}, row {earlier.row.number}. "
                "Delete one of the two, or give each its own player's name or its own round.",
                entry.row,
            )
    answers = tuple(written[seat].answer if seat in written else "" for seat in seats)
    chooser, style = (_one_player(table, block, award, title) for award in ("chooser", "style"))
    return Prompt(name, block[0].category, block[0].adjective, answers, seats, chooser, style)


def _one_player(table: Table, block: Block, award: str, title: str) -> str | None:
    named = [entry for entry in block if getattr(entry, award)]
    for entry in named:
        if (other := getattr(entry, award)) != (first := getattr(named[0], award)):
            raise table.error(
                f"the {award} cell of {title!r} says {other}, but row {named[0].row.number} says "
                f"{first}; keep one",
                entry.row,
            )
    return getattr(named[0], award) if named else None
