"""Proximal policy optimisation, with a critic that sees every card."""

from collections.abc import Iterator

import numpy as np
import torch

from ofakind.bots.seekers.features import Move
from ofakind.bots.seekers.learning.experience import Choices, Experience
from ofakind.bots.seekers.network import NEVER, SHAPES, Weights, score_moves, score_seats

BATCH, IMITATION_BATCH = 2048, 256  # decisions
CLIP = 0.2
_SETTLED = 0.998  # a choice this sure has next to no gradient, and is left out
_ADVANTAGE = 0.1  # about the spread of the advantages


def first_weights(rng: np.random.Generator) -> Weights:
    """Random networks, with the habit of playing much as `belief` does."""
    weights = {name: rng.normal(0, shape[0] ** -0.5, shape) for name, shape in SHAPES.items()}
    for name in ("hidden_bias", "score", "habits", "critic_bias", "critic_seats"):
        weights[name] *= 0.01
    weights["move"] *= 2
    weights["habits"][[Move.USUAL, Move.SET, Move.LEVI_SET]] = 2, 8, 8
    weights["habits"][[Move.GIFT_NEXT, Move.GIFT_LATER, Move.OWN]] = -6, -3, -1
    return {name: array.astype(np.float32) for name, array in weights.items()}


class Learner:
    """Improves a copy of some weights. `weights` always holds the latest."""

    def __init__(self, weights: Weights, rng: np.random.Generator) -> None:
        self.weights, self._rng = {name: array.copy() for name, array in weights.items()}, rng
        self._tensors = {n: torch.from_numpy(w).requires_grad_() for n, w in self.weights.items()}
        self._optimiser = torch.optim.Adam(self._tensors.values(), betas=(0.9, 0.99), fused=True)

    def improve(self, seen: Experience, rate: float, entropy: float) -> None:
        """One pass over the decisions. `entropy` weighs the bonus for staying undecided."""
        open_choices = np.flatnonzero(seen.policy.max(axis=1) < _SETTLED)
        for rows, logs in self._batches(seen.choices, open_choices, BATCH):
            chosen = seen.choices.chosen[rows]
            ratio = logs[np.arange(len(rows)), chosen].exp() / _tensor(seen.policy[rows, chosen])
            gain = _tensor(seen.advantages[rows] / _ADVANTAGE)
            gain = torch.minimum(ratio * gain, ratio.clamp(1 - CLIP, 1 + CLIP) * gain)
            loss = entropy * (logs.exp() * logs).sum(dim=1).mean() - gain.mean()
            judged = self._rng.integers(len(seen.inputs), size=2 * len(rows))
            seats = score_seats(self._tensors, _tensor(seen.inputs[judged])).log_softmax(dim=1)
            self._step(loss - (_tensor(seen.returns[judged]) * seats).sum(dim=1).mean(), rate)

    def imitate(self, choices: Choices) -> None:
        """One pass that makes the chosen moves likelier."""
        for rows, logs in self._batches(choices, np.arange(len(choices.chosen)), IMITATION_BATCH):
            self._step(-logs[np.arange(len(rows)), choices.chosen[rows]].mean(), 0.005)

    def _batches(
        self, choices: Choices, decisions: np.ndarray, size: int
    ) -> Iterator[tuple[np.ndarray, torch.Tensor]]:
        """These decisions in random batches, each with the policy's log probabilities."""
        places = choices.listed.cumsum().reshape(choices.listed.shape) - 1
        for rows in np.array_split(self._rng.permutation(decisions), len(decisions) // size + 1):
            mask = choices.listed[rows]
            inputs = choices.states[rows], choices.moves[places[rows][mask]], np.nonzero(mask)[0]
            scores = score_moves(self._tensors, *map(_tensor, inputs))
            logits = torch.full(mask.shape, NEVER).masked_scatter(_tensor(mask), scores)
            yield rows, logits.log_softmax(dim=1)

    def _step(self, loss: torch.Tensor, rate: float) -> None:
        self._optimiser.param_groups[0]["lr"] = rate
        self._optimiser.zero_grad()
        loss.backward()
        self._optimiser.step()


def _tensor(array: np.ndarray) -> torch.Tensor:
    return torch.from_numpy(np.ascontiguousarray(array))
