"""The chance of a set after each reveal, under a seeker's beliefs."""

import numpy as np

from ofakind.bots.seekers.constants import ASK_BONUS, LEVI_BONUS
from ofakind.games.three_by_three import LEVI, View
from ofakind.games.three_by_three.game import SETS_TO_WIN


class RevealOdds:
    """The odds of each reveal, over tables dealt from a seat's beliefs.

    `chances` gives the best chance of a set this turn after each reveal, and `worth` the same with
    the bonuses above. The matrix's unseen slots are alike, so both list only the first.
    `reachable` is the chance that any set can be taken. The seat does not know the cards of the
    reveals in `unknown`, and everyone knows those in `public`.
    """

    def __init__(self, view: View, tables: np.ndarray) -> None:
        from ofakind.bots.seekers.compiled.paths import set_chances
        from ofakind.games.three_by_three.kernel import place_number

        self.view = view
        self.reachable = int(np.count_nonzero(tables["reachable"])) / len(tables)
        self.tables, paths = tables, set_chances(tables)
        places = {reveal: place_number(view.place(reveal)) for reveal in view.reveals}
        cards = tables["cards"]
        fixed = (cards == cards[0]).all(axis=0).tolist()
        seen = int(np.bitwise_and.reduce(tables["seen"]))
        self.unknown = [reveal for reveal, place in places.items() if not fixed[place]]
        self.public = [r for r, place in places.items() if fixed[place] and seen >> place & 1]

        ahead = paths[:, *(shown.reveal.code for shown in view.shown)]
        best = ahead.reshape(*ahead.shape[:2], -1).max(axis=2)  # by tribe and next reveal
        chances = best.sum(axis=0)
        worth = chances + best[LEVI] * LEVI_BONUS * (SETS_TO_WIN - 1 - view.scores[view.seat])
        worth[[reveal.code for reveal in self.unknown if reveal.seat is not None]] += ASK_BONUS
        unseen = [r for r, place in places.items() if r.seat is None and not seen >> place & 1]
        alike = {reveal.code for reveal in unseen[1:]}
        distinct = [reveal for reveal in view.reveals if reveal.code not in alike]
        self.chances = {reveal: float(chances[reveal.code]) for reveal in distinct}
        self.worth = {reveal: float(worth[reveal.code]) for reveal in distinct}
