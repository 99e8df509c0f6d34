"""What a player's choices give away: whoever misses a turn did not know of a set."""

import numpy as np

from ofakind.bots.seekers.constants import OVERSIGHT, PATIENCE
from ofakind.bots.seekers.hands import HAND_CARDS, HAND_IN_REACH
from ofakind.bots.seekers.inference import Beliefs
from ofakind.bots.seekers.recall import Memory
from ofakind.games.three_by_three import (
    TRIBES,
    CardsAdded,
    Event,
    Phase,
    Proposed,
    SetTaken,
    Shown,
    View,
    Voted,
)
from ofakind.games.three_by_three.tribes import COPIES
from ofakind.games.three_by_three.views import HAND_SIZE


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
        self._agreed = self._restless = False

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
        if isinstance(event, Proposed | Voted):
            self._agreed = isinstance(event, Proposed) or (self._agreed and event.agree)
        self._restless |= self.quiet_turns >= PATIENCE * len(self._sizes)
        self._restless &= not isinstance(event, SetTaken | CardsAdded)

    def position(self, view: View, count: int = 1, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
        """Kernel tables dealt from the view's beliefs, and the one `KNOWLEDGE` that they share."""
        from ofakind.bots.seekers.compiled.choices import complete
        from ofakind.bots.seekers.compiled.tracking import KNOWLEDGE
        from ofakind.games.three_by_three.kernel import place_number

        tables, knowledge = self.deals(view, count, seed), np.zeros(1, KNOWLEDGE)
        tables["seat"], tables["agreed"] = view.acting, self._agreed
        tables["refused"] &= view.phase is not Phase.VOTE
        tables["seen"] = sum(1 << place_number(place) for place in self._public.cards)
        known = knowledge[0]
        known["taken"] = sum(1 << tribe for tribe in self._taken)
        known["careless"] = sum(1 << seat for seat in self._careless)
        known["quiet"], known["learned"] = self.quiet_turns, self._learned
        known["restless"] = self._restless
        for seat, ways in enumerate(self._ways):
            known["lengths"][seat] = length = len(hands := np.flatnonzero(ways))
            known["hands"][seat, :length] = hands
            known["read"][seat, :length] = self._read[seat, hands]
            known["ways"][seat, :length] = known["told"][seat, :length] = ways[hands]
        complete(knowledge, view.players)
        return tables, knowledge

    def _knew_no_set(self, seat: int) -> None:
        if seat in self._careless:
            return
        elsewhere = np.zeros(TRIBES.stop, np.int8)
        for (holder, position), card in self._public.cards.items():
            if holder is None or (holder != seat and position in (0, self._sizes[holder] - 1)):
                elsewhere[card] += 1
        telling = (elsewhere + HAND_IN_REACH >= COPIES).any(axis=1)
        if self._ways[seat][~telling].any():
            self._ways[seat, telling & ~self._read[seat]] *= OVERSIGHT
            self._read[seat] |= telling
        else:
            self._careless.add(seat)
