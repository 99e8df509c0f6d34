"""The vector environment, held to the Python rules."""

import numpy as np
import pytest
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from ofakind import IllegalAction, InputError, ThreeByThree
from ofakind.adapters import encode
from ofakind.adapters.gymnasium import STATE, ThreeByThreeVectorEnv
from ofakind.bots.seekers import MemorySeeker
from ofakind.games.three_by_three import ACTIONS, PLAYERS


def at_random(masks, rng):
    return (masks * rng.random(masks.shape)).argmax(axis=1)


def python_game(state, players, **rules):
    """The game that a new table's state describes."""
    state = state.view(STATE)[0]
    places, pile = state["cards"].argmax(axis=1), state["pile"].argmax(axis=1)
    deck = [card for card in (*places, *pile) if card]
    return ThreeByThree(players, deck=deck, **rules)


@pytest.mark.parametrize("players", PLAYERS)
@pytest.mark.parametrize("rules", [{}, {"referee": True}, {"turn_limit": 12}], ids=str)
def test_it_shows_and_pays_what_the_python_game_does(players, rules):
    """`encode` has only a view and a memory, so equal observations can leak nothing."""
    env = ThreeByThreeVectorEnv(3, players, set_reward=0.25, **rules)
    seen, info = env.reset(seed=players)
    rng, tables, ended = np.random.default_rng(0), {}, 0
    while ended < 6:
        actions, states = at_random(info["action_mask"], rng), env.state()
        for at in range(3):
            if at not in tables:
                tables[at] = python_game(states[at], players, **rules), MemorySeeker()
                tables[at][1].start(0, players, seed=ended)
            game, seeker = tables[at]
            assert (seen[at] == encode(game.view(), seeker.memory)).all()
            assert info["seat"][at] == game.seat
            legal = [action.code for action in game.legal_actions()]
            assert np.flatnonzero(info["action_mask"][at]).tolist() == legal
            state = states[at].view(STATE)[0]
            assert state["pile"].argmax(axis=1)[: len(game.pile)].tolist() == list(game.pile)
            assert state["sets"].sum(axis=1)[:players].tolist() == list(game.scores)
            if rng.random() < 0.8:
                actions[at] = seeker.act(game.view()).code
        assert (env.action_masks() == info["action_mask"]).all()
        seen, rewards, terminated, truncated, info = env.step(actions)
        for at, (game, seeker) in list(tables.items()):
            seat, before = game.seat, np.array(game.scores)
            for event in game.apply(ACTIONS[actions[at]]):
                seeker.observe(event)
            paid = (game.scores - before) / 4 + np.isin(range(players), game.winners)
            assert info["rewards"][at].tolist() == paid.tolist() and rewards[at] == paid[seat]
            assert terminated[at] == bool(game.winners)
            assert truncated[at] == (game.over and not game.winners)
            if game.over:
                assert (info["final_obs"][at] == encode(game.view(seat), seeker.memory)).all()
                ended += bool(tables.pop(at))


@pytest.mark.parametrize("rivals", ["memory", "belief[hide=0.2]", ["expert", "random"]], ids=str)
def test_against_rivals_the_agent_keeps_one_seat_and_random_play_loses(rivals):
    env = RecordEpisodeStatistics(ThreeByThreeVectorEnv(64, 3, rivals=rivals))
    _, info = env.reset(seed=0)
    rng, seats, returns = np.random.default_rng(0), set(), []
    while len(returns) < 100:
        before = info["seat"]
        seen, _, won, unfinished, info = env.step(at_random(info["action_mask"], rng))
        assert (info["seat"] == before)[~won & ~unfinished].all()
        assert seen in env.observation_space
        seats.update(before)
        returns += list(info["episode"]["r"][won]) if won.any() else []
    assert seats == {0, 1, 2} and np.mean(returns) < 0.1


def test_a_seed_fixes_every_table_and_tables_differ():
    def states(seed):
        env = ThreeByThreeVectorEnv(8, rivals="memory")
        _, info = env.reset(seed=seed)
        for _ in range(60):
            *_, info = env.step(info["action_mask"].argmax(axis=1))
        return env.state()

    assert (states(1) == states(1)).all() and (states(1) != states(2)).any()
    assert len(np.unique(states(1), axis=0)) == 8


@pytest.mark.parametrize("actions", [[0, 46], [0, -1], [0, 99], [0], [0.0, 1.0], None])
def test_an_illegal_action_changes_no_table(actions):
    env = ThreeByThreeVectorEnv(2)
    env.reset(seed=0)
    before = env.state()
    with pytest.raises(IllegalAction, match="table"):
        env.step(actions)
    assert (env.state() == before).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"num_envs": 10**9}, "num_envs"),
        ({"players": 7}, "2 to 6"),
        ({"rivals": "search"}, "not compiled"),
        ({"rivals": ["memory"]}, "needs 3 rivals"),
        ({"rivals": "belief[hide=2]"}, "hide"),
        ({"set_reward": float("nan")}, "set_reward"),
    ],
)
def test_bad_settings_are_named(options, message):
    with pytest.raises(InputError, match=message):
        ThreeByThreeVectorEnv(**options)
