"""Which rows of a class's form count: each player's latest, and none that cannot be read."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from ofakind.limits import MAX_ANSWER_LENGTH
from ofakind.sheets.layouts.cells import Cells, sample
from ofakind.sheets.layouts.entries import Entry, Reading
from ofakind.sheets.layouts.words import has, letters_only
from ofakind.tables.names import label_key
from ofakind.tables.table import Table

SKIP_ADVICE = " To leave such rows out, add --skip-bad-rows."
_CLOCK = re.compile(r"\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?")
_DAY = re.compile(r"(\d{1,4})\s?[-/.年년]\s?(\d{1,2})\s?[-/.月월]\s?(\d{1,4})")


def readable(reading: Reading, skip: bool) -> list[Entry]:
    """The entries with their answers. A nameless or overlong row stops it, unless to `skip`."""
    table, named = reading.table, any(entry.player for entry in reading.entries)
    bad = {}
    for entry in reading.entries:
        if named and entry.written and not entry.player:
            these = ("these answers have", "them") if reading.row_per == "player" else None
            what, it = these or ("this answer has", "it")
            fault = f"{what} no player", f"write a name beside {it}"
        elif len(entry.written) > MAX_ANSWER_LENGTH:
            size = f"{len(entry.written):,} characters, and the limit is {MAX_ANSWER_LENGTH}"
            fault = f"the answer {entry.written[:30] + '…'!r} has {size}", "shorten it"
        else:
            continue
        if not skip:
            raise table.error(f"{fault[0]}; {fault[1]}.{SKIP_ADVICE}", entry.row)
        if reading.row_per == "prompt":  # the row holds everybody's answers
            table.warn(f"{fault[0]}, so it counts as blank", entry.row)
            entry.column = None
        elif entry.row.number not in bad:
            bad[entry.row.number] = entry
            whose = f"{entry.player}'s" if entry.player else "the"
            table.leave_out(f"{fault[0]}, so {whose} row is left out", entry.row)
    entries = [entry for entry in reading.entries if entry.row.number not in bad]
    for entry in entries:
        entry.answer = table.answer(entry.row, entry.column)
    return entries


def latest_of(entries: Sequence[Entry]) -> Entry:
    """The last of one player's entries for a prompt: by their times, or else by their order."""
    times = [_times(entry) for entry in entries]
    if not all(times):
        return entries[-1]
    orders = set.intersection(*map(set, times))
    last = {max(range(len(entries)), key=lambda at: (times[at][order], at)) for order in orders}
    if len(last) != 1:
        rows = " and ".join(entry.seen_from(entries[0]) for entry in entries)
        raise entries[0].table.error(
            f"which of {entries[0].player}'s is the latest, of {rows}? Their dates may have the "
            "day or the month first. Write the dates as 2026-12-31, or delete the earlier row."
        )
    return entries[last.pop()]


def report_replaced(replaced: Sequence[tuple[Entry, Entry]]) -> None:
    """Warn once of each row that a later one replaced."""
    rows = {(id(old.table.log), old.row.number): (old, new) for old, new in replaced}
    for old, new in rows.values():
        addresses = defaultdict(set)
        for entry in (old, new):
            for place, cell in enumerate(entry.row.cells):
                if Cells([entry.row], place).addresses:
                    addresses[entry.table.header[place]].add(label_key(cell))
        two = any(len(found) > 1 for found in addresses.values())
        doubt = ". Their addresses differ: if they are two people, give each their own name" * two
        cause = f"left out, as {old.player} sent {new.seen_from(old)} later{doubt}"
        old.table.leave_out(cause, old.row)


def _times(entry: Entry) -> dict[bool, datetime]:
    """When a row was sent, with the day first and with the month first, where each can be."""
    from dateutil.parser import parse

    stamp = entry.row.get(_time_column(entry.table))[:100]
    if not (clock := _CLOCK.search(stamp)):
        return {}
    rest, times = stamp.replace(clock[0], " "), {}
    half = " pm" * has(letters_only(rest), "afternoon") or " am" * has(
        letters_only(rest), "morning"
    )
    day = _DAY.search(rest)
    for day_first in (True, False):
        with suppress(ValueError, OverflowError):
            date = _date(day, day_first) if day else rest
            text = f"{date} {clock[0]}{half}"
            times[day_first] = parse(text, fuzzy=True, ignoretz=True, default=datetime(2000, 1, 1))
    return times


def _date(found: re.Match[str], day_first: bool) -> str:
    first, second, third = map(int, found.groups())
    if len(found[1]) == 4:
        return f"{datetime(first, second, third):%Y-%m-%d}"
    day, month = (first, second) if day_first or "." in found[0] else (second, first)
    return f"{datetime(2000 + third % 100, month, day):%Y-%m-%d}"


def _time_column(table: Table) -> int | None:
    """The last column of times before the answers' end: a form has its start, then its finish."""
    rows = sample(table)
    columns = (Cells(rows, place) for place in reversed(range(len(table.header))))
    timed = (cells for cells in columns if not cells.sparse and cells.mostly(_CLOCK.search))
    return next((cells.place for cells in timed if cells.mostly(lambda text: len(text) > 7)), None)
