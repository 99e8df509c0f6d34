"""Does OpenSpiel's ISMCTS bot beat `search`, given the same time for a decision?

They play head to head, each deal from both seats. ISMCTS's count of simulations is steered after
every decision so that its mean CPU time equals that of `search`. Its rollouts are played by
`memory` seekers: one random game lasts hundreds of turns, and takes longer than the whole budget.
"""

import time

import numpy as np
import pandas as pd
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from experiments.common import arguments, save
from ofakind import ThreeByThree
from ofakind.adapters.openspiel import NAME, SeekerBot
from ofakind.bots.seekers import MemorySeeker, SearchSeeker
from ofakind.games.three_by_three.definition import THREE_BY_THREE
from ofakind.play.session import Session

GAME = pyspiel.load_game(NAME, {"players": 2})
FEWEST = 2  # its first simulation only opens the root


class MemoryRollouts(mcts.RandomRolloutEvaluator):
    def evaluate(self, state):
        table = state.table.copy()
        session = Session(THREE_BY_THREE, table)
        session.events += state.events
        for seat in range(table.players):
            session.seat_bot(seat, MemorySeeker(), self._random_state.randint(2**31))
        session.run_bots()
        return [2.0 * (seat in table.winners) - 1 for seat in range(table.players)]


def match(games):
    rng = np.random.RandomState(0)
    evaluator, search = MemoryRollouts(1, rng), SeekerBot(SearchSeeker())
    spent, decisions = {"search": 0.0, "ismcts": 0.0}, {"search": 0, "ismcts": 0}
    wins = unfinished = simulated = 0
    for number in range(games):
        state, seat = GAME.new_initial_state(), number % 2
        for card in ThreeByThree(2, number // 2).deck:
            state.apply_action(card - 1)
        while not state.is_terminal():
            name, bot = "search", search
            if state.current_player() != seat:
                simulations = FEWEST
                if simulated and decisions["search"]:
                    allowed = spent["search"] / decisions["search"]
                    simulations = max(FEWEST, round(allowed * simulated / spent["ismcts"]))
                name, bot = (
                    "ismcts",
                    ismcts.ISMCTSBot(GAME, evaluator, 1.4, simulations, random_state=rng),
                )
                bot.set_resampler(lambda at, player: at.resample_from_infostate(player, rng.rand))
                simulated += simulations
            start = time.process_time()
            action = bot.step(state)
            spent[name] += time.process_time() - start
            decisions[name] += 1
            state.apply_action(action)
        wins += state.table.winners == (seat,)
        unfinished += not state.table.winners
    return {
        "games": games,
        "search_wins": wins,
        "unfinished": unfinished,
        "ismcts_simulations": simulated / decisions["ismcts"],
        **{f"{name}_ms": 1000 * spent[name] / decisions[name] for name in spent},
    }


if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    SearchSeeker().prepare()
    save(pd.DataFrame([match(1 if args.quick else 30)]), "ismcts", args)
