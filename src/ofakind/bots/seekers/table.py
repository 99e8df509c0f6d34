"""Playing one game between seekers, with none of a tournament's machinery."""

import random
from collections.abc import Sequence

from ofakind.bots.seekers.base import Seeker
from ofakind.errors import InputError
from ofakind.games.three_by_three import ThreeByThree


def play(game: ThreeByThree, seekers: Sequence[Seeker], seed: int = 0) -> ThreeByThree:
    """Seat the seekers at a new game, in order, and return it played to its end."""
    check_seekers(seekers)
    if len(seekers) != game.players:
        raise InputError(f"the table has {game.players} seats, not {len(seekers)}")
    if game.turn or game.shown:
        raise InputError("seekers must watch a game from its start, and this one has begun")
    seeds = random.Random(f"seats {seed}")
    for seat, seeker in enumerate(seekers):
        seeker.start(seat, game.players, seeds.getrandbits(64))
    while not game.over:
        for event in game.apply(seekers[game.seat].act(game.view())):
            for seeker in seekers:
                seeker.observe(event)
    return game


def check_seekers(seekers: Sequence[object]) -> None:
    """Refuse what is not a separate seeker for each seat."""
    for seeker in seekers:
        if not isinstance(seeker, Seeker):
            raise InputError(f"a seat takes a seeker, such as MemorySeeker(), not {seeker!r}")
    if len(set(map(id, seekers))) < len(seekers):
        raise InputError("one seeker cannot take two seats; make one for each")
