"""Training the ranker, always on prompts that its knowledge does not hold."""

import zlib
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ofakind.language.vocabulary import Board, Source

from .associations import Associations
from .evidence import Witness
from .knowledge import Knowledge
from .network import Example
from .normal_form import normal_form
from .wording import answer_key, read_adjective

_FOLDS = 3
_TESTED = 8  # one in so many categories is kept for the test
_ONE_IN = {Source.POLL: 3, Source.LIST: 1, Source.TRAIT: 5}  # hidden boards becomes an example


def _subject(board: Board) -> object:
    return normal_form(board.category)[:2]


# What the boards that are hidden together have in common, or None for a board that stays.
HIDINGS: dict[str, Callable[[Board], object]] = {
    "poll": lambda b: normal_form(b.category, b.adjective) if b.source is Source.POLL else None,
    "quality": lambda b: None if b.source is Source.LIST else read_adjective(b.adjective),
    "all but the list": lambda b: _subject(b) if b.source in (Source.POLL, Source.TRAIT) else None,
    "category": lambda b: None if b.source is Source.EXEMPLAR else _subject(b),
}


def _fold(name: object, folds: int) -> int:
    # A digest of a digest: a CRC alone is linear, so salted folds would follow the plain ones.
    return zlib.crc32(b"%d" % zlib.crc32(repr(name).encode())) % folds


def kept_for_test(board: Board) -> bool:
    """Whether a board's category is one that the network is never trained on."""
    return board.source is not Source.EXEMPLAR and not _fold(("test", _subject(board)), _TESTED)


def true_shares(answers: Sequence[str], board: Board) -> np.ndarray:
    """The board's share for each of these answers."""
    shares = {answer_key(answer): share for answer, share in reversed(board.shares.items())}
    return np.array([shares.get(answer_key(answer), 0.0) for answer in answers])


def example(witness: Witness, board: Board) -> Example:
    """The evidence for a board's prompt, with the board's shares."""
    found = witness.evidence(board.category, board.adjective)
    return found.features, true_shares(found.answers, board)


def hidden_examples(boards: Sequence[Board], people: Associations) -> Iterator[Example]:
    """The knowledge's own boards, each time with more or less of what is like it hidden."""
    for hiding, name_of in HIDINGS.items():
        folds = {b: _fold((hiding, name), _FOLDS) for b in boards if (name := name_of(b))}
        for fold in range(_FOLDS):
            witness = Witness(Knowledge([b for b in boards if folds.get(b) != fold]), people)
            for board in (b for b in folds if folds[b] == fold and b.source in _ONE_IN):
                if not _fold((hiding, board.category, board.adjective), _ONE_IN[board.source]):
                    yield example(witness, board)
