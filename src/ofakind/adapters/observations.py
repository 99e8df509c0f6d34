"""What a seat knows, as a vector for learners. It is built from a view and a memory alone."""

import numpy as np

from ofakind.bots.seekers import Memory
from ofakind.games.three_by_three import TRIBES, Phase, Place, View
from ofakind.games.three_by_three.actions import MAX_PLAYERS, MAX_SLOTS, PROPOSE_CODE
from ofakind.games.three_by_three.views import HAND_SIZE

UNKNOWN = 0  # a card is one-hot over this and the 13 tribes; an empty place is all zeros
_MAX_DRAWS = 8

LAYOUT = np.dtype(
    [
        ("hands", "i1", (MAX_PLAYERS, HAND_SIZE, TRIBES.stop)),
        ("matrix", "i1", (MAX_SLOTS, TRIBES.stop)),
        ("reveals", "i1", (PROPOSE_CODE, TRIBES.stop)),  # what each open reveal would show
        ("shown", "i1", (2, TRIBES.stop)),  # the cards that are out
        ("sets", "i1", (MAX_PLAYERS, TRIBES.stop)),
        ("seat", "i1", (MAX_PLAYERS,)),
        ("on_turn", "i1", (MAX_PLAYERS,)),
        ("pile", "i1", (_MAX_DRAWS,)),  # a 1 for every three cards left
        ("voting", "i1"),
    ]
)
SIZE = LAYOUT.itemsize


def encode(view: View, memory: Memory) -> np.ndarray:
    """The cards in sight or remembered, and the state of play, as zeros and ones."""
    known = memory.recall(view)
    observation = np.zeros(SIZE, np.int8)
    parts = unpack(observation)
    for seat, size in enumerate(view.hand_sizes):
        for position in range(size):
            parts["hands"][seat, position, known.get(Place(seat, position), UNKNOWN)] = 1
        parts["sets"][seat, list(view.sets[seat])] = 1
    for slot, filled in enumerate(view.matrix):
        parts["matrix"][slot, known.get(Place(None, slot), UNKNOWN)] = filled
    for reveal in view.reveals:
        parts["reveals"][reveal.code, known.get(view.place(reveal), UNKNOWN)] = 1
    for order, shown in enumerate(view.shown):
        parts["shown"][order, shown.card] = 1
    parts["seat"][view.seat] = parts["on_turn"][view.on_turn] = 1
    parts["pile"][: view.pile // 3] = 1
    parts["voting"] = view.phase is Phase.VOTE
    return observation


def unpack(observation: np.ndarray) -> np.void:
    """An observation's parts by name, as in `LAYOUT`."""
    return np.ascontiguousarray(observation, np.int8).view(LAYOUT)[0]
