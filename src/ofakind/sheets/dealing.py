"""Drawing a game's prompts onto a blank sheet."""

import random
from collections.abc import Iterable, Sequence

from ofakind.errors import InputError
from ofakind.games.three_of_a_kind.decks import Deck, default_adjectives, default_categories
from ofakind.games.three_of_a_kind.game import ROUNDS, SPACES
from ofakind.sheets.sheet import COLUMNS
from ofakind.tables.grid import MAX_COLUMNS, MAX_ROWS
from ofakind.tables.names import check_distinct

Blank = tuple[list[str], list[list[object]]]  # the columns and the rows


def blank_sheet(
    players: Sequence[str],
    *,
    rounds: int = ROUNDS,
    seed: int | None = None,
    categories: Iterable[str] | None = None,
    adjectives: Iterable[str] | None = None,
    form: bool = False,
) -> Blank:
    """A row for each answer to come, or with `form` a row for each player."""
    _check(players, rounds, form)
    rng = random.Random(seed)
    category_deck = Deck("Category", categories or default_categories(), 1, rng)
    adjective_deck = Deck("Adjective", adjectives or default_adjectives(), SPACES, rng)
    prompts = []
    for dealer in range(rounds):
        (category,), drawn = category_deck.draw(1), adjective_deck.draw(SPACES)
        category_deck.discard([category])
        adjective_deck.discard(drawn)
        for step, adjective in enumerate(drawn, 1):
            prompts.append(
                (dealer + 1, category, adjective, players[(dealer + step) % len(players)])
            )
    if form:
        headings = [f"{category}: {adjective}" for _, category, adjective, _ in prompts]
        if len(set(headings)) < len(headings):  # a small deck has come round again
            headings = [
                f"Round {at[0]}: {text}" for at, text in zip(prompts, headings, strict=True)
            ]
        return ["player", *headings], [[player, *[""] * len(prompts)] for player in players]
    return list(COLUMNS), [
        [*at, player, "", chooser, ""] for *at, chooser in prompts for player in players
    ]


def _check(players: Sequence[str], rounds: int, form: bool) -> None:
    if len(players) < 2:
        raise InputError("a game needs at least 2 players")
    if rounds < 1:
        raise InputError("a game needs at least one round")
    if rounds * SPACES * len(players) > MAX_ROWS or (form and rounds * SPACES >= MAX_COLUMNS):
        raise InputError(f"a sheet holds up to {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns")
    check_distinct(players)
