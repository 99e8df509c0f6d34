"""Who plays which deal, from which seat, and with which seed."""

import hashlib
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, repeat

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

    def __iter__(self) -> Iterator[LineUp]:
        return repeat(self.field) if self.fixed else self._balanced()

    def _balanced(self) -> Iterator[LineUp]:
        """Seats that all cannot have go to who has had fewest, then to who has met least."""
        rng = random.Random(derive_seed(self.seed, "schedule"))
        entries = range(len(self.field))
        copies, spare = divmod(self.players, len(entries))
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
            seats = [*entries] * copies + chosen
            rng.shuffle(seats)  # rotation alone would keep the same neighbours for ever
            yield tuple(self.field[entry] for entry in seats)
