"""Boards as arrays, indexed by meaning."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import TypeVar

import numpy as np

from ofakind.language.inflection import singular
from ofakind.language.vocabulary import Board, Source

from .normal_form import NormalForm, normal_form
from .wording import answer_key, prompt_key, words

_Key = TypeVar("_Key", bound=Hashable)


class Knowledge:
    """An item is an answer in all its spellings, and a subject a category in all its wordings."""

    def __init__(self, boards: Sequence[Board]) -> None:
        from scipy.sparse import csr_array

        self.boards = boards
        keys = [prompt_key(board.category, board.adjective) for board in boards]
        self.categories, self.board_category = _numbered(category for category, _ in keys)
        self.qualities, self.board_quality = _numbered(quality for _, quality in keys)
        self.subjects, self.board_subject = _numbered(normal_form(b.category) for b in boards)
        self.is_list = np.array([board.source is Source.LIST for board in boards])

        entries = [(n, *entry) for n, board in enumerate(boards) for entry in board.shares.items()]
        places, answers, shares = zip(*entries, strict=True)
        self.items, items = _numbered(map(answer_key, answers))
        usual = {answer_key(a): a for a, _ in reversed(Counter(answers).most_common())}
        self.names = [usual[key] for key in self.items]
        # Items by boards. Roots, so that being on many boards counts for more than leading one.
        self.votes = csr_array((np.sqrt(shares, dtype="f"), (items, places)))

    def own(self, category: str) -> np.ndarray:
        """Which boards are about this very category."""
        subject = normal_form(category)
        # "A dog" is answered from the breeds, but movies and their genres each have a list.
        number = self.subjects.get(subject, self.subjects.get(subject.flipped, -1))
        return self.board_subject == number

    def answering(self, category: str, adjective: str) -> list[Board]:
        """The boards that ask the same, one of each source, in these words if there are such."""
        asked, key = normal_form(category, adjective), prompt_key(category, adjective)
        same, subject = self._by_form.get(asked, []), normal_form(category)
        if not (same or (subject in self._by_form and subject.flipped in self.subjects)):
            same = self._by_form.get(asked.flipped, [])
        same = [b for b in same if prompt_key(b.category, b.adjective) == key] or same
        best: dict[Source, Board] = {}
        for board in sorted(same, key=lambda board: words(board.adjective) != words(adjective)):
            best.setdefault(board.source, board)
        return list(best.values())

    @cached_property
    def _by_form(self) -> dict[NormalForm, list[Board]]:
        found = defaultdict(list)
        for board in self.boards:
            found[normal_form(board.category, board.adjective)].append(board)
            if singular(name := board.category.lower()) == name and name.isalpha():  # "Clothing"
                found[normal_form(f"{name} items", board.adjective)].append(board)
        return dict(found)


def _numbered(keys: Iterable[_Key]) -> tuple[dict[_Key, int], np.ndarray]:
    numbers: dict[_Key, int] = {}
    return numbers, np.array([numbers.setdefault(key, len(numbers)) for key in keys])
