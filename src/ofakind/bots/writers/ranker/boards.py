"""The shipped data as boards, for an American table or a British one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from ofakind.bots.writers.family import is_adult
from ofakind.language import vocabulary as data
from ofakind.language.vocabulary import Board, Source
from ofakind.resources import resource

from .names import usual_name
from .normal_form import NormalForm, normal_form
from .wording import PLAIN, answer_key

AMERICAN, BRITISH = DIALECTS = "american", "british"
ANY_KIND = "anything at all"  # the category of an adjective's exemplars
# The n-th member to come to mind is named in proportion to n ** -1.3.
_RECALL = np.arange(1, 61) ** -1.3
_SHARES = {
    Source.LIST: (_RECALL / _RECALL.sum()).tolist(),
    Source.TRAIT: (0.28 * 0.72 ** np.arange(8)).tolist(),
}


@cache
def shipped_boards(dialect: str = AMERICAN) -> tuple[Board, ...]:
    """All that the ranker knows. A member list answers "name the most obvious one"."""
    if dialect == BRITISH:
        return tuple(board for board in _british() if board.shares)
    boards = [
        Board(ANY_KIND, adjective, dict.fromkeys(things, 1 / len(things)), Source.EXEMPLAR)
        for adjective, things in data.exemplars().items()
    ]
    boards += data.labelled_prompts()
    boards += (_ranked(*prompt, found, Source.TRAIT) for prompt, found in data.traits().items())
    lists = {name: [names[0] for names in found] for name, found in data.vocabulary().items()}
    for category, members in (data.short_lists() | lists).items():
        boards.append(_ranked(category, PLAIN, members, Source.LIST))
    return tuple(boards)


def as_said(shares: Mapping[str, float], category: str, dialect: str) -> dict[str, float]:
    """The answers under their usual names at such a table, less those that it would not give."""
    merged: dict[str, float] = defaultdict(float)
    for answer, share in shares.items():
        if dialect == AMERICAN:
            name = usual_name(answer, category)
        else:
            is_british = answer_key(answer) in british_words()
            name = answer if is_british else _translated(usual_name(answer, category), category)
        if name and not is_adult(name):
            merged[name] += share
    return dict(merged)


@cache
def british_words() -> frozenset[str]:
    """The keys of the answers that are British as they stand. Some mean otherwise in America."""
    listed = (name for _, names in data.rows("british/lists.tsv") for name in names.split("; "))
    return frozenset(map(answer_key, [*listed, *_british_names().values()]))


def _ranked(category: str, adjective: str, members: Sequence[str], source: Source) -> Board:
    return Board(category, adjective, dict(zip(members, _SHARES[source], strict=False)), source)


def _british() -> Iterator[Board]:
    """The British lists and traits, then the American boards that they do not replace."""
    lists = {
        category: members.split("; ")
        for categories, members in data.rows("british/lists.tsv")
        for category in categories.split("; ")
    }
    traits = data.traits("british/traits.tsv")
    leaders = {normal_form(category): members for category, members in lists.items()}
    replaced = {normal_form(*prompt) for prompt in traits}
    # Britain has its own banks and newspapers, but shares the long lists, such as of singers.
    national = {subject for subject, members in leaders.items() if members[0][0].isupper()}
    national -= set(map(normal_form, data.vocabulary()))
    for board in shipped_boards():
        shares = {_translated(a, board.category): share for a, share in board.shares.items()}
        shares.pop("", None)
        if (subject := normal_form(board.category)) in national:
            shares = {answer: shares[answer] for answer in shares if answer in leaders[subject]}
        if board.source is Source.LIST:
            lists.pop(board.category, None)
            members = [*leaders.get(subject, ()), *shares]
            yield _ranked(board.category, PLAIN, _distinct(members), Source.LIST)
        elif normal_form(board.category, board.adjective) not in replaced:
            yield replace(board, shares=shares)
    yield from (_ranked(category, PLAIN, found, Source.LIST) for category, found in lists.items())
    yield from (_ranked(*prompt, found, Source.TRAIT) for prompt, found in traits.items())


def _distinct(names: Sequence[str]) -> list[str]:
    first: dict[str, str] = {}
    return [
        name for name in dict.fromkeys(names) if first.setdefault(answer_key(name), name) == name
    ]


def _translated(american: str, category: str) -> str:
    """The British name of a thing, or a blank if it is little known in Britain."""
    names = _british_names()
    for scope in (normal_form(category), None):
        if (american, scope) in names:
            return names[american, scope]
    singular = names.get((american.removesuffix("s"), None))
    return f"{singular.removesuffix('s')}s" if singular else american


@cache
def _british_names() -> dict[tuple[str, NormalForm | None], str]:
    unfamiliar = resource("data", "british", "unfamiliar.txt").read_text("utf-8").splitlines()
    names: dict[tuple[str, NormalForm | None], str] = {
        (name, None): "" for line in unfamiliar for name in line.split("; ")
    }
    for american, british, only_in in data.rows("british/names.tsv"):
        for category in only_in.split("; "):
            names[american, normal_form(category) if category else None] = british
    return names
