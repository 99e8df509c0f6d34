"""Which rows of a class's form count: each player's latest, and none that cannot be read."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from ofakind.limits import MAX_ANSWER_LENGTH
from ofakind.sheets.layouts.cells import Cells, is_address, is_date, sample
from ofakind.sheets.layouts.entries import Entry, Reading
from ofakind.sheets.layouts.words import has, letters_only
from ofakind.tables.names import label_key
from ofakind.tables.table import Table

SKIP_ADVICE = " To leave such rows out, add --skip-bad-rows."
_CLOCK = re.compile(r"\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?")
_SERIAL = re.compile(r"[4-6]\d{4}[.,]\d+")  # a spreadsheet's count of days
_SERIAL_START = datetime(1899, 12, 30)
_DAY = re.compile(r"(\d{1,4})\s?[-/.年년]\s?(\d{1,2})\s?[-/.月월]\s?(\d{1,4})")


def readable(reading: Reading, skip: bool) -> list[Entry]:
    """The entries with their answers. A nameless or overlong row stops it, unless to `skip`."""
    table, named = reading.table, any(entry.player for entry in reading.entries)
    bad = {}
    for entry in reading.entries:
        if named and entry.written and not entry.player:
            these = "these answers have" if reading.row_per == "player" else "this answer has"
            fault = f"{these} no player", "write a name in the row"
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


def latest_of(entries: Sequence[Entry], columns: Mapping[Table, int | None]) -> Entry:
    """The last of one player's entries for a prompt: by their times, or else by their order."""
    times = [_times(entry, columns[entry.table]) for entry in entries]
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
    rows = {(old.table, old.row.number): (old, new) for old, new in replaced}
    for old, new in rows.values():
        addresses = [{label_key(c) for c in e.row.cells if is_address(c)} for e in (old, new)]
        two = all(addresses) and addresses[0].isdisjoint(addresses[1])
        doubt = ". Their addresses differ: if they are two people, give each their own name" * two
        cause = f"left out, as {old.player} sent {new.seen_from(old)} later{doubt}"
        old.table.leave_out(cause, old.row)


def _times(entry: Entry, column: int | None) -> dict[bool, datetime]:
    """When a row was sent, with the day first and with the month first, where each can be."""
    from dateutil.parser import parse

    stamp = entry.row.get(column)[:100]
    if _SERIAL.fullmatch(stamp):
        time = _SERIAL_START + timedelta(float(stamp.replace(",", ".")))
        return {True: time, False: time}
    if not is_date(stamp):
        return {}
    clock = found[0] if (found := _CLOCK.search(stamp)) else ""
    rest, times = stamp.replace(clock, " ") if clock else stamp, {}
    half = "pm" * has(letters_only(rest), "afternoon") or "am" * has(letters_only(rest), "morning")
    day = _DAY.search(rest)
    for day_first in (True, False):
        with suppress(ValueError, OverflowError):
            text = f"{_date(day, day_first) if day else rest} {clock} {half}"
            times[day_first] = parse(text, fuzzy=True, ignoretz=True, default=_SERIAL_START)
    return times


def _date(found: re.Match[str], day_first: bool) -> str:
    first, second, third = map(int, found.groups())
    if len(found[1]) == 4:
        return f"{datetime(first, second, third):%Y-%m-%d}"
    day, month = (first, second) if day_first or "." in found[0] else (second, first)
    return f"{datetime(2000 + third % 100, month, day):%Y-%m-%d}"


def time_column(table: Table) -> int | None:
    """The last column that says when a row was sent: a form has its start, and then its finish."""
    rows = sample(table)
    for place in reversed(range(len(table.header))):
        cells = Cells(rows, place)
        headed = place == 0 or table.names.knows(table.header[place], ["extra"])
        timed = cells.mostly(lambda text: _CLOCK.search(text) and len(text) > len("10:00:00"))
        dated = headed and cells.mostly(lambda text: is_date(text) or _SERIAL.fullmatch(text))
        if not cells.sparse and (timed or dated):
            return place
    return None
