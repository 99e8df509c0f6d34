"""A third game, with its bots: take one to three stones, and whoever takes the last wins."""

import random

from ofakind import IllegalAction, InputError
from ofakind.bots.base import Bot
from ofakind.games.protocol import Game
from ofakind.games.registry import register


class Heap:
    def __init__(self, players, stones):
        self.players, self.stones, self.seat, self.winners = players, stones, 0, ()

    @property
    def over(self):
        return not self.stones

    @property
    def scores(self):
        return tuple(int(seat in self.winners) for seat in range(self.players))

    def view(self, seat=None):
        return self.stones

    def apply(self, action):
        if action not in range(1, min(3, self.stones) + 1):
            raise IllegalAction(f"cannot take {action!r} of {self.stones}")
        self.stones -= action
        self.winners = (self.seat,) if self.over else ()
        self.seat = (self.seat + 1) % self.players
        return (action,)


class Nim(Game):
    name, title, bots, rules_version, players = "nim", "Nim", __name__, 1, range(2, 4)
    encode, decode = staticmethod(list), staticmethod(tuple)

    def default_rules(self):
        return {"least": 20}

    def new(self, players, seed, rules, heard=()):
        if players not in self.players:
            raise InputError("Nim takes 2 or 3 players")
        return Heap(players, rules["least"] + random.Random(seed).randrange(8))


class Random(Bot):
    game, name = "nim", "random"

    def act(self, view):
        return self.rng.randint(1, min(3, view))


class Perfect(Bot):
    game, name = "nim", "perfect"

    def act(self, view):
        return view % 4 or 1


class Greedy(Bot):
    game, name = "nim", "greedy"

    def act(self, view):
        return 3


register(Nim())
