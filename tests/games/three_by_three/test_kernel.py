"""The compiled kernel against the Python engine, which states the rules."""

import random
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numba import njit

import ofakind
from ofakind import InputError, ThreeByThree
from ofakind.bots.seekers import MemorySeeker
from ofakind.bots.seekers.compiled import batch
from ofakind.games.three_by_three import PLAYERS, Vote, simulate
from ofakind.games.three_by_three import kernel as rules


@njit
def step(tables, code):
    """Deal (code -1) or apply. Returns the legal codes, and those that `memory` picks from."""
    if code < 0:
        rules.deal(tables[0])
    else:
        rules.apply(tables[0], code)
    return rules.legal_actions(tables[0]), batch.memory_choices(tables[0])


def bits(numbers):
    return sum(1 << number for number in set(numbers))


class Options:
    """Stands in for a seeker's generator, to learn what it chose from."""

    def choice(self, options):
        self.options = options
        return options[0]


def assert_same(table, game):
    cards = table["cards"].tolist()
    hands = [tuple(filter(None, cards[3 * seat : 3 * seat + 3])) for seat in range(game.players)]
    assert tuple(hands) == game.hands
    assert [card or None for card in cards[rules.MATRIX :][: table["slots"]]] == list(game.matrix)
    assert tuple(table["pile"][: table["left"]][::-1]) == game.pile
    assert tuple(table["scores"][: game.players]) == game.scores
    assert (table["seat"], table["turn"], table["over"]) == (game.seat, game.turn, game.over)
    assert table["winner"] == (game.winners[0] if game.winners else rules.NOBODY)
    assert table["reachable"] == bits(game.reachable_sets())


@pytest.mark.parametrize("size", PLAYERS)
def test_both_engines_and_both_memory_seekers_agree(size):
    met = Counter()
    for seed in range(100):
        rng = random.Random(seed)
        game = ThreeByThree(size, seed, referee=seed % 4 == 0, turn_limit=rng.choice([8, 200, 200]))
        tables = np.zeros(1, rules.TABLE)
        tables["players"], tables["pile"] = size, game.deck[::-1]
        tables["referee"], tables["turn_limit"] = game.referee, game.turn_limit
        seekers = [MemorySeeker() for _ in range(size)]
        for seat, seeker in enumerate(seekers):
            seeker.start(seat, size, 0)
        legal, choices = step(tables, -1)
        while not game.over:
            seeker = seekers[game.seat]
            seeker.rng = Options()
            action = seeker.act(game.view())
            options = getattr(seeker.rng, "options", [action])
            assert choices == bits(option.code for option in options)
            assert legal == bits(action.code for action in game.legal_actions())
            action = rng.choice(options if rng.random() < 0.8 else game.legal_actions())
            if seed % 2 and game.seat != game.on_turn and rng.random() < 0.9:
                action = Vote(True)
            elif seed % 2 and game.view().can_propose and rng.random() < 0.6:
                action = game.legal_actions()[-1]
            for event in game.apply(action):
                met[type(event).__name__, getattr(event, "agree", None)] += 1
                for seeker in seekers:
                    seeker.observe(event)
            legal, choices = step(tables, action.code)
            assert_same(tables[0], game)
            met["empty hand"] += not all(game.hands)
        assert legal == 0
        met["unfinished"] += not game.winners
    assert all(met[key] for key in [("Voted", False), ("CardsAdded", None), "empty hand"])
    assert met["unfinished"]


def test_a_batch_depends_on_its_seed_and_not_on_jobs_or_length():
    batch = simulate(5000, 3, seed=1, jobs=2)
    pd.testing.assert_frame_equal(batch[:2500], simulate(2500, 3, seed=1, jobs=1))
    assert not batch.equals(simulate(5000, 3, seed=2))
    assert set(batch.winner) == {0, 1, 2}
    assert (batch.sets[~batch.levi] >= 3).all()
    assert (batch.last_set[batch.levi] == 7).all()


@pytest.mark.parametrize("size", PLAYERS)
def test_memory_seekers_finish(size):
    assert simulate(20_000, size).winner.notna().all()


def test_a_batch_seats_random_bots_and_marks_unfinished_games():
    assert (simulate(300, 2, bots=["random", "memory"]).winner == 1).mean() > 0.95
    assert simulate(50, bots="random", turn_limit=1).winner.isna().all()
    assert simulate(0).empty


@pytest.mark.parametrize(
    "settings",
    [{"games": -1}, {"games": 10**9}, {"bots": "belief"}, {"bots": ["memory"]}, {"jobs": 0}],
)
def test_a_bad_batch_is_refused(settings):
    with pytest.raises(InputError, match=next(iter(settings))):
        simulate(**{"games": 1} | settings)


def test_the_kernel_runs_where_nothing_can_be_written(tmp_path):
    package = shutil.copytree(
        Path(ofakind.__file__).parent, tmp_path / "ofakind", ignore=lambda *_: ["__pycache__"]
    )
    for folder in (package, *(path for path in package.rglob("*") if path.is_dir())):
        (folder / "__pycache__").touch()  # a file in a folder's place stops even root
    (tmp_path / "home").touch()
    env = {"PYTHONPATH": str(tmp_path), "HOME": str(tmp_path / "home")}
    program = "from ofakind.games.three_by_three import simulate; print(len(simulate(3)))"
    done = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True)
    assert done.stdout == "3\n" and done.stderr.count("Set NUMBA_CACHE_DIR") == 1
