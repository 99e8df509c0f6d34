"""A game's rules as a user gives them: checked, and with every default filled in."""

from itertools import groupby
from os import PathLike

from ofakind.errors import InputError, suggestion
from ofakind.files import FileName
from ofakind.games.protocol import Game, Json, Rules
from ofakind.games.three_of_a_kind.game import SPACES
from ofakind.text import fold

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

            return list(load_deck(value, _CARDS[key])) if key in _CARDS else _read_rounds(value)
        if not isinstance(value, list | tuple):
            raise InputError(f"{key} must be a file or a list of cards, not {value!r}")
        return list(value)
    if type(value) is not type(default):
        wanted = "true or false" if isinstance(default, bool) else "a whole number"
        raise InputError(f"{key} must be {wanted}, not {value!r}")
    return value


def _read_rounds(file: FileName) -> list[list[str]]:
    """A file's prompts as rounds: each a category and its three adjectives."""
    from ofakind.sheets import read_prompts

    rounds: list[list[str]] = []
    for _, rows in groupby(read_prompts(file), lambda prompt: fold(prompt[0])):
        categories, adjectives = zip(*rows, strict=True)
        if len(adjectives) % SPACES or not all(adjectives):
            raise InputError(
                f"{file}: a round takes three prompts of one category, each with an adjective, "
                f"but {categories[0]!r} has {sum(map(bool, adjectives))} in a row"
            )
        starts = range(0, len(adjectives), SPACES)
        rounds += ([categories[0], *adjectives[at : at + SPACES]] for at in starts)
    if not rounds:
        raise InputError(f"{file}: there are no prompts in it")
    return rounds
