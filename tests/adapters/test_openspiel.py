import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import evaluate_bots, ismcts, mcts

from ofakind.adapters.openspiel import NAME, SeekerBot
from ofakind.bots.seekers import ForgetfulSeeker, MemorySeeker, RandomSeeker
from ofakind.games.three_by_three import PLAYERS


def load(players, **settings):
    return pyspiel.load_game(NAME, {"players": players, **settings})


@pytest.mark.parametrize("players", PLAYERS)
def test_it_passes_openspiels_own_test(players):
    pyspiel.random_sim_test(load(players, turn_limit=12), num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize("players", PLAYERS)
def test_a_resampled_state_looks_the_same_to_its_player_only(players):
    rng, differed = random.Random(0), False
    for seed in range(4):
        state = load(players).new_initial_state()
        bots = [SeekerBot(ForgetfulSeeker("sharp"), seed + seat) for seat in range(players)]
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(rng.choice(state.legal_actions()))
                continue
            state.apply_action(bots[state.current_player()].step(state))
            seat = rng.randrange(players)
            twin = state.resample_from_infostate(seat, rng.random)
            assert twin.information_state_string(seat) == state.information_state_string(seat)
            assert twin.observation_tensor(seat) == state.observation_tensor(seat)
            assert twin.legal_actions() == state.legal_actions()
            other = (seat + 1) % players
            differed |= twin.information_state_string(other) != state.information_state_string(
                other
            )
    assert differed


def test_our_seekers_play_as_openspiel_bots():
    bots = [SeekerBot(RandomSeeker()), SeekerBot(MemorySeeker())]
    for seed in range(3):
        rng = np.random.RandomState(seed)
        assert evaluate_bots.evaluate_bots(load(2).new_initial_state(), bots, rng) == [-1, 1]


def test_ismcts_can_play():
    game, rng = load(2, turn_limit=6), np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 1.0, 5, random_state=rng)
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.rand))
    state = game.new_initial_state()
    while not state.is_terminal():
        chance = state.is_chance_node()
        state.apply_action(rng.choice(state.legal_actions()) if chance else bot.step(state))
    assert state.table.turn == 6
    assert state.returns() == [0, 0]
