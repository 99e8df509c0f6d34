"""`ofakind report`: write a run's report, or a saved game's replay, as one HTML file."""

import argparse
from pathlib import Path
from typing import Any

from ofakind.terminal import print_json, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar="DIR", help="the folder of a tournament or of `serve`, or a saved game"
    )
    parser.add_argument("--out", metavar="FILE", help="default: DIR/report.html")
    parser.add_argument(
        "--game",
        type=int,
        action="append",
        default=[],
        metavar="N",
        help="replay this game too; may be repeated",
    )
    parser.add_argument(
        "--analysed",
        type=int,
        default=4,
        metavar="N",
        help="analyse the first N replays of three-by-three, beside those of --game (default: 4)",
    )
    parser.add_argument("--json", action="store_true", help="print the file's path as JSON")


def run(args: argparse.Namespace) -> None:
    from ofakind.explore.report.page import write_report

    source, out = args.source, args.out
    if (served := served_games(source)) is not None:
        source, out = served.records(), out or Path(source, "report.html")
    path = write_report(source, out, games=args.game, analysed=args.analysed)
    if args.json:
        print_json({"report": str(path), "bytes": path.stat().st_size})
    else:
        print(printable(path))


def served_games(folder: str) -> Any:
    """The games in a folder of `ofakind serve`, or None if it is no such folder."""
    if not Path(folder, "games").expanduser().is_dir() or Path(folder, "run.json").exists():
        return None
    from ofakind.web import load_games

    return load_games(folder)
