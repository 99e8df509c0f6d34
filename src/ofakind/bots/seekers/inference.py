"""What a seat can infer about the cards that it cannot see."""

from typing import TYPE_CHECKING

import numpy as np

from ofakind.bots.seekers.hands import (
    HAND_CARDS,
    HAND_COUNTS,
    HAND_INDEX,
    HANDS,
    after_draw,
    dealt,
    without_tribe,
)
from ofakind.checks import whole
from ofakind.errors import InputError
from ofakind.games.three_by_three import TRIBES, CardsAdded, Event, Missed, SetTaken, Shown, View
from ofakind.games.three_by_three.game import check_settings
from ofakind.games.three_by_three.views import HAND_SIZE

if TYPE_CHECKING:
    import pandas as pd

MAX_DEALS = 500_000
_OUT_OF_STEP = "this view does not fit the events seen: observe every event of its game, once"


class Beliefs:
    """The odds of every hidden card, from the public events. Feed it every event of one game.

    For each hand it keeps, for all the hands it could be, the number of orders of drawing that
    fit all that the hand has shown. That is exact. The hands compete for the three cards of each
    tribe, which `deals` allows for. Nothing is read into players' choices or a referee's.
    """

    def __init__(self, players: int) -> None:
        check_settings(players, False, 1)
        self._ways = np.tile(dealt(), (players, 1))
        self._matrix: dict[int, int] = {}
        self._taken: list[int] = []
        self.quiet_turns = 0  # turns in a row that taught the table nothing
        self._turns = 0
        self._shown: tuple[Shown, ...] = ()
        self._learned = False

    def observe(self, event: Event) -> None:
        """Update on something that everyone saw."""
        if isinstance(event, Shown):
            self._shown += (event,)
        match event:
            case Shown(place=(None, slot), card=card):
                self._learned |= slot not in self._matrix
                self._matrix[slot] = card
            case Shown(place=(int(seat), position), card=card):
                hands = np.count_nonzero(self._ways[seat])
                self._ways[seat] *= HAND_CARDS[:, position] == card
                self._learned |= bool(np.count_nonzero(self._ways[seat]) < hands)
            case Missed():
                self._end_turn()
            case SetTaken():
                self._take(event)
                self._learned = True
                self._end_turn()
            case CardsAdded():
                self._learned = True

    def probabilities(self, view: View, deals: int = 20_000, seed: int = 0) -> "pd.DataFrame":
        """The chance of each tribe (columns) at each place (rows), as the view's seat sees it.

        Rows are indexed by `source` ("seat 0", ..., "matrix") and `position`. The figures are
        shares of `deals` sampled deals, so they near the exact ones as that grows.
        """
        import pandas as pd

        from ofakind.games.three_by_three.kernel import MATRIX

        cards = self.deals(view, deals, seed)["cards"]
        columns = {
            (f"seat {seat}", position): HAND_SIZE * seat + position
            for seat, size in enumerate(view.hand_sizes)
            for position in range(size)
        } | {("matrix", slot): MATRIX + slot for slot, card in enumerate(view.matrix) if card}
        counts = [np.bincount(cards[:, at], minlength=TRIBES.stop)[1:] for at in columns.values()]
        return pd.DataFrame(
            np.array(counts) / deals,
            index=pd.MultiIndex.from_tuples(list(columns), names=["source", "position"]),
            columns=pd.Index(TRIBES, name="tribe"),
        )

    def deals(self, view: View, count: int, seed: int) -> np.ndarray:
        """Equally likely kernel tables that fit the events and the view."""
        from ofakind.bots.seekers.compiled.deals import sample

        count = whole("the number of deals", count, 1, MAX_DEALS)
        seed = whole("the seed", seed)
        if (view.turn, view.players, view.shown) != (self._turns, len(self._ways), self._shown):
            raise InputError(_OUT_OF_STEP)
        tables = sample(
            self._table(view, seed),
            self._ways,
            int(view.seat),
            HAND_INDEX[view.hand],
            sum(1 << tribe for tribe in self._taken),
            np.array([shown.reveal.code for shown in view.shown], np.int64),
            count,
        )
        if not len(tables):
            raise InputError(_OUT_OF_STEP)
        return tables

    def _table(self, view: View, seed: int) -> np.ndarray:
        """What is known of the table at the start of this turn, but for the hands."""
        from ofakind.bots.seekers.compiled.deals import FACE_DOWN
        from ofakind.games.three_by_three.kernel import MATRIX, NOBODY, TABLE

        tables = np.zeros(1, TABLE)
        table = tables[0]
        table["players"], table["slots"] = view.players, len(view.matrix)
        table["seat"] = table["on_turn"] = view.on_turn
        table["sizes"][: view.players] = view.hand_sizes
        table["scores"][: view.players] = view.scores
        table["cards"][MATRIX : MATRIX + len(view.matrix)] = [
            self._matrix.get(slot, FACE_DOWN) if card else 0
            for slot, card in enumerate(view.matrix)
        ]
        table["seen"] = sum(1 << MATRIX + slot for slot in self._matrix)
        table["refused"] = not view.can_propose
        table["winner"], table["rng"] = NOBODY, seed % 2**64
        return tables

    def _take(self, event: SetTaken) -> None:
        self._taken.append(event.tribe)
        self._matrix = {slot: card for slot, card in self._matrix.items() if card != event.tribe}
        for seat, ways in enumerate(self._ways):
            lost = sum(place.seat == seat for place in event.places)
            ways = ways * (HAND_COUNTS[:, event.tribe] == lost)
            if lost:
                ways = np.bincount(without_tribe(event.tribe), ways, len(HANDS))
            for _ in range(lost * event.refilled):
                ways = after_draw(ways, [card for card in TRIBES if card not in self._taken])
            self._ways[seat] = ways

    def _end_turn(self) -> None:
        self.quiet_turns = 0 if self._learned else self.quiet_turns + 1
        self._turns, self._shown = self._turns + 1, ()
        self._learned = False
