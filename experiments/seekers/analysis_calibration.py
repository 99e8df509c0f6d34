"""Are `ofakind analyse`'s chances calibrated?

The forecast is the mover's chance after the move that it made. One decision in eight is judged, at
tables of 2 to 6. The analysis assumes that `expert` plays on in every seat, so it is tried on such
games, and on games of `memory` seekers. Forecasts within a game are not independent.
"""

import numpy as np
import pandas as pd

from experiments.common import arguments, save
from ofakind import ThreeByThree
from ofakind.bots.seekers import ExpertSeeker, MemorySeeker
from ofakind.bots.seekers.lookahead import Lookahead
from ofakind.bots.seekers.tells import Tells
from ofakind.games.three_by_three import PLAYERS
from ofakind.games.three_by_three.definition import THREE_BY_THREE
from ofakind.play.session import Session

EVERY, DEALS = 8, 50


def forecasts(kind, games):
    lookahead = Lookahead(DEALS, referee=False)
    for seed in range(games):
        game = ThreeByThree(PLAYERS[seed % len(PLAYERS)], seed)
        session, beliefs, said = Session(THREE_BY_THREE, game), Tells(game.players), []
        for seat in range(game.players):
            session.seat_bot(seat, kind(), 6 * seed + seat)
        while not game.over:
            action = session.bots[game.seat].act(view := game.view())
            if len(session.actions) % EVERY == seed % EVERY:
                said.append((view.seat, lookahead.wins(view, beliefs, action, seed)[action.code]))
            for event in session.submit(view.seat, action):
                beliefs.observe(event)
        yield from ((kind.name, wins.mean(), seat in game.winners) for seat, wins in said)


if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    games = 2 if args.quick else 400
    rows = [row for kind in (ExpertSeeker, MemorySeeker) for row in forecasts(kind, games)]
    table = pd.DataFrame(rows, columns=["bots", "said", "won"])
    bands = np.digitize(table.said, [0.1, 0.2, 0.3, 0.45, 0.6, 0.8])
    table = table.groupby(["bots", bands]).agg(
        said=("said", "mean"), came_true=("won", "mean"), forecasts=("won", "size")
    )
    save(table.reset_index("bots"), "analysis_calibration", args)
