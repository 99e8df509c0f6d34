"""From single answers to a sheet: one name for each player, and nothing ambiguous."""

from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from itertools import chain, combinations, islice

from ofakind.games.three_of_a_kind.scoring import CHALLENGE_PLAYERS, is_blank
from ofakind.sheets.layouts.awards import AWARDS, awarded, name_awards
from ofakind.sheets.layouts.entries import Entry, Reading
from ofakind.sheets.layouts.rounds import Block, Round, check_rounds, joined, rounds_of
from ofakind.sheets.layouts.submissions import latest_of, report_replaced, time_column
from ofakind.sheets.sheet import Prompt, RoundName
from ofakind.tables.names import label_key
from ofakind.tables.table import Table

_MOST_NAMED = 8  # players, in one warning
Rounds = tuple[tuple[Prompt, ...], ...]


def assemble(readings: Sequence[Reading], latest: bool) -> tuple[tuple[str, ...], Rounds]:
    """The players and the rounds of the game that these files hold."""
    entries = [entry for reading in readings for entry in reading.entries]
    _find_blanks(entries)
    if not any(entry.answer for entry in entries):
        raise readings[0].table.error("there are no answers in it")
    for field in ("player", "category", "adjective"):
        unify(entries, field)
    players = tuple(dict.fromkeys(entry.player for entry in entries if entry.player))
    rounds = joined([(rounds_of(r.entries), r.table.find("round") is not None) for r in readings])
    if not players:
        return (), tuple(tuple(_prompt(n, b, b, ()) for b in blocks) for n, blocks in rounds)
    for reading in readings:
        if not any(entry.player for entry in reading.entries) and reading.entries:
            raise reading.table.error("it names no players, though another file does; add them")
    check_rounds(rounds)
    entries = _one_each(rounds, {r.table: time_column(r.table) for r in readings if latest})
    for award in AWARDS:
        name_awards(entries, award, players)
    seated = tuple(_seated(*round_, players) for round_ in rounds)
    _check_attendance(entries, sum(map(len, seated)))
    return players, seated


def _find_blanks(entries: Sequence[Entry]) -> None:
    """Two players who had no answer, and wrote a dash to say so, must not score a match."""
    dashes = [entry for entry in entries if entry.answer and not entry.answer.strip("-–—")]
    if dashes:
        dashes[0].table.warn("an answer that is only a dash counts as blank", dashes[0].row)
    for entry in chain(dashes, (entry for entry in entries if is_blank(entry.answer))):
        entry.answer = ""


def unify(entries: Sequence[Entry], field: str) -> None:
    """Give all the spellings of a name the commonest; of equals, one with capitals."""
    counts = Counter(getattr(entry, field) for entry in entries)
    best: dict[str, str] = {}
    for text in sorted(counts, key=lambda text: (-counts[text], text.islower())):
        best.setdefault(label_key(text), " ".join(text.split()))
    for entry in entries:
        setattr(entry, field, best[label_key(getattr(entry, field))])


def _one_each(rounds: Sequence[Round], times: Mapping[Table, int | None]) -> list[Entry]:
    """Leave each player one entry for each prompt, and return all that are left.

    `times` has each table's column of times, if a player's latest entry is to be kept.
    """
    blocks, replaced = [block for _, blocks in rounds for block in blocks], []
    for block in blocks:
        by_player: dict[str, Block] = {}
        for entry in block:
            by_player.setdefault(entry.player, []).append(entry)
        for player, sent in by_player.items():
            if player and len(sent) > 1:
                if not times:
                    raise _sent_twice(*sent[:2])
                by_player[player] = [last := latest_of(sent, times)]
                replaced += [(entry, last) for entry in sent if entry is not last]
        block[:] = chain.from_iterable(by_player.values())
    report_replaced(replaced)
    return list(chain.from_iterable(blocks))


def _sent_twice(first: Entry, second: Entry) -> Exception:
    if first.row is second.row:
        return second.table.error(
            f"two columns hold {second.player}'s answer for {_title(second)!r}; rename one"
        )
    return second.table.error(
        f"{second.player} already has a row for {_title(second)!r}, {first.seen_from(second)}. "
        "Delete one of the two, or give each its own player's name or its own round. "
        "To keep each player's latest, add --latest.",
        second.row,
    )


def _title(entry: Entry) -> str:
    return f"{entry.adjective} {entry.category}".strip()


def _check_attendance(entries: Sequence[Entry], prompts: int) -> None:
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
    table = next(entry.table for entry in entries if entry.player == short[0])
    table.warn(f"some players have rows for fewer than the {prompts} prompts: {listed}{doubt}")


def _seated(name: RoundName, blocks: list[Block], players: Sequence[str]) -> tuple[Prompt, ...]:
    named = (who for block in blocks for e in block for who in (e.player, e.chooser, e.style))
    seats = dict.fromkeys(entry.player for block in blocks for entry in block if entry.player)
    seats.update(dict.fromkeys(filter(None, named)))
    # Two players of a larger game are not the 2-player challenge, and one of a team still is.
    absent = (player for player in players if player not in seats)
    seats.update(dict.fromkeys(list(islice(absent, max(0, CHALLENGE_PLAYERS + 1 - len(seats))))))
    prompts = []
    for block in blocks:
        written = {entry.player: entry for entry in block}
        prompts.append(_prompt(name, block, list(map(written.get, seats)), tuple(seats)))
    return tuple(prompts)


def _prompt(
    name: RoundName, block: Block, by_seat: Sequence[Entry | None], seats: tuple[str, ...]
) -> Prompt:
    first = block[0]
    answers = tuple(entry.answer if entry else "" for entry in by_seat)
    chooser, style = (awarded(block, award, _title(first)) if seats else None for award in AWARDS)
    blanked = {
        seat: str(entry.written)
        for seat, entry in enumerate(by_seat)
        if entry and not entry.answer and not is_blank(entry.written)
    }
    extras = {
        heading: tuple(entry.extra(heading) if entry else "" for entry in by_seat)
        for heading in first.kept or ()
    }
    cards = first.category, first.adjective
    return Prompt(name, *cards, answers, seats, chooser, style, blanked, extras)
