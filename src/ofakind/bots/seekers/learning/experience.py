"""Whole games on the kernel, and what each decision in them turned out to be worth."""

from dataclasses import dataclass

import numpy as np

from ofakind.bots.seekers.compiled.stepping import NO_ACTION
from ofakind.bots.seekers.features import Player
from ofakind.bots.seekers.network import Weights, score_seats, softmax
from ofakind.bots.seekers.tables import Tables
from ofakind.games.three_by_three.actions import MAX_PLAYERS
from ofakind.games.three_by_three.kernel import NOBODY

TRACE = 0.6  # GAE's lambda, from one turn to the next


@dataclass
class Choices:
    """Decisions and the moves that were chosen. `moves` has a row for each move of each."""

    states: np.ndarray
    listed: np.ndarray  # [decision, move]: whether there is such a move
    moves: np.ndarray
    chosen: np.ndarray


@dataclass
class Experience:
    """What the critic saw at every step, and the decisions that the agents made."""

    inputs: np.ndarray  # the critic's
    returns: np.ndarray  # [step, seat from the one to act]: the estimated share of the win
    choices: Choices
    policy: np.ndarray  # [decision, move]: the chances with which the agent chose
    advantages: np.ndarray


def play_games(
    tables: Tables, weights: Weights, rng: np.random.Generator, frozen: Weights | None = None
) -> Experience:
    """Deal and play every table to its end, with moves drawn from the policy.

    The critic also judges the start of each rival's turn. That keeps most of the rivals' luck out
    of an agent's advantages.
    """
    games, steps, made = tables.games, [], []
    tables.deal(np.arange(len(games)))
    while len(waiting := np.flatnonzero(~games["over"])):
        players = tables.seats["player"][waiting, games["seat"][waiting]]
        for player in np.unique(players):
            decisions = tables.decisions(which := waiting[players == player])
            inputs = tables.critic_inputs(which, decisions.states)
            seats, turns, codes = tables.from_actor(which), games["turn"][which], NO_ACTION
            if player <= Player.FROZEN:
                policy = softmax(decisions.logits(frozen if player and frozen else weights))
                chosen = _draw(policy, rng)
                codes = decisions.codes[np.arange(len(which)), chosen]
            if player == Player.AGENT:
                made.append(
                    (decisions.states, decisions.alike != 0, decisions.moves, chosen, policy)
                )
            tables.play(which, np.full(len(which), codes), pause=True)
            steps.append((which, seats, inputs, games["turn"][which] != turns, player))
    inputs, returns, advantages = _look_back(steps, _shares(games), weights)
    *choices, policy = map(np.concatenate, zip(*made, strict=True))
    return Experience(inputs, returns, Choices(*choices), policy, advantages)


def _look_back(steps: list[tuple], ahead: np.ndarray, weights: Weights) -> list[np.ndarray]:
    """Each step's inputs and lambda-returns, and the agents' advantages, in the order of play."""
    next_values, rows = ahead.copy(), []
    for which, seats, inputs, ended_turn, player in reversed(steps):
        at, trace = (which[:, None], seats), np.where(ended_turn, TRACE, 1)[:, None]
        returns = ahead[at] = trace * ahead[at] + (1 - trace) * next_values[at]
        values = next_values[at] = softmax(score_seats(weights, inputs))
        gains = (returns - values)[: len(which) * (player == Player.AGENT), 0]
        rows.append((inputs, returns, gains))
    return [np.concatenate(part[::-1], dtype=np.float32) for part in zip(*rows, strict=True)]


def _draw(policy: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    running = policy.cumsum(axis=1)
    return (running < rng.random((len(policy), 1)) * running[:, -1:]).sum(axis=1)


def _shares(games: np.ndarray) -> np.ndarray:
    """`[table, seat]`: 1 for the winner. An unfinished game is shared."""
    seats, winners, players = np.arange(MAX_PLAYERS), games["winner"][:, None], games["players"]
    shared = (seats < players[:, None]) / players[:, None]
    return np.where(winners == NOBODY, shared, seats == winners).astype(np.float32)
