"""What a player's choices give away: whoever misses a turn did not know of a set."""

import numpy as np

from ofakind.bots.seekers.hands import HAND_CARDS, HAND_COUNTS
from ofakind.bots.seekers.inference import Beliefs
from ofakind.bots.seekers.recall import Memory
from ofakind.games.three_by_three import TRIBES, Event, Proposed, SetTaken, Shown, Voted
from ofakind.games.three_by_three.tribes import COPIES
from ofakind.games.three_by_three.views import HAND_SIZE

# The chance that a player passes over a set that it could have known. It is a guess, and above 0
# so that no play can contradict the beliefs.
_OVERSIGHT = 0.02

# By tribe and hand, the cards that its holder can show in a turn: all but a twinless middle one.
_LOW, _MIDDLE, _HIGH = HAND_CARDS.T
_BURIED = _MIDDLE * ((_LOW < _MIDDLE) & (_MIDDLE < _HIGH))
_IN_REACH = (HAND_COUNTS * (np.arange(TRIBES.stop) != _BURIED[:, None])).T.copy()


class Tells(Beliefs):
    """Beliefs that also read the players.

    A player who misses, or wants cards added, is unlikely to hold the rest of a set whose other
    cards everyone has seen. A player caught passing over a set is not read again.
    """

    def __init__(self, players: int) -> None:
        super().__init__(players)
        self._public = Memory()
        self._sizes = [HAND_SIZE] * players
        self._careless: set[int] = set()
        self._read = np.zeros((players, len(HAND_CARDS)), bool)  # a second miss adds nothing

    def observe(self, event: Event) -> None:
        match event:
            case Shown() if self._shown and event.card != self._shown[0].card:
                self._knew_no_set(event.seat)  # before this card, which came too late to use
            case Proposed(seat) | Voted(seat, agree=True):
                self._knew_no_set(seat)
            case SetTaken():
                for place in event.places:
                    if place.seat is not None:
                        self._sizes[place.seat] -= not event.refilled
                        self._read[place.seat] = False
        self._public.observe(event)
        super().observe(event)

    def _knew_no_set(self, seat: int) -> None:
        if seat in self._careless:
            return
        elsewhere = np.zeros(TRIBES.stop, np.int8)
        for (holder, position), card in self._public.cards.items():
            if holder is None or (holder != seat and position in (0, self._sizes[holder] - 1)):
                elsewhere[card] += 1
        telling = (elsewhere[:, None] + _IN_REACH >= COPIES).any(axis=0)
        if self._ways[seat][~telling].any():
            self._ways[seat, telling & ~self._read[seat]] *= _OVERSIGHT
            self._read[seat] |= telling
        else:
            self._careless.add(seat)
