"""Kernel tables as vectors: one seat's observation, as `encode` writes it, and the whole state."""

import numpy as np

from ofakind.adapters.observations import LAYOUT
from ofakind.games.three_by_three.actions import ACTIONS, MAX_PLAYERS
from ofakind.games.three_by_three.game import CARDS_ADDED
from ofakind.games.three_by_three.kernel import (
    FACES,
    MATRIX,
    PLACES,
    hand_places,
    legal_actions,
    place_of,
)
from ofakind.games.three_by_three.views import HAND_SIZE
from ofakind.jit import compiled, lowest_bit

_PILE = CARDS_ADDED * LAYOUT["pile"].shape[0]

STATE = np.dtype(
    [
        ("cards", "i1", (PLACES, FACES)),  # three places for each seat, and then the matrix
        ("pile", "i1", (_PILE, FACES)),  # the next card to be drawn comes first
        ("seen", "i1", (PLACES,)),
        ("out", "i1", (PLACES,)),
        ("sets", "i1", (MAX_PLAYERS, FACES)),
        ("seat", "i1", (MAX_PLAYERS,)),
        ("on_turn", "i1", (MAX_PLAYERS,)),
        ("agreed", "i1"),  # a vote is open, and nobody has refused
        ("refused", "i1"),  # a vote has failed in this turn
    ]
)


def observe(games: np.ndarray, seats: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """What one seat at each table knows, and the legal actions there."""
    observations = np.zeros(len(games), LAYOUT)
    masks = np.zeros((len(games), len(ACTIONS)), bool)
    _observe(games, seats, observations, masks)
    return observations.view(np.int8).reshape(len(games), -1), masks


@compiled
def _observe(games: np.ndarray, seats: np.ndarray, rows: np.ndarray, masks: np.ndarray) -> None:
    for index in range(len(games)):
        table, row = games[index], rows[index]
        known = table.seen | hand_places(seats[index])
        for seat in range(table.players):
            for position in range(table.sizes[seat]):
                place = HAND_SIZE * seat + position
                row.hands[seat, position, table.cards[place] * (known >> place & 1)] = 1
            for tribe in range(FACES if table.sets[seat] else 0):
                row.sets[seat, tribe] = table.sets[seat] >> tribe & 1
        for slot in range(table.slots):
            card = table.cards[MATRIX + slot]
            row.matrix[slot, card * (known >> MATRIX + slot & 1)] = card > 0
        codes = table.open
        while codes:
            code = lowest_bit(codes)
            codes &= codes - 1
            place = place_of(table, code)
            row.reveals[code, table.cards[place] * (known >> place & 1)] = 1
        for order in range(table.shown):
            row.shown[order, table.wanted] = 1
        for draw in range(table.left // CARDS_ADDED):
            row.pile[draw] = 1
        row.seat[seats[index]] = row.on_turn[table.on_turn] = 1
        row.voting = table.seat != table.on_turn
        codes = legal_actions(table)
        for code in range(masks.shape[1]):
            masks[index, code] = codes >> code & 1


def whole_state(games: np.ndarray) -> np.ndarray:
    """Everything about each table, hidden or not, as the zeros and ones of `STATE`."""
    state, faces = np.zeros(len(games), STATE), np.diag(np.arange(FACES) > 0)
    depths = games["left"][:, None] - 1 - np.arange(_PILE)
    state["cards"] = faces[games["cards"]]
    state["pile"] = faces[np.take_along_axis(games["pile"], depths, axis=1) * (depths >= 0)]
    for name, width in {"seen": PLACES, "out": PLACES, "sets": FACES}.items():
        state[name] = games[name][..., None] >> np.arange(width) & 1
    for name in ("seat", "on_turn"):
        state[name] = games[name][:, None] == np.arange(MAX_PLAYERS)
    state["agreed"] = games["agreed"] & (games["seat"] != games["on_turn"])
    state["refused"] = games["refused"]
    return state.view(np.int8).reshape(len(games), -1)
