"""Reading a file of people's answers."""

import ast
import math
import os
import re
from collections import Counter, defaultdict
from typing import Any

from ofakind.bots.writers.forecast import Poll
from ofakind.limits import MAX_ANSWER_LENGTH
from ofakind.sheets.layouts.polls import entries_of
from ofakind.sheets.layouts.reading import open_sheet
from ofakind.tables.grid import Converted, Row
from ofakind.tables.names import name_key
from ofakind.tables.table import Table

_CARDS = ("category", "adjective")
Polls = dict[tuple[str, str], Any]  # each prompt's counts
_COUNT = re.compile(
    r"(\d{1,3}([ ,.'\u00a0\u202f]\d{3})+|\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?|\.\d+)\s*%?"
)


def read_survey(path: str | os.PathLike[str]) -> list[Poll]:
    """The polls in an answer sheet, a table of counts, or JSON with an object for each prompt.

    A ProtoQA file is such JSON: its questions become categories.
    """
    table = open_sheet(path, ["count"])
    polls = _tallied(table) if _has_tallies(table) else _from_sheet(table)
    if not polls:
        raise table.error("there are no answers in it")
    return [Poll(*prompt, dict(counts)) for prompt, counts in polls.items()]


def _has_tallies(table: Table) -> bool:
    if not table.places("answer"):
        return False
    # In saved results, `count` is the size of each answer's group.
    counted = table.places("count") and not {"group", "reason"} <= set(map(name_key, table.header))
    cells = (cell for row in table.rows for cell in row.cells if cell[:1] in ("{", "["))
    return bool(counted) or any(isinstance(cell, Converted) for cell in cells)


def _from_sheet(table: Table) -> Polls:
    polls: Polls = defaultdict(Counter)
    category, adjective = (next(iter(table.places(field)), None) for field in _CARDS)
    general = False  # under a category that is written again, a blank adjective means none
    for entry in entries_of(table):
        if adjective is not None and (entry.row.get(category) or entry.row.get(adjective)):
            general = not entry.row.get(adjective)
        if not entry.category:
            raise table.error("there is no category here or above", entry.row)
        if (answer := table.answer(entry.row, entry.column)).strip("-–—"):
            polls[entry.category, "" if general else entry.adjective][answer] += 1
    return polls


def _tallied(table: Table) -> Polls:
    table.check_margins()
    category = table.find("category")
    if category is None and (category := table.find("prompt")) is None:
        table.require("category")
    adjective, answer, count = table.find("adjective"), table.require("answer"), table.find("count")
    polls: Polls = defaultdict(Counter)
    prompt = ("", "")
    for row in table.rows:
        question = _nested(row.get(category))
        topic = str(question.get("original", "")) if question else table.answer(row, category)
        # A prompt that is written once holds for the rows below it.
        prompt = topic or prompt[0], table.answer(row, adjective) or ("" if topic else prompt[1])
        if not prompt[0]:
            raise table.error("there is no category here or above", row)
        if board := _nested(row.get(answer)):
            found = board["raw"] if isinstance(board.get("raw"), dict) else board
        elif row.get(answer).startswith("[") and isinstance(row.get(answer), Converted):
            found = Counter(map(str, _literal(row.get(answer)) or ()))
        else:
            found = {table.answer(row, answer): "1" if count is None else row.get(count)}
        for name, number in found.items():
            if len(name) > MAX_ANSWER_LENGTH:
                raise table.error(
                    f"an answer is over the limit of {MAX_ANSWER_LENGTH} letters", row
                )
            if name.strip() and (people := _count(str(number), table, row)):
                polls[prompt][name.strip()] += people
    return polls


def _literal(cell: str) -> Any:
    """The table reader gives a JSON list or object as its Python literal."""
    try:
        return ast.literal_eval(cell) if isinstance(cell, Converted) else None
    except (ValueError, SyntaxError, RecursionError, MemoryError):
        return None


def _nested(cell: str) -> dict[str, Any] | None:
    return _literal(cell) if cell.startswith("{") else None


def _count(text: str, table: Table, row: Row) -> float:
    """A count, a share or a percentage. Only proportions within one prompt matter."""
    if not (found := _COUNT.fullmatch(text.strip())):
        raise table.error(f"the count {text[:40]!r} should be a number of people, or a share", row)
    grouped = found[2] and not found[1].startswith("0")
    if grouped and re.fullmatch(r"\d+[.,]\d{3}", found[1]):
        raise table.error(f"the count {text!r} is ambiguous; write it with no separator", row)
    number = float(re.sub(r"\D", "", found[1]) if grouped else found[1].replace(",", "."))
    if not math.isfinite(number):
        raise table.error("the count is too large", row)
    return number
