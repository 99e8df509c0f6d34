"""`expert`'s two small networks. The same code runs on NumPy to play, and on torch to learn."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ofakind.bots.seekers.features import Move, Secret, State
from ofakind.games.three_by_three.actions import MAX_PLAYERS

Weights = dict[str, Any]  # of arrays, or of tensors

NEVER = -1e9  # the logit of a move or a seat that is not there
SHAPES = {
    "state": (len(State), 64),
    "move": (len(Move), 64),
    "hidden": (64, 32),
    "hidden_bias": (32,),
    "score": (32,),
    "habits": (len(Move),),
    "critic": (len(State) + MAX_PLAYERS * len(Secret), 96),
    "critic_hidden": (96, 48),
    "critic_bias": (48,),
    "critic_seats": (48, MAX_PLAYERS),
}


@dataclass
class Decisions:
    """What the seats to act know at some tables. Moves that are alike are listed once."""

    states: np.ndarray  # [decision, State]
    alike: np.ndarray  # [decision, move]: the codes that it stands for, as bits; 0 past the last
    codes: np.ndarray  # one of those codes
    moves: np.ndarray  # [the moves of all the decisions in turn, Move]

    @classmethod
    def at(cls, tables: np.ndarray, knowledge: np.ndarray, which: np.ndarray) -> "Decisions":
        """The decisions at these of the kernel's tables."""
        from ofakind.bots.seekers.compiled.choices import MOST_MOVES, describe

        states = np.zeros((len(which), len(State)), np.float32)
        alike, codes = np.zeros((2, len(which), MOST_MOVES), np.int64)
        moves = np.empty((alike.size, len(Move)), np.float32)
        count = describe(tables, knowledge, which, states, alike, codes, moves)
        return cls(states, alike, codes, moves[:count].copy())

    def logits(self, weights: Weights) -> np.ndarray:
        """`[decision, move]`: the policy's preferences."""
        listed = self.alike != 0
        logits = np.full(listed.shape, NEVER, np.float32)
        logits[listed] = score_moves(weights, self.states, self.moves, np.nonzero(listed)[0])
        return logits

    def best(self, weights: Weights) -> np.ndarray:
        """The code of the move that the policy prefers in each decision."""
        return self.codes[np.arange(len(self.codes)), self.logits(weights).argmax(axis=1)]


def score_moves(weights: Weights, states: Any, moves: Any, owners: Any) -> Any:
    """The logit of each move, whose state is the row of `states` that `owners` names."""
    layer = _relu(moves @ weights["move"] + (states @ weights["state"])[owners])
    layer = _relu(layer @ weights["hidden"] + weights["hidden_bias"])
    return layer @ weights["score"] + moves @ weights["habits"]


def score_seats(weights: Weights, inputs: Any) -> Any:
    """The logit of each seat's win, counted from the seat to act. Inputs start with a `State`."""
    layer = _relu(inputs @ weights["critic"])
    layer = _relu(layer @ weights["critic_hidden"] + weights["critic_bias"])
    return layer @ weights["critic_seats"] + inputs[:, : State.SIX + 1] @ _absent(inputs)


def _absent(like: Any) -> Any:
    """`[players - 2, seat]`: what rules out the seats that a table does not have."""
    logits = np.triu(np.full((MAX_PLAYERS - 1, MAX_PLAYERS), NEVER, np.float32), 2)
    return logits if isinstance(like, np.ndarray) else like.new_tensor(logits)


def _relu(layer: Any) -> Any:
    return np.maximum(layer, 0, out=layer) if isinstance(layer, np.ndarray) else layer.relu_()


def softmax(logits: np.ndarray) -> np.ndarray:
    """The probabilities of each row."""
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)
