"""3 of a Kind in PettingZoo, and both games in TextArena, with the real packages."""

import json
import random
import re
import socket

import pytest
from pettingzoo.test import api_test, seed_test

from ofakind import IllegalAction, InputError, Matcher, Writer
from ofakind.adapters.pettingzoo import three_of_a_kind_env
from ofakind.bots.seekers import MemorySeeker

# PettingZoo's advice is for agents that take arrays.
pytestmark = pytest.mark.filterwarnings("ignore:(Observation|Action) space for each")
FRUIT = ("apple", "lemon", "cherry")


class Fruity(Writer):
    def write(self, view):
        return FRUIT


@pytest.fixture(scope="module")
def matcher():
    return Matcher("lexical")


@pytest.fixture
def ta(monkeypatch):
    """TextArena, with our games registered and no network."""
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("it used the network"))
    import textarena

    import ofakind.adapters.textarena  # noqa: F401

    return textarena


def reply_to(prompt, rng, words=FRUIT):
    """A valid reply, worked out from the prompt's text alone."""
    if options := re.search(r"Your options: (.*)", prompt):
        return rng.choice(json.loads(f"[{options[1]}]"))
    if seats := re.search(r"the seat numbers (.*) in order", prompt):
        return seats[1]
    return next(word for word in words if word not in prompt.splitlines()[-1])


@pytest.mark.parametrize("players", [2, 3, 8])
def test_3_of_a_kind_passes_pettingzoos_own_tests(players, matcher):
    def env(**options):
        return three_of_a_kind_env(players, matcher=matcher, rounds=1, reasks=0, **options)

    api_test(env(), num_cycles=100)
    api_test(env(opponents={0: Fruity()}), num_cycles=100)
    seed_test(env, num_cycles=20)


def test_an_agents_rewards_are_its_points(matcher):
    table = three_of_a_kind_env(3, matcher=matcher, rounds=2, opponents={1: Fruity()})
    table.reset(seed=0)
    totals, rng = dict.fromkeys(table.agents, 0), random.Random(0)
    words = {"player_0": FRUIT, "player_2": ("kiwi", "lemon", "grape")}
    for agent in table.agent_iter():
        seen, reward, over, _, info = table.last()
        totals[agent] += reward
        assert info["invalid_replies"] == 0
        table.step(None if over else reply_to(seen["prompt"], rng, words[agent]))
    assert totals == {"player_0": 14, "player_2": 6}


def test_an_invalid_reply_is_asked_again_and_then_counted(matcher):
    table = three_of_a_kind_env(matcher=matcher, reasks=1, render_mode="ansi")
    table.reset(seed=0)
    with pytest.raises(IllegalAction, match="in words"):
        table.step(1)
    cards = table.infos["player_0"]["options"]
    assert len(cards) == 2 and cards[0] not in table.observe("player_1")["prompt"] + table.render()
    table.step("Final answer: neither")
    assert "not one of the options" in table.observe("player_0")["prompt"]
    table.step("Final answer: neither")
    assert table.agent_selection == "player_1"
    assert table.infos["player_0"] == {"options": (), "invalid_replies": 2, "fallbacks": 1}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 9}, "2 to 8 players"),
        ({"round": 2}, "Did you mean 'rounds'"),
        ({"opponents": {1: MemorySeeker()}}, "a seat takes a writer"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        three_of_a_kind_env(**options)


def play(env, players, agent, seed=0):
    """TextArena's own loop. Returns each observation, the rewards and the game's info."""
    env.reset(num_players=players, seed=seed)
    seen, done = [], False
    while not done:
        seat, observation = env.get_observation()
        seen.append((seat, observation))
        done, _ = env.step(action=agent(seat, observation))
    return seen, *env.close()


def test_three_by_three_is_won_in_textarena_and_a_seed_fixes_the_game(ta):
    env = ta.make("ThreeByThree-v0", referee=True)

    def peeker(seat, prompt):
        """It takes the set that the deck puts within reach, so that the game is short."""
        game = env.table.state
        view, wanted = game.view(), game.shown[0].card if game.shown else game.reachable_sets()[0]
        for name, reveal in zip(env.table.question.options, view.reveals, strict=False):
            holder, position = view.place(reveal)
            if (game.matrix if holder is None else game.hands[holder])[position] == wanted:
                return f"Not [slot 99]. I play [{name}]"

    seen, rewards, info = play(env, 3, peeker)
    (winner,) = env.table.state.winners
    assert rewards == {seat: 1 if seat == winner else -1 for seat in range(3)}
    assert [each["invalid_replies"] for each in info.values()] == [0, 0, 0]
    assert seen[-1][1].count(f"= {env.table.state.sets[winner][-1]}") >= 2  # it saw the pair
    assert seen == play(env, 3, peeker)[0] != play(env, 3, peeker, seed=1)[0]


def test_nonsense_is_counted_and_an_unfinished_game_is_a_draw(ta):
    seen, rewards, info = play(ta.make("ThreeByThree-v0", turn_limit=2), 2, lambda *_: "Hmm?")
    assert rewards == {0: 0, 1: 0} and info[0]["invalid_move"]
    assert "invalid" in seen[1][1] and "invalid" not in seen[0][1]


@pytest.mark.parametrize(("players", "paid"), [(2, {0: 1, 1: 1}), (3, {0: 1, 1: 1, 2: -1})])
def test_3_of_a_kind_is_played_in_textarena_with_secret_answers(ta, matcher, players, paid):
    env, rng = ta.make("ThreeOfAKind-v0-raw", matcher=matcher, rounds=1), random.Random(0)
    words = FRUIT, FRUIT, ("kiwi", "mango", "grape")

    def agent(seat, prompt):
        prompt = prompt.rpartition("[GAME]")[2]
        return json.dumps({"answer": reply_to(prompt, rng, words[seat])})

    seen, rewards, _ = play(ta.wrappers.LLMObservationWrapper(env), players, agent)
    assert rewards == paid
    last_writer = [text for seat, text in seen if seat == players - 1 and "Rank" not in text]
    assert last_writer and not any("cherry" in text for text in last_writer)
