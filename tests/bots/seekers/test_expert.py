"""`expert`: what it is told, how it learns, and the file of its weights."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from ofakind import InputError, ThreeByThree
from ofakind.bots.seekers import BeliefSeeker, ExpertSeeker, MemorySeeker, play
from ofakind.bots.seekers.compiled.choices import card_odds
from ofakind.bots.seekers.features import Move, Player
from ofakind.bots.seekers.learning.ppo import first_weights
from ofakind.bots.seekers.learning.training import TABLES, train
from ofakind.bots.seekers.network import Decisions
from ofakind.bots.seekers.tables import Tables
from ofakind.bots.seekers.tells import Tells
from ofakind.bots.seekers.weights import SHIPPED, load_weights, save_weights
from ofakind.games.three_by_three import ACTIONS, PLAYERS
from ofakind.games.three_by_three.kernel import MATRIX

ONLY = np.arange(1)
EXPERT, MEMORY, BELIEF = (Player.FROZEN, 0, 0), (Player.MEMORY, 0, 0), (Player.BELIEF, 0, 0.25)


def both_engines(players, seed, referee=False):
    """One game on the kernel and in Python, at each decision. One move in five is at random."""
    rng = np.random.default_rng(seed)
    tables, beliefs = Tables.empty(1, rng), Tells(players)
    tables.games["players"], tables.games["referee"] = players, referee
    tables.deal(ONLY)
    table = tables.games[0]
    deck = [*table["cards"][table["cards"] > 0], *table["pile"][: table["left"]][::-1]]
    game = ThreeByThree(players, deck=deck, referee=referee)
    while not game.over:
        yield tables, game, beliefs
        code = tables.decisions(ONLY).best(load_weights())[0]
        code = rng.choice([a.code for a in game.legal_actions()]) if rng.random() < 0.2 else code
        tables.play(ONLY, np.array([code]))
        for event in game.apply(ACTIONS[code]):
            beliefs.observe(event)


def kernel_share(bot, rival, players, games, weights):
    tables, seats = Tables.empty(games, np.random.default_rng(1)), np.arange(games) % players
    tables.games["players"], tables.seats[:] = players, rival
    tables.seats[np.arange(games), seats] = bot
    tables.deal(np.arange(games))
    tables.play_frozen(weights)
    assert (tables.games["winner"] >= 0).all()
    return (tables.games["winner"] == seats).mean()


@pytest.mark.parametrize("players", PLAYERS)
def test_in_training_it_is_told_only_what_it_is_told_in_play(players):
    """In play the hidden cards are made up, so equal inputs show that none of them is read."""
    for seed in range(4):
        for tables, game, beliefs in both_engines(players, seed, referee=seed == 3):
            true = tables.decisions(ONLY)
            seen = Decisions.at(*beliefs.position(game.view(), 1, seed), ONLY)
            assert (true.alike == seen.alike).all()
            np.testing.assert_allclose(true.states, seen.states, atol=1e-4)
            same = [feature for feature in Move if feature != Move.USUAL]  # which may be a tie
            np.testing.assert_allclose(true.moves[:, same], seen.moves[:, same], atol=1e-4)
            legal = sum(1 << action.code for action in game.legal_actions())
            assert true.alike.sum() == legal or beliefs.quiet_turns >= 3 * players


@pytest.mark.parametrize(("players", "error"), [(2, 0.002), (4, 0.004), (6, 0.006)])
def test_its_odds_are_near_those_of_sampled_deals(players, error):
    errors = []
    for move, (tables, game, beliefs) in enumerate(both_engines(players, 0)):
        if move % 8 == 0:
            cards = beliefs.deals(game.view(), 5000, 0)["cards"][:, : 3 * players]
            sampled = (cards[:, :, None] == np.arange(1, 14)).mean(axis=0)
            odds = card_odds(tables.games, tables.knowledge)[0]["cards"][:MATRIX, 1:]
            errors.append(abs(odds[: 3 * players] - sampled).mean())
    assert len(errors) > 3 and np.mean(errors) < error


def test_the_compiled_belief_mostly_chooses_as_well_as_the_real_one():
    shortfalls = []
    for seed in range(3):
        for tables, game, beliefs in both_engines(4, seed):
            decision, real = tables.decisions(ONLY), BeliefSeeker()
            real.start(game.seat, 4, seed)
            real.beliefs = beliefs
            usual = ACTIONS[decision.codes[0, decision.moves[:, Move.USUAL].argmax()]]
            if usual in (worth := real.odds(game.view()).worth):
                shortfalls.append(max(worth.values()) - worth[usual])
    assert len(shortfalls) > 80 and np.mean(shortfalls) < 0.01


def test_the_shipped_weights_beat_the_compiled_rivals_and_finish_their_games():
    weights = load_weights()
    assert kernel_share(EXPERT, (Player.BELIEF, 0.1, 0.25), 2, 1000, weights) > 0.55
    assert kernel_share(EXPERT, BELIEF, 4, 2000, weights) > 0.27
    for players in PLAYERS:
        kernel_share(EXPERT, EXPERT, players, 60, weights)


def test_training_improves_on_a_policy_that_knows_nothing():
    def seating(tables, rng):
        tables.games["players"], tables.seats[:, 1] = 2, MEMORY

    rng = np.random.default_rng(0)
    blank = first_weights(rng)
    blank["habits"][:] = 0
    blank["habits"][Move.MATCHES] = 3
    *_, trained = train(blank, seating, 4 * TABLES, rng, rate=0.01, entropy=0.01)
    before, after = (kernel_share(EXPERT, MEMORY, 2, 500, w) for w in (blank, trained))
    assert after > before + 0.1


def test_it_plays_without_torch():
    code = """if True:
        import sys
        from ofakind import ThreeByThree
        from ofakind.bots.seekers import ExpertSeeker, play
        assert play(ThreeByThree(2, 0), [ExpertSeeker(), ExpertSeeker()]).winners
        assert "torch" not in sys.modules"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_sample_of_version_1_plays_and_is_saved_as_it_was(tmp_path):
    path = Path(__file__).parent / "samples" / "seeker-v1.json"
    save_weights(load_weights(path), tmp_path / "again.json")
    assert (tmp_path / "again.json").read_text() == path.read_text()
    assert play(ThreeByThree(2, 0), [ExpertSeeker(path), MemorySeeker()]).winners
    assert ExpertSeeker(path).model_versions() != ExpertSeeker().model_versions()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "newer ofakind"),
        ({"format": "ofakind game"}, "not an ofakind seeker"),
        ({"weights": {}}, "'state' are damaged"),
        ({"weights": {"state": [[1.0]]}}, "should be 46 × 64 numbers"),
        ({"weights": {"state": [[float("nan")] * 64] * 46}}, "should be 46 × 64 numbers"),
    ],
)
def test_a_bad_file_of_weights_is_named(change, message, saved):
    path = saved(json.dumps(json.loads(SHIPPED.read_text()) | change), "weights.json")
    with pytest.raises(InputError, match=message):
        ExpertSeeker(path)
