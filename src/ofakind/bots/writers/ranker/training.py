"""Training the ranker, always on prompts that its knowledge does not hold."""

import zlib
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ofakind.language.vocabulary import Board

from .evidence import Witness
from .knowledge import ANY_KIND, Knowledge
from .network import Example, Network
from .wording import PLAIN, answer_key, prompt_key

HIDDEN, EPOCHS, FOLDS = (48, 24), 12, 5
_TESTED = 8  # one in so many categories, and adjectives, is kept for the test

# What the boards that are hidden together have in common. A member list has no adjective.
HIDINGS: dict[str, Callable[[str, str], str | None]] = {
    "pair": lambda category, quality: None if quality == PLAIN else f"{quality} {category}",
    "adjective": lambda _, quality: None if quality == PLAIN else quality,
    "category": lambda category, _: category,
}


def is_hidden(board: Board, hiding: str, fold: int, folds: int, salt: str = "") -> bool:
    """Whether a board falls in this fold."""
    if board.category == ANY_KIND and hiding != "adjective":
        return False
    name = HIDINGS[hiding](*prompt_key(board.category, board.adjective))
    # A digest of a digest: a CRC alone is linear, so salted folds would follow the plain ones.
    return (
        name is not None
        and zlib.crc32(b"%d" % zlib.crc32(f"{salt}{name}".encode())) % folds == fold
    )


def kept_for_test(board: Board) -> tuple[str, ...]:
    """Which of a board's "category" and "adjective" the network is never trained on."""
    parts = ("category", "adjective")
    return tuple(part for part in parts if is_hidden(board, part, 0, _TESTED, "test"))


def true_shares(answers: Sequence[str], board: Board) -> np.ndarray:
    """The board's share for each of these answers."""
    shares = {answer_key(answer): share for answer, share in reversed(board.shares.items())}
    return np.array([shares.get(answer_key(answer), 0.0) for answer in answers])


def examples(boards: Sequence[Board], folds: int = FOLDS) -> Iterator[Example]:
    """Each board three times: as a new pair, with a new adjective and with a new category."""
    for hiding in HIDINGS:
        for fold in range(folds):
            hidden = {board for board in boards if is_hidden(board, hiding, fold, folds)}
            witness = Witness(Knowledge([board for board in boards if board not in hidden]))
            for board in (b for b in boards if b in hidden and b.category != ANY_KIND):
                found = witness.evidence(board.category, board.adjective)
                yield found.features, true_shares(found.answers, board)


def train(boards: Sequence[Board]) -> Network:
    """A ranker fitted to these boards, but for those kept for the test."""
    lessons = examples([board for board in boards if not kept_for_test(board)])
    return Network.fit(list(lessons), HIDDEN, EPOCHS)
