"""Each quality as a direction among the answers' embeddings, from one of its ends to the other.

Embeddings of the adjectives themselves cannot serve, as they put "hot" next to "cold".
"""

import numpy as np

from ofakind.language.vocabulary import scales

from .knowledge import Knowledge
from .vectors import encode, unit
from .wording import NOT, opposed, opposite, scale_words

_PRIOR_BOARDS = 5  # a quality with few boards leans on its opposite
_SHARP = 20.0  # how fast a known adjective's say fades, per unit of cosine


class Axes:
    """Learned from how the answers that have a quality differ from the rest of their category."""

    def __init__(self, known: Knowledge) -> None:
        answers = known.votes.T @ known.vectors / known.votes.sum(axis=0)[:, None]
        centres = _means(answers, known.board_subject, 0)[known.board_subject]
        # A category's only board says nothing of how its answers differ from the rest.
        varied = np.bincount(known.board_subject)[known.board_subject] > 1
        shifts = (answers - centres)[varied]
        ends = _means(shifts, known.board_quality[varied], _PRIOR_BOARDS, len(known.qualities))
        spread, turn = np.linalg.eigh(np.cov(shifts.T))
        self._whiten = (turn / np.sqrt(spread + spread.mean())).astype("f")
        self._ends = dict(zip(known.qualities, ends @ self._whiten, strict=True))
        self._axes = unit(np.array([self._between_ends(name) for name in known.qualities]))
        self._words = encode(list(scale_words()))

    def direction(self, quality: str) -> np.ndarray:
        """An answer's projection on this says how much of the quality it has."""
        return self._whiten @ self._axis(quality)

    def kinship(self, quality: str) -> np.ndarray:
        """For each known quality, from 1 if it goes with this one to -1 if it goes against it."""
        return self._axes @ self._axis(quality)

    def _between_ends(self, quality: str) -> np.ndarray:
        nothing = np.zeros(len(self._whiten), "f")
        return self._ends.get(quality, nothing) - self._ends.get(opposite(quality), nothing)

    def _axis(self, quality: str) -> np.ndarray:
        if quality.startswith(NOT):
            return -self._axis(opposite(quality))
        if quality in scales():
            return unit(self._between_ends(quality))
        unlike = {scale_words()[word] for word in opposed(quality) & scale_words().keys()}
        weights = np.exp(_SHARP * (self._words @ encode([quality])[0]))
        near = zip(weights, scale_words().values(), strict=True)
        borrowed = sum(w * self._between_ends(name) for w, name in near if name not in unlike)
        return unit(borrowed / weights.sum() + self._between_ends(quality))


def _means(rows: np.ndarray, groups: np.ndarray, prior: int, count: int = 0) -> np.ndarray:
    from scipy.sparse import csr_array

    sizes = np.bincount(groups, minlength=count)
    members = np.ones(len(groups), "f"), (groups, np.arange(len(groups)))
    sums = csr_array(members, shape=(len(sizes), len(groups))) @ rows
    return (sums / (sizes + prior)[:, None]).astype("f")
