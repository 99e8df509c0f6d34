"""Sorting entries into rounds and prompts, in one file or across several."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ofakind.games.three_of_a_kind.game import SPACES
from ofakind.sheets.layouts.entries import Entry
from ofakind.sheets.sheet import RoundName
from ofakind.tables.names import label_key
from ofakind.text import fold

MAX_PROMPTS_IN_ROUND = 100  # the repeated-answer rule weighs every two of a player's answers
Block = list[Entry]  # the entries of one prompt
Round = tuple[RoundName, list[Block]]


@lru_cache(2**10)
def _round_name(text: str) -> RoundName:
    number = re.fullmatch(r"(?:round|rd|r)?#?(\d{1,9}(?:\.\d+)?(?:e[+-]?\d\d?)?)", label_key(text))
    return int(float(number[1])) if number and float(number[1]).is_integer() else fold(text)


def rounds_of(entries: Iterable[Entry]) -> list[Round]:
    """Each round's prompts. Without round numbers, a category's adjectives go three at a time."""
    found: dict[tuple[RoundName, str], dict[tuple[str, str], Block]] = {}
    for entry in entries:
        name = _round_name(entry.round)
        key = (name, entry.category if entry.adjective or name == "" else "")
        found.setdefault(key, {}).setdefault((entry.category, entry.adjective), []).append(entry)
    rounds: list[Round] = []
    for (name, _), prompts in found.items():
        blocks = list(prompts.values())
        if name != "":
            rounds.append((name, blocks))
            continue
        for start in range(0, len(blocks), SPACES):
            rounds.append((len(rounds) + 1, blocks[start : start + SPACES]))
    return rounds


def joined(files: Sequence[tuple[list[Round], bool]]) -> list[Round]:
    """One game's rounds, from each file's and whether that file names its rounds.

    A round with the prompts of one in an earlier file is that round, with more players or more of
    its prompts. Any other comes after those so far.
    """
    game: list[Round] = []
    for rounds, named in files:
        earlier, taken = list(game), {name for name, _ in game}
        for name, blocks in rounds:
            fitting = (r for r in earlier if _is_same_round(r[1], blocks))
            same = next((r for r in fitting if not named or r[0] == name), None)
            if same is None:
                numbers = (other for other, _ in game if isinstance(other, int))
                free = name not in taken and (named or not taken)
                game.append((name if free else max(numbers, default=len(game)) + 1, blocks))
            else:
                earlier = [other for other in earlier if other is not same]
                _extend(same[1], blocks)
    return game


def _cards(block: Block) -> tuple[str, str]:
    return block[0].category, block[0].adjective


def _is_same_round(known: list[Block], new: list[Block]) -> bool:
    cards = {*map(_cards, known), *map(_cards, new)}
    one_category = len({category for category, _ in cards}) == 1
    overlap = len(cards) < len(known) + len(new)
    return len(cards) <= max(SPACES, len(known), len(new)) and (overlap or one_category)


def _extend(known: list[Block], new: list[Block]) -> None:
    by_cards = {_cards(block): block for block in known}
    for block in new:
        if _cards(block) in by_cards:
            by_cards[_cards(block)] += block
        else:
            known.append(block)


def check_rounds(rounds: Sequence[Round]) -> None:
    """A slip in a round's number or a card's name would cost its players their matches."""
    seen = set()
    for name, blocks in rounds:
        first = blocks[0][0]
        if name in seen:
            first.table.warn(
                f"round {name} has a second category, {first.category!r}, which is scored apart; "
                "check the row's round and category",
                first.row,
            )
        seen.add(name)
        if len(blocks) > MAX_PROMPTS_IN_ROUND:
            extra = blocks[MAX_PROMPTS_IN_ROUND][0]
            raise extra.table.error(
                f"round {name} is past the limit of {MAX_PROMPTS_IN_ROUND} prompts; "
                "give each three their own round",
                extra.row,
            )
        if len(blocks) > SPACES:
            odd = min(reversed(blocks), key=len)[0]
            cause = f"round {name} has {len(blocks)} prompts, not three; check this one"
            odd.table.warn(cause, odd.row)
