"""Train `expert` from nothing, and write its weights."""

import argparse

import numpy as np

from ofakind.bots.seekers.learning.field import seat_field
from ofakind.bots.seekers.learning.ppo import first_weights
from ofakind.bots.seekers.learning.training import TABLES, train
from ofakind.bots.seekers.weights import SHIPPED, save_weights
from ofakind.files import destination
from ofakind.terminal import progress

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300 * TABLES)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", default=SHIPPED, help="default: the shipped file")
    args = parser.parse_args()
    out, rng = destination(args.out), np.random.default_rng(args.seed)
    weights = first_weights(rng)
    with progress(args.games, "game") as bar:
        for latest in train(weights, seat_field, args.games, rng, rate=0.003, entropy=0.03):
            weights = latest
            bar.update(TABLES)
    save_weights(weights, out)
