"""The vocabulary and the labelled prompts, indexed by meaning."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import chain

import numpy as np

from ofakind.language.inflection import singular
from ofakind.language.vocabulary import (
    Board,
    exemplars,
    labelled_prompts,
    short_lists,
    vocabulary,
)

from .normal_form import NormalForm, normal_form
from .vectors import encode, unit
from .wording import PLAIN, answer_key, kindred, prompt_key, read_category

_RECALL_DECAY = 1.3  # the n-th member to come to mind is named in proportion to n ** -1.3
_LONGEST_LIST = 60
_SYNONYM = 0.7  # the least likeness of adjectives that the lexicon calls alike
_NEAR = 12.0  # how fast a category's neighbours fade, per unit of cosine
_RIDGE = 1.0
ANY_KIND = "anything at all"  # the category of an adjective's exemplars


@cache
def shipped_boards() -> tuple[Board, ...]:
    """All the shipped data. A member list answers "name the most obvious one"."""
    boards = [
        Board(ANY_KIND, adjective, dict.fromkeys(things, 1 / len(things)))
        for adjective, things in exemplars().items()
    ]
    boards += labelled_prompts()
    lists = {category: [names[0] for names in found] for category, found in vocabulary().items()}
    weights = np.arange(1, _LONGEST_LIST + 1) ** -_RECALL_DECAY
    shares = (weights / weights.sum()).tolist()
    for category, members in (short_lists() | lists).items():
        boards.append(Board(category, PLAIN, dict(zip(members, shares, strict=False))))
    return tuple(boards)


class Knowledge:
    """Boards as arrays. An item is an answer in all its spellings; an entry is one on a board."""

    def __init__(self, boards: Sequence[Board]) -> None:
        self.boards = boards
        keys = [prompt_key(board.category, board.adjective) for board in boards]
        self.listed = {category for category, quality in keys if quality == PLAIN}
        self.categories, self.board_category = _numbered(category for category, _ in keys)
        self.qualities, self.board_quality = _numbered(quality for _, quality in keys)
        self.is_list = np.array([board.adjective == PLAIN for board in boards])
        self.is_exemplar = np.array([board.category == ANY_KIND for board in boards])
        self._index_entries()
        topics = {read_category(board.category).text: board.category for board in boards}
        self.topics = [read_category(topics[text]) for text in self.categories]
        self.category_vectors = encode(list(self.categories))
        self.noun_vectors = encode([topic.noun for topic in self.topics])
        self.setting_vectors = encode([topic.setting for topic in self.topics])
        self.quality_vectors = encode(list(self.qualities))
        self.vectors = encode(self.names)
        own = self.category_vectors[self.board_category], self.quality_vectors[self.board_quality]
        self.prompt_lengths = np.linalg.norm(own[0] + own[1], axis=1)
        self._learn_axes()

    def _index_entries(self) -> None:
        from scipy.sparse import csr_array

        answers = [answer for board in self.boards for answer in board.shares]
        self.items, self.entry_item = _numbered(map(answer_key, answers))
        self.spellings, self.entry_spelling = _numbered(answers)
        sizes = [len(board.shares) for board in self.boards]
        self.entry_board = np.repeat(np.arange(len(sizes)), sizes)
        self.entry_share = np.array([s for board in self.boards for s in board.shares.values()])
        self.item_spellings: dict[int, list[str]] = defaultdict(list)
        for answer, _ in Counter(answers).most_common():
            self.item_spellings[self.items[answer_key(answer)]].append(answer)
        self.names = [self.item_spellings[item][0] for item in range(len(self.items))]
        # Roots, so that being on many boards counts for more than leading one.
        self._votes = csr_array((np.sqrt(self.entry_share), (self.entry_item, self.entry_board)))
        self.popularity = self.votes(np.ones(len(self.boards)))

    def _learn_axes(self) -> None:
        """For each quality, how the answers that have it differ from their categories."""
        ends = np.cumsum([len(board.shares) for board in self.boards])[:-1]
        parts = zip(np.split(self.entry_item, ends), np.split(self.entry_share, ends), strict=True)
        answers, members = [], []
        for items, shares in parts:
            answers.append(shares @ self.vectors[items] / shares.sum())
            members.append(self.vectors[items].sum(axis=0))
        self.board_vectors = np.array(answers, np.float32)
        self.exemplar_centre = self.board_vectors[self.is_exemplar].mean(axis=0)
        cosines = self.category_vectors @ self.category_vectors.T
        near = np.exp(_NEAR * (cosines - 1))
        sizes = np.bincount(self.board_category[self.entry_board]).astype(np.float32)
        centres = near @ _sums(np.array(members), self.board_category) / (near @ sizes)[:, None]
        shifts = self.board_vectors - centres[self.board_category]
        counts = np.bincount(self.board_quality)[:, None]
        spread = np.cov(self.vectors.T)
        whiten = np.linalg.inv(spread + np.eye(len(spread)) * spread.diagonal().mean())
        self.axes = (_sums(shifts, self.board_quality) / (counts + 2) @ whiten).astype(np.float32)
        self.to_axis = _ridge(self.quality_vectors, self.axes, np.sqrt(counts))
        kinds = unit((centres - self.vectors.mean(axis=0)) @ whiten)
        self.to_kind = _ridge(self.category_vectors, kinds, np.ones((len(kinds), 1)))

    def board(self, category: str, adjective: str) -> Board | None:
        """The known prompt or list that asks the same, in these words if there is such a one."""
        asked, key = normal_form(category, adjective), prompt_key(category, adjective)
        same, subject = self._by_form.get(asked, []), normal_form(category, PLAIN)
        # "A dog" is answered from the breeds, but movies and their genres each have a list.
        if not (same or {subject, subject.flipped} <= self._by_form.keys()):
            same = self._by_form.get(asked.flipped, [])
        exact = (board for board in same if prompt_key(board.category, board.adjective) == key)
        return next(chain(exact, same), None)

    @cached_property
    def _by_form(self) -> dict[NormalForm, list[Board]]:
        found = defaultdict(list)
        for board in self.boards:
            found[normal_form(board.category, board.adjective)].append(board)
            if singular(name := board.category.lower()) == name and name.isalpha():  # "Clothing"
                found[normal_form(f"{name} items", board.adjective)].append(board)
        return dict(found)

    def votes(self, weights: np.ndarray) -> np.ndarray:
        """Each item's support, when each board counts as much as its weight."""
        return self._votes @ weights

    def likeness(self, quality: str) -> np.ndarray:
        """How like each known quality this one is. Embeddings alone put hot next to cold."""
        cosines = self.quality_vectors @ encode([quality])[0]
        like, unlike = (
            [self.qualities[word] for word in side if word in self.qualities]
            for side in kindred(quality)
        )
        cosines[like] = np.maximum(cosines[like], _SYNONYM)
        cosines[unlike] = 0
        return cosines


def _numbered(texts: Iterable[str]) -> tuple[dict[str, int], np.ndarray]:
    numbers: dict[str, int] = {}
    return numbers, np.array([numbers.setdefault(text, len(numbers)) for text in texts])


def _sums(rows: np.ndarray, groups: np.ndarray) -> np.ndarray:
    order = np.argsort(groups, kind="stable")
    return np.add.reduceat(rows[order], np.flatnonzero(np.diff(groups[order], prepend=-1)))


def _ridge(inputs: np.ndarray, outputs: np.ndarray, weights: np.ndarray) -> np.ndarray:
    gram = inputs.T @ (weights * inputs) + _RIDGE * np.eye(inputs.shape[1])
    return np.linalg.solve(gram, inputs.T @ (weights * outputs)).astype(np.float32)
