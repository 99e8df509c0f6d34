"""The bots of a tournament: found, told apart, and made up to a full table."""

import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ofakind.bots.registry import BotLike, Entry, find_bot, parameters_of, split_names
from ofakind.errors import InputError
from ofakind.tournament.storage.fingerprints import plain

MAX_BOTS = 50

Bots = Iterable[BotLike] | Mapping[str, BotLike]


def entries_of(bots: Bots | None, game: str) -> list[Entry]:
    """An entry for each bot, under the name that a dict gives it or under its own."""
    if not isinstance(bots, Iterable):
        raise InputError(f"the bots must be a list, not {bots!r}")
    names: list[Any] = split_names(bots) if isinstance(bots, str) else list(bots)
    if not 1 <= len(names) <= MAX_BOTS:
        raise InputError(f"a tournament takes 1 to {MAX_BOTS} bots, not {len(names)}")
    if not isinstance(bots, Mapping):
        return [find_bot(name, game) for name in names]
    if not all(isinstance(name, str) and name.strip() for name in names):
        raise InputError(f"each bot's name must be text, not {names!r}")
    return [replace(find_bot(bot, game), name=name) for name, bot in bots.items()]


def filled(field: list[Entry], players: int, filler: str, game: str) -> list[Entry]:
    """The field with the game's filler bot in each spare seat."""
    extra = find_bot(filler, game)
    bots = [_identity(entry) for entry in field]
    for bot, copies in Counter(bots).items():
        if copies > 1 and (entry := field[bots.index(bot)]).cls is not extra.cls:
            warnings.warn(
                f"{entry.name} is repeated at the table. Copies of one bot match each other "
                "whatever they write, so its figures say little about its skill.",
                stacklevel=3,
            )
    return field + [extra] * (players - len(field))


def _identity(entry: Entry) -> tuple[type, str]:
    """What two entries share if they are one bot, under whatever names."""
    return entry.cls, repr(plain({**parameters_of(entry.cls), **entry.parameters}))


def distinct(field: Sequence[Entry]) -> tuple[Entry, ...]:
    """One entry for each name."""
    entries: dict[str, Entry] = {}
    for entry in field:
        first = entries.setdefault(entry.name, entry)
        if first is not entry and _identity(first) != _identity(entry):
            raise InputError(
                f"two different bots are named {entry.name!r}. "
                'Name them in a dict, as in {"old": bot, "new": other_bot}.'
            )
    return tuple(entries.values())
