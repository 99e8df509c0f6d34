"""Who plays which deal, from which seat, and with which seed."""

import hashlib
import math
import random
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, repeat
from typing import Any

LineUp = tuple[int, ...]  # a bot's index for each seat of a deal's first game


def derive_seed(*parts: object) -> int:
    """A 63-bit seed for one purpose. The hash is one-way, so no seed gives away another."""
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest()) >> 1


def rotations(line_up: Sequence[int]) -> list[LineUp]:
    """The seatings of one deal: in each game, everyone has moved one seat to the left."""
    return [(*line_up[-turn:], *line_up[:-turn]) for turn in range(len(line_up))]


@dataclass(frozen=True)
class Schedule:
    """An endless series of line-ups. A longer run begins with the line-ups of a shorter one."""

    field: LineUp  # a bot's index for each entry
    players: int
    seed: int
    fixed: bool = False  # the field is the table itself, in this order
    challenger: LineUp = ()  # a bot that sits at every table, if there is one

    def __iter__(self) -> Iterator[LineUp]:
        return repeat(self.field) if self.fixed else self._balanced()

    @property
    def variety(self) -> int:
        """How many different tables it can make."""
        return count_line_ups(len(self.field), self.players - len(self.challenger))

    def _balanced(self) -> Iterator[LineUp]:
        """Seats that all cannot have go to who has had fewest, then to who has met least."""
        rng = random.Random(derive_seed(self.seed, "schedule"))
        entries = range(len(self.field))
        copies, spare = divmod(self.players - len(self.challenger), len(entries))
        played = [0] * len(entries)
        met: Counter[tuple[int, int]] = Counter()
        while True:
            chosen: list[int] = []
            waiting = rng.sample(entries, len(entries)) if spare else []
            for _ in range(spare):
                entry = min(waiting, key=lambda e: (played[e], sum(met[e, c] for c in chosen)))
                waiting.remove(entry)
                chosen.append(entry)
                played[entry] += 1
            for a, b in combinations(chosen, 2):
                met[a, b] = met[b, a] = met[a, b] + 1
            seats = [*self.field * copies, *(self.field[e] for e in chosen), *self.challenger]
            rng.shuffle(seats)  # rotation alone would keep the same neighbours for ever
            yield tuple(seats)


def count_line_ups(entries: int, players: int) -> int:
    """How many different tables a balanced schedule can make from this many entries."""
    return math.comb(entries, players % entries)


def stages(settings: Mapping[str, Any]) -> Iterator[tuple[int, Schedule]]:
    """A run's schedules, each with its first deal. A bot that joins late first runs a gauntlet."""
    names, gauntlets = list(dict.fromkeys(settings["field"])), settings.get("gauntlets", ())
    field, players = tuple(map(names.index, settings["field"])), settings["players"]
    founders = len(field) - len(gauntlets)
    yield 0, Schedule(field[:founders], players, settings["seed"], settings["fixed_table"])
    for size, gauntlet in enumerate(gauntlets, founders):
        seed = derive_seed(settings["seed"], "gauntlet", size)
        yield gauntlet["after"], Schedule(field[:size], players, seed, challenger=(field[size],))
        if gauntlet["deals"] is not None:
            yield gauntlet["after"] + gauntlet["deals"], Schedule(field[: size + 1], players, seed)


def line_ups(settings: Mapping[str, Any]) -> Iterator[LineUp]:
    """A run's line-ups. Each stage lasts until a later one begins."""
    starts, schedules = zip(*stages(settings), strict=True)
    for at, schedule in enumerate(schedules):
        end = min(starts[at + 1 :], default=sys.maxsize)
        yield from islice(schedule, max(end - starts[at], 0))
