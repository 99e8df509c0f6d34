"""The ranker's examples: always prompts that neither its boards nor its associations hold."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ofakind.bots.writers.family import is_adult
from ofakind.language.spelling import is_real
from ofakind.language.vocabulary import Board, Source

from .evidence import Witness
from .normal_form import normal_form
from .wording import answer_key, words

FOLDS = 3
_TESTED = 8  # one in so many categories is kept for the test
_HIDDEN = 14  # one in so many is hidden from a fold, in each of the ways
_ONE_IN = {Source.POLL: 2, Source.LIST: 1, Source.TRAIT: 4}  # hidden boards becomes an example
_LEAST_BOARDS = 3  # of people's, that an answer must be on to be written


def _subject(board: Board) -> object:
    return normal_form(board.category)[:2]


# What the boards that are hidden together have in common, or None for a board that stays.
_HIDINGS: dict[str, Callable[[Board], object]] = {
    "poll": lambda b: normal_form(b.category, b.adjective) if b.source is Source.POLL else None,
    "prompt": lambda b: normal_form(b.category, b.adjective),
    "all but the list": lambda b: _subject(b) if b.source in (Source.POLL, Source.TRAIT) else None,
    "category": lambda b: None if b.source is Source.EXEMPLAR else _subject(b),
}


def _fold(name: object, folds: int) -> int:
    # A digest of a digest: a CRC alone is linear, so salted folds would follow the plain ones.
    return zlib.crc32(b"%d" % zlib.crc32(repr(name).encode())) % folds


def kept_for_test(board: Board) -> bool:
    """Whether a board's category is one that the network is never trained on."""
    return board.source is not Source.EXEMPLAR and not _fold(("test", _subject(board)), _TESTED)


def drawn(board: Board, one_in: int) -> bool:
    """Whether a board is in a sample, which stays the same as other boards come and go."""
    return not _fold((board.category, board.adjective), one_in)


def split(boards: Sequence[Board], fold: int) -> tuple[list[Board], list[Board]]:
    """The model-written boards that a fold knows, and a sample of those hidden from it."""
    known, hidden = [], []
    for board in boards:
        names = ((way, name) for way, name_of in _HIDINGS.items() if (name := name_of(board)))
        if all(_fold(name, _HIDDEN) != fold for name in names):
            known.append(board)
        elif board.source in _ONE_IN and drawn(board, _ONE_IN[board.source]):
            hidden.append(board)
    return known, [board for board in hidden if not kept_for_test(board)]


def fit_to_write(surveys: Sequence[Board], written: Sequence[Board]) -> Iterator[Board]:
    """People's boards with only the answers that the model-written ones have, or many of theirs."""
    counts = Counter(answer for board in surveys for answer in board.shares)
    names = {answer_key(a): a for a, n in counts.most_common()[::-1] if _is_usable(a, n)}
    names |= {answer_key(answer): answer for board in written for answer in board.shares}
    for board in surveys:
        shares = {names.get(answer_key(a), ""): s for a, s in reversed(board.shares.items())}
        shares.pop("", None)
        if shares:
            yield replace(board, shares=shares)


def _is_usable(answer: str, boards: int) -> bool:
    """No rarity, no slip, no stray mark, and nothing for adults."""
    if boards < _LEAST_BOARDS or is_adult(answer):
        return False
    return " ".join(words(answer)) == answer and all(map(is_real, words(answer)))


def true_shares(answers: Sequence[str], board: Board) -> np.ndarray:
    """The board's share for each of these answers."""
    shares = {answer_key(answer): share for answer, share in reversed(board.shares.items())}
    return np.array([shares.get(answer_key(answer), 0.0) for answer in answers])


def example(witness: Witness, board: Board) -> tuple[np.ndarray, np.ndarray]:
    """The features of the candidates for a board's prompt, and the board's share for each."""
    answers, features = witness.evidence(board.category, board.adjective)
    return features, true_shares(answers, board)
