"""How fast is the vector environment, and does a stock trainer learn in it?

Speed is an agent's steps a second of CPU time at tables of four, with observations and masks. Both
environments take random legal actions, and choosing those is off the clock. They take turns over
several rounds, and each keeps its best rate.

sb3-contrib's MaskablePPO then plays `random` head to head, with its default network. It is shown
two numbers for each reveal: whether its card is unknown, and whether it matches the cards out.
"""

import time

import numpy as np
import pandas as pd
from gymnasium import spaces
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

from experiments.common import arguments, save
from ofakind.adapters.gymnasium import ThreeByThreeVectorEnv
from ofakind.adapters.observations import LAYOUT
from ofakind.adapters.pettingzoo import env as pettingzoo_env

RNG = np.random.default_rng(0)
TABLES, STEPS_AN_UPDATE = 256, 32


def at_random(masks):
    return (masks * RNG.random(masks.shape, np.float32)).argmax(axis=-1)


def pettingzoo_rate(seconds):
    table, steps, spent, action = pettingzoo_env(4), 0, 0.0, None
    while spent < seconds:
        start = time.process_time()
        table.reset(seed=steps) if action is None else table.step(action)
        seen, _, terminated, truncated, _ = table.last()
        spent, steps = spent + time.process_time() - start, steps + 1
        action = None if terminated or truncated else at_random(seen["action_mask"])
    return steps / spent


def vector_rate(seconds, rivals):
    env, steps, spent = ThreeByThreeVectorEnv(2048, 4, rivals=rivals), 0, 0.0
    _, info = env.reset(seed=0)
    while spent < seconds:
        actions, start = at_random(info["action_mask"]), time.process_time()
        *_, info = env.step(actions)
        spent, steps = spent + time.process_time() - start, steps + env.num_envs
    return steps / spent


def speeds(rounds, seconds):
    runs = {"PettingZoo, self-play": pettingzoo_rate} | {
        f"Vector, {rivals or 'self-play'}": lambda s, rivals=rivals: vector_rate(s, rivals)
        for rivals in (None, "memory", "belief", "expert")
    }
    rates = pd.DataFrame({name: run(seconds) for name, run in runs.items()} for _ in range(rounds))
    table = rates.max().rename_axis("environment").reset_index(name="steps_a_second")
    return table.assign(times_pettingzoo=table.steps_a_second / table.steps_a_second[0])


class ForStableBaselines(VecEnv):
    """Stable-Baselines3 has a vector interface of its own."""

    def __init__(self, env):
        self.env, self.wins = env, []
        super().__init__(env.num_envs, spaces.Box(0, 1, (90,)), env.single_action_space)

    def reset(self):
        return self.reduced(self.env.reset(seed=0)[0])

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        seen, rewards, won, unfinished, _ = self.env.step(self.actions)
        self.wins += list(rewards[won | unfinished] >= 1)
        return self.reduced(seen), rewards, won | unfinished, [{} for _ in won]

    @staticmethod
    def reduced(seen):
        parts = seen.view(LAYOUT)[:, 0]
        matches = np.einsum("trc,tc->tr", parts["reveals"], parts["shown"][:, 0])
        return np.hstack([parts["reveals"][:, :, 0], matches], dtype=np.float32)

    def env_method(self, name, *_, **__):
        return getattr(self.env, name)()

    def get_attr(self, name, indices=None):
        return [getattr(self.env, name)] * self.num_envs

    def env_is_wrapped(self, *_, **__):
        return [False] * self.num_envs

    def set_attr(self, *_, **__):
        raise NotImplementedError

    def close(self):
        self.env.close()


def learning(stages, updates):
    """The share of its games that it wins, as training goes on."""
    env = ThreeByThreeVectorEnv(TABLES, 2, rivals="random", set_reward=0.3, turn_limit=100)
    tables, start = ForStableBaselines(env), time.process_time()
    settings = {"n_steps": STEPS_AN_UPDATE, "batch_size": 1024, "n_epochs": 3, "gamma": 0.9}
    model = MaskablePPO("MlpPolicy", tables, learning_rate=0.003, seed=0, **settings)
    for _ in range(stages):
        model.learn(updates * TABLES * STEPS_AN_UPDATE, reset_num_timesteps=False)
        wins, tables.wins = tables.wins, []
        yield model.num_timesteps, time.process_time() - start, len(wins), np.mean(wins or [0])


if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    save(speeds(1, 0.01) if args.quick else speeds(3, 0.3), "vector_env_speed", args)
    rows = learning(1, 1) if args.quick else learning(6, 8)
    table = pd.DataFrame(rows, columns=["steps", "cpu_seconds", "games", "win_rate"])
    save(table, "vector_env_learning", args)
