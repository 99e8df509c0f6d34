"""Every sorted hand of up to three cards, for those who reason about hidden ones."""

from itertools import combinations_with_replacement

import numpy as np

from ofakind.games.three_by_three.tribes import TRIBES
from ofakind.games.three_by_three.views import HAND_SIZE

HANDS = [
    hand for size in range(HAND_SIZE + 1) for hand in combinations_with_replacement(TRIBES, size)
]
HAND_INDEX = {hand: index for index, hand in enumerate(HANDS)}

# A row for each hand: its cards, with gaps last as 0, and how many it has of each tribe.
HAND_CARDS = np.array([hand + (0,) * (HAND_SIZE - len(hand)) for hand in HANDS], np.int8)
HAND_COUNTS = (HAND_CARDS[:, :, None] == np.arange(TRIBES.stop)).sum(axis=1, dtype=np.int8)
HAND_COUNTS[:, 0] = 0
