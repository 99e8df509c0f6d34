"""Three-by-Three as a `Game`."""

from collections.abc import Sequence

from ofakind.games.protocol import Game, Heard, Json, Rules

from .actions import Action, decode_actions, encode_actions
from .game import PLAYERS, RULES_VERSION, TURN_LIMIT, ThreeByThree


class _Definition(Game[ThreeByThree, Action]):
    name, title, bots = "three-by-three", "Three-by-Three", "ofakind.bots.seekers"
    rules_version, players = RULES_VERSION, PLAYERS
    encode, decode = staticmethod(encode_actions), staticmethod(decode_actions)

    def default_rules(self) -> dict[str, Json]:
        return {"referee": False, "turn_limit": TURN_LIMIT}

    def new(
        self, players: int, seed: int, rules: Rules, heard: Sequence[Heard] = ()
    ) -> ThreeByThree:
        return ThreeByThree(players, seed, **rules)


THREE_BY_THREE = _Definition()
