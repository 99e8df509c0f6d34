"""The same game for a class, or for any table where people come and go."""

from collections.abc import Sequence
from typing import Any

from ofakind.errors import InputError
from ofakind.games.protocol import Referee

from .game import SPACES, ThreeOfAKind


class OpenTable(ThreeOfAKind):
    """Up to 60 seats, which score as any table does. Whoever is absent hands in a blank card.

    `seated` lists, for each round, the seats that take their turn to deal and to choose; its last
    list holds for the rounds after it.
    """

    PLAYERS = range(2, 61)

    def __init__(
        self,
        players: int,
        referee: Referee | None,
        *,
        seated: Sequence[Sequence[int]],
        **rules: Any,
    ) -> None:
        if not seated or not all(seats and set(seats) <= set(range(players)) for seats in seated):
            raise InputError(f"each round seats some of the {players} players, not {seated!r}")
        self._seated = seated
        self._turns = [-1]  # the dealer, then the choosers
        super().__init__(players, referee, **rules)

    @property
    def dealer(self) -> int:
        return self._turns[0]

    @property
    def choosers(self) -> tuple[int, ...]:
        return tuple(self._turns[1:])

    def _deal(self) -> None:
        seats = self._seated[min(self.round, len(self._seated)) - 1]
        clockwise = sorted(seats, key=lambda seat: (seat <= self.dealer, seat))
        self._turns = [clockwise[step % len(seats)] for step in range(1 + SPACES)]
        super()._deal()
