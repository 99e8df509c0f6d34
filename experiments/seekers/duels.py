"""What the experiments on seekers share: one challenger at a table of rivals."""

import argparse
import math
from pathlib import Path

from experiments.common import arguments
from ofakind.tournament import Tournament


def duel_arguments(question: str | None) -> argparse.Namespace:
    """The usual options, with those of a tournament."""
    parser = arguments(question)
    parser.add_argument("--jobs", type=int, help="processes to play in (default: all cores)")
    parser.add_argument("--keep", type=Path, help="keep the games here, and resume from them")
    return parser.parse_args()


def duel(
    challenger: str, rival: str, players: int, games: int, args: argparse.Namespace
) -> dict[str, object]:
    """The challenger's win rate over rotated seats, with its 95% interval."""
    table = [challenger] + [rival] * (players - 1)
    name = challenger.rpartition(":")[2]  # a plug-in's class, without its file
    out = args.keep and args.keep / f"{name} v {rival} at {players}"
    tournament = Tournament(
        "three-by-three", table=table, games=4 * players if args.quick else games
    )
    standings = tournament.run(out, jobs=1 if args.quick else args.jobs).standings
    if standings.faults:
        raise RuntimeError(f"{standings.faults} games at {table} ended in a fault")
    row = standings.table.set_index("bot").loc[tournament.bots[0]]
    return {
        "players": players,
        "games": standings.games,
        "unfinished": standings.unfinished,
        **row[["win_rate", "low", "high"]],
    }


def margin(share: float, count: int) -> float:
    """Half the width of the 95% interval of a share of independent games."""
    return 1.96 * math.sqrt(share * (1 - share) / count)
