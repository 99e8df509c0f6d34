import random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from ofakind import IllegalAction, InputError, ThreeByThree
from ofakind.adapters import unpack
from ofakind.adapters.pettingzoo import env
from ofakind.adapters.redeal import redeal
from ofakind.bots.seekers import MemorySeeker
from ofakind.games.three_by_three import ACTIONS, PLAYERS, Reveal
from ofakind.games.three_by_three.tribes import DECK

# PettingZoo's advice against dictionary observations, which its own masked games use too.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not|space for each)")


def opponents(*seats):
    return {seat: MemorySeeker() for seat in seats}


@pytest.mark.parametrize("players", PLAYERS)
def test_it_passes_pettingzoos_own_tests(players):
    api_test(env(players, turn_limit=20), num_cycles=100)
    api_test(env(players, opponents=opponents(0)), num_cycles=100)
    seed_test(lambda: env(players), num_cycles=50)
    seed_test(lambda: env(players, opponents=opponents(1)), num_cycles=50)


@pytest.mark.parametrize("players", PLAYERS)
def test_observations_leak_nothing(players):
    """Two decks that differ in cards that seat 0 never sees give it the same observations."""
    game, rng = ThreeByThree(players, players), random.Random(0)
    seekers, actions, events = [MemorySeeker() for _ in range(players)], [], []
    for seat, seeker in enumerate(seekers):
        seeker.start(seat, players, seat)
    while sum(game.scores) < 2 and not game.over:
        actions.append(seekers[game.seat].act(game.view()))
        for event in game.apply(actions[-1]):
            events.append(event)
            for seeker in seekers:
                seeker.observe(event)

    def observations(deck):
        table = env(players, render_mode="ansi")
        table.reset(options={"deck": deck})
        for action in actions:
            table.step(action.code)
            seen = table.observe("player_0")
            yield seen["observation"].tolist(), seen["action_mask"].tolist(), table.render()

    truth = list(observations(game.deck))
    for _ in range(5):
        deck = redeal(game, events, 0, rng)
        assert tuple(deck) != game.deck
        assert list(observations(deck)) == truth


def test_an_observation_holds_the_hand_and_what_was_shown():
    table = env(2)
    table.reset(options={"deck": DECK})
    table.step(Reveal.flip(0).code)
    table.step(Reveal.highest(1).code)
    parts = unpack(table.observe("player_0")["observation"])
    assert parts["hands"][:2].argmax(axis=2).tolist() == [[1, 1, 1], [0, 0, 2]]
    assert parts["matrix"][:9].argmax(axis=1).tolist() == [3] + [0] * 8
    assert not table.observe("player_0")["action_mask"].any()


def test_the_winner_is_rewarded_and_the_turn_limit_truncates():
    table = env(2)
    table.reset(options={"deck": DECK[18:] + DECK[:18], "unknown": 1})
    for _ in range(3):
        table.step(Reveal.lowest(0).code)
    assert table.rewards == {"player_0": 1, "player_1": 0}
    assert all(table.terminations.values())
    table = env(2, turn_limit=1)
    table.reset(options={"deck": DECK})
    table.step(0)
    table.step(2)
    assert table.last()[1:4] == (0, False, True)


def test_opponents_play_their_own_turns():
    table, rng = env(4, opponents=opponents(0, 1, 3)), np.random.default_rng(0)
    table.reset(seed=0)
    for agent in table.agent_iter():
        seen, reward, terminated, _, _ = table.last()
        assert agent == "player_2"
        table.step(None if terminated else rng.choice(np.flatnonzero(seen["action_mask"])))
    assert (reward, terminated) == (0, True)


@pytest.mark.parametrize("action", [-1, len(ACTIONS), 44, None, 0.5])
def test_an_illegal_action_is_refused(action):
    table = env(2)
    table.reset(seed=0)
    with pytest.raises(IllegalAction):
        table.step(action)


@pytest.mark.parametrize("given", [opponents(0, 1), opponents(2), {0: "memory"}, [MemorySeeker()]])
def test_bad_opponents_are_refused(given):
    with pytest.raises(InputError):
        env(2, opponents=given)
