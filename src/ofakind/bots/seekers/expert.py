"""A seeker that learned by playing."""

import hashlib

import numpy as np

from ofakind.bots.seekers.base import Seeker
from ofakind.bots.seekers.network import Decisions
from ofakind.bots.seekers.tells import Tells
from ofakind.bots.seekers.weights import SHIPPED, load_weights
from ofakind.errors import InputError
from ofakind.files import FileName
from ofakind.games.three_by_three import ACTIONS, Action, Event, Reveal, ThreeByThree, View
from ofakind.games.three_by_three.actions import AGREE, PROPOSE


class ExpertSeeker(Seeker):
    """Plays the move that a small network prefers, which was trained by self-play.

    `weights`: a file of other weights, such as `ofakind exploit --save` writes.
    """

    name = "expert"

    def __init__(self, weights: FileName | None = None) -> None:
        if not isinstance(weights, str | None) and not hasattr(weights, "__fspath__"):
            raise InputError(f"weights must be the name of a file, not {weights!r}")
        self.weights = weights
        self.network = load_weights(weights or SHIPPED)

    def model_versions(self) -> dict[str, str]:
        numbers = b"".join(array.tobytes() for array in self.network.values())
        return {"weights": hashlib.sha256(numbers).hexdigest()[:16]}

    def prepare(self) -> None:
        Decisions.at(*Tells(2).position(ThreeByThree(2, seed=0).view()), np.arange(1))

    def reset(self) -> None:
        self.beliefs = Tells(self.players)
        self._ranked: tuple[View, list[Action]] | None = None

    def observe(self, event: Event) -> None:
        self.beliefs.observe(event)
        self._ranked = None

    def reveal(self, view: View) -> Reveal:
        reveals = (move for move in self._moves(view) if isinstance(move, Reveal))
        return next(reveals, view.reveals[0])

    def propose(self, view: View) -> bool:
        return self._moves(view)[0] == PROPOSE

    def vote(self, view: View) -> bool:
        return self._moves(view)[0] == AGREE

    def _moves(self, view: View) -> list[Action]:
        """The moves that differ, the best first."""
        if self._ranked is None or self._ranked[0] != view:
            decisions = Decisions.at(*self.beliefs.position(view), np.arange(1))
            logits = decisions.logits(self.network)[0, : len(decisions.moves)]
            codes = decisions.codes[0, np.argsort(-logits, kind="stable")]
            self._ranked = view, [ACTIONS[code] for code in codes]
        return self._ranked[1]
