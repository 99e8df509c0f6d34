"""A game's rules as a user gives them: checked, and with every default filled in."""

from os import PathLike

from ofakind.errors import InputError, suggestion
from ofakind.games.protocol import Game, Json, Rules

_CARDS = {"categories": "category", "adjectives": "adjective"}


def complete_rules(game: Game, players: int, given: Rules) -> dict[str, Json]:
    """The rules with their decks read, if the game allows them at a table of this size."""
    rules = game.default_rules()
    for key, value in given.items():
        if key not in rules:
            raise InputError(f"{game.name} has no rule {key!r}. {suggestion(key, rules)}")
        rules[key] = _rule(key, value, rules[key])
    if listed := len(rules.get("prompts", ())):
        rules["rounds"] = min(given.get("rounds", listed), listed)
    game.new(players, 0, rules)
    return {key: value for key, value in rules.items() if value != []}  # as older runs have them


def _rule(key: str, value: object, default: object) -> object:
    if isinstance(default, list):
        if isinstance(value, str | PathLike):
            from ofakind.tables.decks import load_deck
            from ofakind.tables.prompts import read_rounds

            return list(load_deck(value, _CARDS[key])) if key in _CARDS else read_rounds(value)
        if not isinstance(value, list | tuple):
            raise InputError(f"{key} must be a file or a list of cards, not {value!r}")
        return list(value)
    if type(value) is not type(default):
        wanted = "true or false" if isinstance(default, bool) else "a whole number"
        raise InputError(f"{key} must be {wanted}, not {value!r}")
    return value
