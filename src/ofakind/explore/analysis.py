"""Reviewing a game of Three-by-Three, decision by decision, as a chess engine does."""

import math
import os
from collections.abc import Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING

from ofakind.bots.seekers.lookahead import Lookahead, follow
from ofakind.checks import whole
from ofakind.errors import InputError
from ofakind.explore.replay import load_game, move_name
from ofakind.files import FileName
from ofakind.games.three_by_three import ACTIONS
from ofakind.games.three_by_three.definition import THREE_BY_THREE
from ofakind.play.record import Record
from ofakind.tournament.results import Results
from ofakind.tournament.schedule import derive_seed

if TYPE_CHECKING:
    import pandas as pd

DEALS = 200
MAX_DEALS = 5000
MISTAKE = 0.03  # the least loss that is called one, if it is also twice its standard error


@dataclass(frozen=True)
class Review:
    """One decision, judged by what its seat could know."""

    move: int  # its place among the record's actions
    turn: int  # from 1, as a replay counts them
    seat: int
    bot: str
    action: str
    win_probability: float  # after the best move
    best: str
    loss: float  # of that chance, by playing `action`
    error: float  # the standard error of the loss, from sampling the deals
    mistake: bool
    action_code: int
    best_code: int
    note: str


def analyse(
    source: Results | Record | FileName,
    game: int | None = None,
    *,
    deals: int = DEALS,
    seed: int = 0,
) -> "pd.DataFrame":
    """A row for each decision: the mover's chance of winning, the best move, and what it lost.

    `source` is a record or a saved game's file, or else a run or its folder, with a `game` number.
    """
    import pandas as pd

    rows = map(vars, reviews(record_of(source, game), deals, seed))
    return pd.DataFrame(rows, columns=[column.name for column in fields(Review)])


def record_of(source: Results | Record | FileName, game: int | None) -> Record:
    """The one game that a source and a number stand for."""
    if isinstance(source, str | os.PathLike):
        given = Path(source).expanduser()
        source = load_game(given) if given.is_file() else Results(given)
    if isinstance(source, Results):
        if game is None:
            raise InputError(f"say which of the run's {len(source):,} games, as in --game 0")
        return source.record(game)
    if not isinstance(source, Record):
        raise InputError(f"give a record, a run or the name of either, not {source!r}")
    if game is not None:
        raise InputError("this is one game, so it takes no number")
    return source


def reviews(record: Record, deals: int = DEALS, seed: int = 0) -> Iterator[Review]:
    """Each decision of a game, in order."""
    if record.game != THREE_BY_THREE.name:
        raise InputError(f"only {THREE_BY_THREE.name} can be analysed, and this is {record.game}")
    deals, seed = whole("deals", deals, 2, MAX_DEALS), whole("seed", seed)
    lookahead = Lookahead(deals, record.replay().referee)  # which refuses an illegal action
    for move, (game, beliefs, action) in enumerate(follow(record)):
        wins = lookahead.wins(game.view(), beliefs, action, derive_seed(seed, "analysis", move))
        best = max(wins, key=lambda code: wins[code].mean())  # the played move, on a tie
        lost = wins[best] - wins[action.code]
        loss, error = float(lost.mean()), float(lost.std(ddof=1)) / math.sqrt(deals)
        yield Review(
            move,
            game.turn + 1,
            game.seat,
            record.bots[game.seat],
            action=move_name(action),
            win_probability=round(float(wins[best].mean()), 4),
            best=move_name(ACTIONS[best]),
            loss=round(loss, 4),
            error=round(error, 4),
            mistake=loss >= max(MISTAKE, 2 * error),
            action_code=action.code,
            best_code=best,
            note=record.notes.get(move, ""),
        )
