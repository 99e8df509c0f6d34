"""Many games at once, on the compiled kernel."""

import random
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from ofakind.checks import whole
from ofakind.errors import InputError
from ofakind.games.three_by_three.game import TURN_LIMIT, check_settings
from ofakind.games.three_by_three.tribes import LEVI

if TYPE_CHECKING:
    import pandas as pd

MAX_GAMES = 20_000_000
MAX_TURN_LIMIT = 1_000_000
_BOTS = ("memory", "random")
_CHUNK = 2_000  # games between chances to stop at Ctrl-C


def simulate(
    games: int,
    players: int = 4,
    seed: int = 0,
    *,
    bots: str | Sequence[str] = "memory",
    referee: bool = False,
    turn_limit: int = TURN_LIMIT,
    jobs: int | None = None,
) -> "pd.DataFrame":
    """Play `games` games on `jobs` threads (all cores by default), and return a row for each.

    `bots` is "memory" or "random", or one of those for each seat. The columns are `winner` (a
    seat; missing if unfinished), `levi` (whether Levi's set won), `turns`, `decisions`, `sets`
    (taken by anyone), `first_set` and `last_set` (tribes; 0 for none) and `matrix` (its slots at
    the end). A row depends on the seed, the settings and its number, and not on `jobs`.
    """
    import numpy as np
    import pandas as pd
    from joblib import cpu_count

    from ofakind.bots.seekers.compiled.batch import RESULT, play_games
    from ofakind.games.three_by_three.kernel import NOBODY, TABLE

    check_settings(players, referee, turn_limit)
    whole("games", games, 0, MAX_GAMES)
    whole("the seed", seed)
    whole("a batch's turn limit", turn_limit, 1, MAX_TURN_LIMIT)
    jobs = cpu_count() if jobs is None else whole("jobs", jobs, 1)
    random_seats = _random_seats(bots, players)
    blank = np.zeros(1, TABLE)
    blank["players"], blank["referee"], blank["turn_limit"] = players, referee, turn_limit
    blank["rng"] = random.Random(f"batch {seed}").getrandbits(64)
    results = np.zeros(games, RESULT)

    def play(first: int) -> None:
        play_games(blank, random_seats, first, results[first : first + _CHUNK])

    with ThreadPoolExecutor(min(jobs, cpu_count())) as threads:
        list(threads.map(play, range(0, games, _CHUNK)))
    table = pd.DataFrame(results).rename_axis("game")
    table["winner"] = pd.arrays.IntegerArray(results["winner"].copy(), results["winner"] == NOBODY)
    table.insert(1, "levi", results["last_set"] == LEVI)
    return table


def _random_seats(bots: str | Sequence[str], players: int) -> int:
    names = list(bots) if isinstance(bots, list | tuple) else [bots] * players
    if len(names) != players or any(name not in _BOTS for name in names):
        raise InputError(
            f"bots is 'memory' or 'random', or a list of {players} of those, not {bots!r}. "
            "A tournament plays the other seekers."
        )
    return sum((name == "random") << seat for seat, name in enumerate(names))
