"""Choosing a form's prompts. A column is one only on evidence, from its heading and its cells."""

import shlex
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain, groupby

from ofakind.games.three_of_a_kind.game import SPACES
from ofakind.sheets.layouts import evidence
from ofakind.sheets.layouts.cells import Cells, sample
from ofakind.sheets.layouts.headings import in_threes, shared_category
from ofakind.sheets.layouts.words import has, letters_only, phrases, words
from ofakind.tables.table import Table


class Kind(Enum):
    """What the evidence says of one column."""

    CERTAIN = auto()  # a prompt, with two like it
    PROMPT = auto()
    DOUBTFUL = auto()
    UNLIKELY = auto()  # left out with a warning, unless a round lacks just this one
    QUESTION = auto()  # about something else, and left out with a warning
    RECORD = auto()  # scores, notes and the form's own data


PROMPTS = (Kind.CERTAIN, Kind.PROMPT)


@dataclass
class Column:
    """A column that may be a prompt."""

    place: int
    heading: str
    cells: Cells
    chosen: bool  # named as a prompt by the user
    kind: Kind = Kind.RECORD


def weigh_columns(
    table: Table, places: Sequence[int], chosen: Collection[int] = ()
) -> list[Column]:
    """Each of these columns with the verdict on it alone. The `chosen` are prompts."""
    rows = sample(table)
    cells = {place: Cells(rows, place) for place in range(len(table.header))}
    figures = {place: found.closed or not found.filled for place, found in cells.items()}
    records = evidence.companions(table.header, figures)
    records |= {place for place in places if evidence.is_bookkeeping(table.header[place])}
    columns = [
        Column(place, table.header[place], cells[place], place in chosen) for place in places
    ]
    open_ = [c for c in columns if c.place not in records or c.chosen]
    kin = evidence.kindred([column.heading for column in open_])
    for index, column in enumerate(open_):
        column.kind = Kind.PROMPT if column.chosen else _kind(column, index in kin)
    _doubt_strays(open_)
    _drop_interleaved(open_)
    return columns


def _kind(column: Column, kin: bool) -> Kind:
    heading, cells, text = column.heading, column.cells, words(column.heading)
    card, occasion = evidence.names_a_card(heading), has(text, "occasion")
    if card and kin and not occasion:
        return Kind.CERTAIN
    if kin and text[-1:] in phrases("numeric") and not evidence.is_question(heading):
        return Kind.CERTAIN
    if cells.addresses or (cells.stamps and not card) or text in phrases("surname"):
        return Kind.RECORD
    personal, record = evidence.is_personal(heading), has(text, "bookkeeping")
    profile = evidence.asks_for_profile(heading)
    if cells.closed and (occasion or personal or (record and not card)):
        return Kind.QUESTION
    if card or kin or evidence.is_numbered_prompt(heading):
        if cells.closed and evidence.is_question(heading) and not card:
            return Kind.UNLIKELY
        against = occasion or personal or record or cells.closed or (profile and not kin)
        return Kind.DOUBTFUL if against else Kind.PROMPT
    if occasion or (personal and profile):
        return Kind.QUESTION
    if profile and evidence.names_a_topic(heading) and len(text) == 1 and not cells.closed:
        return Kind.DOUBTFUL  # such as "Country"
    return Kind.UNLIKELY if profile or record or cells.closed or cells.prose else Kind.DOUBTFUL


def _doubt_strays(columns: Sequence[Column]) -> None:
    """Beside certain prompts, one that is unlike them needs more evidence than it has alone."""
    if not (certain := [column.heading for column in columns if column.kind is Kind.CERTAIN]):
        return
    questions = any(map(evidence.is_question, certain))
    for column in (c for c in columns if c.kind is Kind.PROMPT and not c.chosen):
        odd = evidence.is_question(column.heading) and not questions
        if odd or evidence.asks_for_profile(column.heading):
            column.kind = Kind.DOUBTFUL


def _drop_interleaved(columns: Sequence[Column]) -> None:
    """A heading that comes again after each prompt or round, but for its number, is no prompt."""
    series = defaultdict(list)
    for index, column in enumerate(columns):
        if column.kind not in PROMPTS and not evidence.is_numbered_prompt(column.heading):
            series[letters_only(column.heading)].append(index)
    repeated = [indices for indices in series.values() if len(indices) > 1]
    members = set(chain.from_iterable(repeated))
    for indices in repeated:
        if all(index and index - 1 not in members for index in indices):
            for index in indices:
                columns[index].kind = Kind.RECORD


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
    return [column for column in columns if column.kind in (*PROMPTS, Kind.DOUBTFUL)]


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
    plain = _is_plain(column) or not (
        evidence.is_question(column.heading)
        or has(words(column.heading), "occasion")
        or column.cells.closed
    )
    return plain and evidence.names_a_card(column.heading)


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
