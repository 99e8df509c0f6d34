"""Choosing a form's prompts. A column is one only on evidence."""

import shlex
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from ofakind.games.three_of_a_kind.game import SPACES
from ofakind.sheets.layouts import evidence
from ofakind.sheets.layouts.column_kinds import LIKELY, PROMPTS, Column, Kind
from ofakind.sheets.layouts.headings import in_threes, shared_category
from ofakind.sheets.layouts.words import has, words
from ofakind.tables.table import Table


def choose_prompts(table: Table, columns: Sequence[Column], named: bool) -> list[Column]:
    """The prompts, now that the columns are seen together. `named`: the players are known."""
    possible = [column for column in columns if column.kind not in (Kind.RECORD, Kind.QUESTION)]
    if has_a_round(possible):
        for run in _between_rounds(possible):
            _accept(next(filter(_nearly_rounds, (run, _likelier(run))), ()))
    else:
        choices = [possible] * (len(possible) == SPACES) + [_likelier(possible), possible]
        _accept(next(filter(_could_be_a_game, choices), ()))
    if doubtful := [column for column in possible if column.kind is Kind.DOUBTFUL]:
        raise table.error(_doubt(table, doubtful, named))
    prompts = [column for column in possible if column.kind in PROMPTS]
    unread = [c for c in columns if c.kind in (Kind.UNLIKELY, Kind.QUESTION) and c.cells.filled]
    if prompts and unread:
        table.warn(
            f"these columns do not look like prompts, and are left out: "
            f"{table.listed(column.place for column in unread)}. "
            f"To score one, add {_options('--prompt', unread[:1])}."
        )
    return prompts


def has_a_round(columns: Sequence[Column], kinds: Collection[Kind] = PROMPTS) -> bool:
    """Whether there are three prompts with no doubtful column between them."""
    runs = groupby(_likelier(columns), lambda column: column.kind in kinds)
    return any(sure and len(list(run)) >= SPACES for sure, run in runs)


def _likelier(columns: Sequence[Column]) -> list[Column]:
    return [column for column in columns if column.kind in LIKELY]


def _accept(columns: Sequence[Column]) -> None:
    for column in columns:
        column.kind = Kind.PROMPT


def _between_rounds(columns: Sequence[Column]) -> Iterator[list[Column]]:
    """The runs of columns that lie outside the whole rounds of prompts that share a category."""
    prompts = [column for column in columns if column.kind in PROMPTS]
    whole: set[int] = set()
    for start in range(len(prompts) - SPACES + 1):
        three = prompts[start : start + SPACES]
        if three[0].place not in whole and shared_category([column.heading for column in three]):
            whole.update(range(three[0].place, three[-1].place + 1))
    runs = groupby(columns, lambda column: column.place in whole)
    return (list(run) for inside, run in runs if not inside)


def _nearly_rounds(columns: Sequence[Column]) -> bool:
    """Whether the columns fall into threes, of which two are prompts or all name a category."""

    def is_round(three: Sequence[Column]) -> bool:
        prompts = sum(column.kind in PROMPTS for column in three)
        topics = sum(column.kind not in PROMPTS and _is_topic(column) for column in three)
        enough = prompts >= 2 or prompts + topics == SPACES or all(map(_is_plain_card, three))
        return len(three) == SPACES and enough and not _has_odd_one(three)

    return bool(columns) and all(map(is_round, in_threes(columns)))


def _is_plain(column: Column) -> bool:
    aside = evidence.is_personal(column.heading) or has(words(column.heading), "occasion")
    return not (aside or column.cells.closed)


def _is_topic(column: Column) -> bool:
    return _is_plain(column) and evidence.names_a_topic(column.heading)


def _is_plain_card(column: Column) -> bool:
    heading = column.heading
    aside = evidence.is_question(heading) and evidence.is_personal(heading)
    aside |= has(words(heading), "occasion") or column.cells.closed
    return evidence.names_a_card(heading) and not aside


def _is_profile(three: Sequence[Column]) -> bool:
    unlikely = (column.heading for column in three if column.kind is Kind.UNLIKELY)
    return sum(map(evidence.asks_for_profile, unlikely)) > 1


def _has_odd_one(three: Sequence[Column]) -> bool:
    """Whether two prompts share a category, and the third column has no sign of being one."""
    prompts = [column.heading for column in three if column.kind in PROMPTS]
    others = [column.heading for column in three if column.kind not in PROMPTS]
    alone = bool(others) and not shared_category([column.heading for column in three])
    return alone and bool(shared_category(prompts)) and not evidence.names_a_card(others[0])


def _could_be_a_game(columns: Sequence[Column]) -> bool:
    """With no sure round to go by, whether these columns make rounds that are like each other."""
    threes = in_threes(columns)
    if not columns or any(_is_profile(three) or _has_odd_one(three) for three in threes):
        return False
    if len(columns) <= SPACES:
        return len(columns) == SPACES or len({column.kind for column in columns}) == 1
    if len(columns) % SPACES:
        return all(column.kind in PROMPTS or _is_topic(column) for column in columns)
    return len(set(map(_style, threes))) == 1


def _style(three: Sequence[Column]) -> tuple[bool, ...]:
    """Marks that set a form's other questions apart from its rounds."""
    return (
        any(evidence.is_question(column.heading) for column in three),
        any(map(_is_topic, three)),
        any(column.cells.distinct == 1 and len(column.cells.rows) > 3 for column in three),
        sum(evidence.is_personal(column.heading) for column in three) > 1,
        sum(column.kind is Kind.UNLIKELY or column.cells.sparse for column in three) > 1,
    )


def _doubt(table: Table, doubtful: Sequence[Column], named: bool) -> str:
    names = next((column for column in doubtful if column.cells.could_be_names), None)
    return (
        "it is not clear whether these columns are prompts: "
        f"{table.listed(column.place for column in doubtful)}. "
        f"To leave them out, add {_options('--ignore', doubtful)}. "
        "For each that is a prompt, write --prompt in place of --ignore."
    ) + (
        f" If one holds the names, write it as --column {shlex.quote('player=' + names.heading)}."
        if names and not named
        else ""
    )


def _options(flag: str, columns: Sequence[Column]) -> str:
    headings = dict.fromkeys(" ".join(column.heading.split()).lstrip("- ") for column in columns)
    return " ".join(f"{flag} {shlex.quote(heading)}" for heading in headings)
