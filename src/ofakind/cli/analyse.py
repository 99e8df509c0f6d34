"""`ofakind analyse`: review a game of Three-by-Three, decision by decision."""

import argparse

from ofakind.cli.report import served_games
from ofakind.errors import InputError
from ofakind.terminal import print_json, print_table, printable

_COLUMNS = ("turn", "seat", "player", "move", "chance to win", "better", "loss", "note")
_WORST = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar="DIR", help="the folder of a tournament or of `serve`, or a saved game"
    )
    parser.add_argument("--game", type=int, metavar="N", help="which of a folder's games")
    parser.add_argument(
        "--deals", type=int, default=200, metavar="N", help="tried for each move (default: 200)"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="decides those deals")
    parser.add_argument("--json", action="store_true", help="print a line for each decision")


def run(args: argparse.Namespace) -> None:
    from ofakind.explore.analysis import record_of, reviews
    from ofakind.explore.replay import ending

    if (served := served_games(args.source)) is None:
        record = record_of(args.source, args.game)
    elif args.game is None:
        raise InputError("say which of the folder's games, as in --game 1")
    else:
        record = served.record(args.game)
    if args.json:
        for review in reviews(record, args.deals, args.seed):
            print_json(vars(review))
        return
    found = list(reviews(record, args.deals, args.seed))
    shown = len(_COLUMNS) - (not record.notes)
    rows = []
    for r in found:
        verdict = (r.best, f"{100 * r.loss:.0f}") if r.mistake else ("", "")
        rows.append((r.turn, r.seat, r.bot, r.action, f"{r.win_probability:.0%}", *verdict, r.note))
    print_table(_COLUMNS[:shown], (row[:shown] for row in rows))
    names = [f"{bot} (seat {seat})" for seat, bot in enumerate(record.bots)]
    print(f"\n{printable(ending(record, names))}")
    mistakes = sorted((r for r in found if r.mistake), key=lambda review: -review.loss)
    print("The worst mistakes:" if mistakes else "No move was a clear mistake.")
    for r in mistakes[:_WORST]:
        lost = f"{r.action} lost {100 * r.loss:.0f} points. Better: {r.best}."
        print(printable(f"  Turn {r.turn}, {names[r.seat]}: {lost}"))
