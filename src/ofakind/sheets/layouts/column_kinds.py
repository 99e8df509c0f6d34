"""What each of a form's columns seems to be, from its heading and its cells."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain

from ofakind.games.three_of_a_kind.game import SPACES
from ofakind.sheets.layouts import evidence
from ofakind.sheets.layouts.cells import Cells, is_timestamp, sample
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
LIKELY = (*PROMPTS, Kind.DOUBTFUL)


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
    records |= {place for place in places if cells[place].mostly(is_timestamp)}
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
    if not cells.filled and not evidence.is_numbered_prompt(heading) and (profile or not kin):
        return Kind.UNLIKELY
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
    """Beside a round of prompts, one that is unlike them needs more evidence than it has alone."""
    certain = [column.heading for column in columns if column.kind is Kind.CERTAIN]
    prompts = [column.heading for column in columns if column.kind in PROMPTS]
    if not certain and sum(not evidence.is_question(heading) for heading in prompts) < SPACES:
        return
    asking = any(map(evidence.is_question, certain))
    for column in (c for c in columns if c.kind is Kind.PROMPT and not c.chosen):
        heading = column.heading
        odd = evidence.is_question(heading) and not (asking and evidence.names_a_card(heading))
        if odd or (certain and evidence.asks_for_profile(heading)):
            column.kind = Kind.DOUBTFUL


def _drop_interleaved(columns: Sequence[Column]) -> None:
    """A heading that comes again after each prompt or round, but for its number, is no prompt."""
    series = defaultdict(list)
    for index, column in enumerate(columns):
        exempt = evidence.is_numbered_prompt(column.heading) or has(words(column.heading), "name")
        if column.kind not in PROMPTS and not exempt:
            series[letters_only(column.heading)].append(index)
    repeated = [indices for indices in series.values() if len(indices) > 1]
    members = set(chain.from_iterable(repeated))
    for indices in repeated:
        before = [index - 1 for index in indices]
        if all(at >= 0 and at not in members and columns[at].cells.filled for at in before):
            for index in indices:
                columns[index].kind = Kind.RECORD
