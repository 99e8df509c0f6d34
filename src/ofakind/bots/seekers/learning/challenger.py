"""The strategies among which a best response is looked for, and the seeker that tries them out."""

from collections.abc import Mapping

from ofakind.bots.seekers.expert import ExpertSeeker
from ofakind.bots.seekers.features import Move
from ofakind.bots.seekers.network import Weights
from ofakind.games.three_by_three import Action, View

_LEANING = 6.0  # in logits: enough to decide most choices, and not to pass over a set
HABITS = {
    "hiding more": (Move.HIDES, _LEANING),
    "hiding less": (Move.HIDES, -_LEANING),
    "wanting cards": (Move.ADD, 2 * _LEANING),
    "refusing cards": (Move.ADD, -2 * _LEANING),
    "asking rivals": (Move.ASK, _LEANING),
    "flipping": (Move.FLIP, _LEANING),
    "showing its own cards": (Move.OWN, 1.5 * _LEANING),  # which it otherwise shuns
}


def with_habit(weights: Weights, habit: str) -> Weights:
    """The weights with a leaning for or against one kind of move."""
    feature, leaning = HABITS[habit]
    habits = weights["habits"].copy()
    habits[feature] += leaning
    return weights | {"habits": habits}


class Challenger(ExpertSeeker):
    """Draws one of several strategies for each game, and names it in a note on its first move."""

    def __init__(self, strategies: Mapping[str, Weights]) -> None:
        super().__init__()
        self.strategies = strategies

    def reset(self) -> None:
        super().reset()
        self._unnamed = self.rng.choice(list(self.strategies))
        self.network = self.strategies[self._unnamed]

    def act(self, view: View) -> Action:
        self.annotate(self._unnamed)
        self._unnamed = ""
        return super().act(view)
