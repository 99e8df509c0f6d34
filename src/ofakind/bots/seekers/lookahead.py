"""A move's chance of winning: `expert` finishes the turn, and its critic judges the result."""

from collections.abc import Iterator

import numpy as np

from ofakind.bots.seekers.network import Decisions, score_seats, softmax
from ofakind.bots.seekers.tables import Tables
from ofakind.bots.seekers.tells import Tells
from ofakind.bots.seekers.weights import load_weights
from ofakind.games.three_by_three import Action, ThreeByThree, View
from ofakind.play.record import Record

CANDIDATES = 3  # of `expert`'s favourite moves
_PLAUSIBLE = 0.02  # the least chance that its policy gives to a candidate


def follow(record: Record) -> Iterator[tuple[ThreeByThree, Tells, Action]]:
    """The game and what its table knows, before each action. Both move on with the loop."""
    game = record.new_game()
    beliefs = Tells(game.players)
    for action in record.actions:
        yield game, beliefs, action
        for event in game.apply(action):
            beliefs.observe(event)


class Lookahead:
    """Tries moves on `deals` deals from the mover's beliefs, the same ones for each move."""

    def __init__(self, deals: int, referee: bool) -> None:
        self.deals, self.referee, self._weights = deals, referee, load_weights()
        self._tables = Tables.empty((CANDIDATES + 1) * deals, np.random.default_rng(0))

    def wins(self, view: View, beliefs: Tells, played: Action, seed: int) -> dict[int, np.ndarray]:
        """By code: the chance of winning on each deal, after the played move and the best ones."""
        dealt, knowledge = beliefs.position(view, self.deals, seed)
        dealt["referee"] = self.referee
        codes = self._candidates(Decisions.at(dealt, knowledge, np.arange(1)), played.code)
        tables, games = self._tables, self._tables.games
        which = everyone = np.arange(count := len(codes) * self.deals)
        games[:count] = np.tile(dealt, len(codes))
        tables.knowledge.view(np.uint8).reshape(len(games), -1)[:count] = knowledge.view(np.uint8)
        tables.play(which, np.repeat(codes, self.deals))
        while len(which := which[games["turn"][which] == dealt["turn"][0]]):
            tables.play(which, tables.decisions(which).best(self._weights))
        wins = (games["winner"][:count] == view.seat).astype(float)
        if len(which := everyone[~games["over"][:count]]):
            inputs = tables.critic_inputs(which, tables.decisions(which).states)
            shares = softmax(score_seats(self._weights, inputs))
            wins[which] = shares[tables.from_actor(which) == view.seat]
        return dict(zip(codes, wins.reshape(len(codes), -1), strict=True))

    def _candidates(self, decision: Decisions, played: int) -> list[int]:
        policy = softmax(decision.logits(self._weights))[0]
        favourites = np.argsort(-policy, kind="stable")[:CANDIDATES]
        return [played] + [
            int(decision.codes[0, move])
            for move in favourites
            if policy[move] >= _PLAUSIBLE and not decision.alike[0, move] >> played & 1
        ]
