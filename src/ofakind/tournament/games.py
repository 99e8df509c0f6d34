"""What a tournament needs to know about each game, so that one runner serves both."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any

from ofakind.errors import InputError, suggestion
from ofakind.games import three_by_three, three_of_a_kind
from ofakind.games.three_of_a_kind import Choose, RankStyle, Write
from ofakind.games.three_of_a_kind.game import ROUNDS
from ofakind.games.three_of_a_kind.scoring import CHALLENGE_PLAYERS

Rules = Mapping[str, Any]
_CARDS = {"categories": "category", "adjectives": "adjective"}


@dataclass(frozen=True)
class Game:
    """One of the games, with the defaults of its tournaments."""

    name: str
    rules_version: int
    default_rules: Callable[[], dict[str, Any]]
    new: Callable[[int, int, Rules, Any], Any]  # from players, seed, rules and referee
    encode: Callable[[Sequence[Any]], Any]  # actions, as JSON
    decode: Callable[[Any], tuple[Any, ...]]
    games: int
    time_limit: float  # seconds for one decision
    matched: bool = False  # whether it needs a matcher
    filler: str | None = None  # who takes spare seats, where copies of one bot must not

    def cooperative(self, players: int) -> bool:
        """Whether this table plays the 2-player challenge."""
        return self.matched and players == CHALLENGE_PLAYERS

    def complete_rules(self, players: int, given: Rules) -> dict[str, Any]:
        """The given rules with every default filled in and decks read, if the game allows them."""
        rules = self.default_rules()
        for key, value in given.items():
            if key not in rules:
                raise InputError(f"{self.name} has no rule {key!r}. {suggestion(key, rules)}")
            rules[key] = _rule(key, value, rules[key])
        self.new(players, 0, rules, None)
        return rules


def find_game(name: str) -> Game:
    """The game of this name."""
    if name not in _GAMES:
        raise InputError(f"there is no game {name!r}. {suggestion(str(name), _GAMES)}")
    return _GAMES[name]


def _rule(key: str, value: Any, default: object) -> object:
    if isinstance(default, list):
        if isinstance(value, str | PathLike):
            from ofakind.sheets.decks import load_deck

            return list(load_deck(value, _CARDS[key]))
        if not isinstance(value, list | tuple):
            raise InputError(f"{key} must be a file or a list of cards, not {value!r}")
        return list(value)
    if type(value) is not type(default):
        wanted = "true or false" if isinstance(default, bool) else "a whole number"
        raise InputError(f"{key} must be {wanted}, not {value!r}")
    return value


def _encode_choice(action: three_of_a_kind.Action) -> dict[str, object]:
    if isinstance(action, Choose):
        return {"choose": action.card}
    if isinstance(action, Write):
        return {"write": list(action.answers)}
    return {"rank": list(action.seats), "reason": str(action.reason)}


def _decode_choice(stored: dict[str, Any]) -> three_of_a_kind.Action:
    if "choose" in stored:
        return Choose(stored["choose"])
    if "write" in stored:
        return Write(tuple(stored["write"]))
    return RankStyle(tuple(stored["rank"]), stored["reason"])


THREE_BY_THREE = Game(
    "three-by-three",
    three_by_three.RULES_VERSION,
    lambda: {"referee": False, "turn_limit": three_by_three.TURN_LIMIT},
    lambda players, seed, rules, _: three_by_three.ThreeByThree(players, seed, **rules),
    three_by_three.encode_actions,
    three_by_three.decode_actions,
    games=1000,
    time_limit=10.0,
)
THREE_OF_A_KIND = Game(
    "three-of-a-kind",
    three_of_a_kind.RULES_VERSION,
    lambda: {
        "stylish": False,
        "choosy": False,
        "rounds": ROUNDS,
        "categories": list(three_of_a_kind.default_categories()),
        "adjectives": list(three_of_a_kind.default_adjectives()),
    },
    lambda players, seed, rules, referee: three_of_a_kind.ThreeOfAKind(
        players, referee, seed=seed, **rules
    ),
    lambda actions: [_encode_choice(action) for action in actions],
    lambda stored: tuple(map(_decode_choice, stored)),
    games=100,
    time_limit=120.0,
    matched=True,
    filler="crowd",
)
_GAMES = {game.name: game for game in (THREE_BY_THREE, THREE_OF_A_KIND)}
