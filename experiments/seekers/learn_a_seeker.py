"""Can a seeker be learned through the PettingZoo environment, and then enter a tournament?

A linear policy starts from nothing and learns by REINFORCE against `memory`, from wins and from
the sets that it takes. `Learned` then plays as a plug-in:

    ofakind tournament three-by-three --table experiments/seekers/learn_a_seeker.py:Learned,memory
"""

import csv
import random
from pathlib import Path

import numpy as np

from ofakind.adapters import encode, unpack
from ofakind.bots.seekers import MemorySeeker
from ofakind.games.three_by_three import ACTIONS, Vote

WEIGHTS = Path(__file__).parents[1] / "results" / "learn_a_seeker_weights.csv"
TRAITS = ["unseen", "twin", "one known", "two known", "three known", "in a hand"]
FEATURES = [f"card {step}: {trait}" for step in (1, 2, 3) for trait in TRAITS]
RATE, DISCOUNT, SET_REWARD = 0.3, 0.8, 1.0
AGREE = Vote(True).code


def features(observation):
    """The codes of the open reveals, and a row of features for each."""
    parts = unpack(observation)
    codes = np.flatnonzero(parts["reveals"].any(axis=1))
    cards, shown = parts["reveals"][codes].argmax(axis=1), parts["shown"].sum(axis=0)
    known = (parts["hands"].sum(axis=(0, 1)) + parts["matrix"].sum(axis=0))[cards] * (cards > 0)
    rows = np.zeros((len(codes), 3, len(TRAITS)))
    traits = [cards == 0, shown[cards] > 0, known == 1, known == 2, known == 3, codes < 12]
    rows[:, shown.sum()] = np.transpose(traits)
    return codes, rows.reshape(len(codes), -1)


def choose(observation, weights, rng):
    """A reveal's code, drawn from the policy, and the gradient of its log probability."""
    codes, rows = features(observation)
    odds = np.exp(rows @ weights - np.max(rows @ weights))
    odds /= odds.sum()
    index = rng.choices(range(len(codes)), odds)[0]
    return codes[index], rows[index] - odds @ rows


def learn(games):
    from ofakind.adapters.pettingzoo import env

    table, rng = env(2, opponents={1: MemorySeeker()}), random.Random(0)
    weights, baseline = np.zeros(len(FEATURES)), 0.0
    for game in range(games):
        table.reset(seed=game)
        trace, sets = np.zeros(len(FEATURES)), 0
        for _ in table.agent_iter():
            seen, won, terminated, truncated, _ = table.last()
            parts = unpack(seen["observation"])
            reward, sets = (
                won + SET_REWARD * (parts["sets"][0].sum() - sets),
                parts["sets"][0].sum(),
            )
            weights += RATE * (reward - baseline) * trace
            baseline += 0.001 * (reward - baseline)
            if terminated or truncated:
                table.step(None)
            elif parts["voting"]:
                table.step(AGREE)
            else:
                code, gradient = choose(seen["observation"], weights, rng)
                trace = DISCOUNT * trace + gradient
                table.step(code)
    return weights


class Learned(MemorySeeker):
    """Reveals by a learned linear policy. It remembers and votes as `memory` does."""

    def __init__(self, weights: str = str(WEIGHTS)) -> None:
        with Path(weights).open() as file:
            self.weights = np.array([float(row["weight"]) for row in csv.DictReader(file)])

    def reveal(self, view):
        return ACTIONS[choose(encode(view, self.memory), self.weights, self.rng)[0]]


if __name__ == "__main__":
    import pandas as pd

    from experiments.common import save
    from experiments.seekers.duels import duel, duel_arguments

    args = duel_arguments(__doc__)
    weights = learn(20 if args.quick else 4000)
    save(pd.DataFrame({"feature": FEATURES, "weight": weights}), WEIGHTS.stem, args)
    # A quick run saves nothing, so it enters the weights that are already there.
    rows = [
        {"rivals": rival} | duel(f"{__file__}:Learned", rival, 2, 1000, args)
        for rival in ("forgetful", "memory")
    ]
    save(pd.DataFrame(rows), "learn_a_seeker", args)
