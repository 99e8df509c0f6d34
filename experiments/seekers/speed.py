"""How fast are the two Three-by-Three engines, beside OpenSpiel's go_fish and RLCard's uno?

Every engine plays whole games of uniformly random legal decisions on one core, deals included.
Chance moves are not counted as decisions. The engines take turns over several rounds, and each
keeps its best rate in CPU time. A million games of `memory` seekers are then timed on all cores.
"""

import random
import time
import tracemalloc
from itertools import count

import pandas as pd
import pyspiel
import rlcard

from experiments.common import arguments, save
from ofakind import ThreeByThree
from ofakind.games.three_by_three import simulate

RNG = random.Random(0)
GO_FISH = pyspiel.load_game("go_fish")
UNO = rlcard.make("uno", config={"seed": 0})
SPIEL_BOTS = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(GO_FISH.num_players())]


def python_engine(seed):
    game, decisions = ThreeByThree(4, seed), 0
    while not game.over:
        game.apply(RNG.choice(game.legal_actions()))
        decisions += 1
    return decisions


def kernel(seed):
    return int(simulate(2000, 4, seed, bots="random", jobs=1).decisions.sum())


def go_fish_loop(seed, odds=True):
    """Ignoring the odds of chance moves deals the wrong game, but is OpenSpiel at its fastest."""
    state, decisions = GO_FISH.new_initial_state(), 0
    while not state.is_terminal():
        chance = state.is_chance_node()
        decisions += not chance
        if chance and odds:
            state.apply_action(RNG.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            state.apply_action(RNG.choice(state.legal_actions()))
    return decisions


def go_fish_in_cpp(seed):
    state = GO_FISH.new_initial_state()
    pyspiel.evaluate_bots(state, SPIEL_BOTS, seed)
    return lambda: sum(move.player >= 0 for move in state.full_history())


def uno(seed):
    (state, _), decisions = UNO.reset(), 0
    while not UNO.is_over():
        state, _ = UNO.step(RNG.choice(list(state["legal_actions"])))
        decisions += 1
    return decisions


def rate(engine, seconds):
    """Decisions a second. An engine may return a function, to count them off the clock."""
    decisions = spent = 0
    for seed in count():
        start = time.process_time()
        made = engine(seed)
        spent += time.process_time() - start
        decisions += made() if callable(made) else made
        if spent >= seconds:
            return decisions / spent


def batch(games):
    start, cpu = time.perf_counter(), time.process_time()
    simulate(games)
    seconds, cpu = time.perf_counter() - start, time.process_time() - cpu
    tracemalloc.start()
    simulate(games)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return {"games": games, "seconds": seconds, "cpu_seconds": cpu, "peak_mb": peak / 1e6}


ENGINES = {
    "ofakind, Python": python_engine,
    "ofakind, kernel": kernel,
    "OpenSpiel go_fish, Python loop": go_fish_loop,
    "OpenSpiel go_fish, Python loop, odds ignored": lambda seed: go_fish_loop(seed, odds=False),
    "OpenSpiel go_fish, evaluate_bots": go_fish_in_cpp,
    "RLCard uno": uno,
}

if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    rounds, seconds = (1, 0.05) if args.quick else (5, 0.5)
    simulate(1)
    rates = pd.DataFrame(
        {name: rate(engine, seconds) for name, engine in ENGINES.items()} for _ in range(rounds)
    ).max()
    table = rates.rename_axis("engine").reset_index(name="decisions_a_second")
    table["times_python_loop"] = rates.to_numpy() / rates["OpenSpiel go_fish, Python loop"]
    table["times_evaluate_bots"] = rates.to_numpy() / rates["OpenSpiel go_fish, evaluate_bots"]
    save(table, "seeker_speed", args)
    save(pd.DataFrame([batch(10_000 if args.quick else 1_000_000)]), "seeker_speed_batch", args)
