"""`ofakind report`: write a run's report, or a saved game's replay, as one HTML file."""

import argparse
from pathlib import Path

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
    parser.add_argument("--json", action="store_true", help="print the file's path as JSON")


def run(args: argparse.Namespace) -> None:
    from ofakind.explore.report.page import write_report

    source, out = args.source, args.out
    if Path(source, "games").expanduser().is_dir() and not Path(source, "run.json").exists():
        from ofakind.web import load_games

        source, out = load_games(source).records(), out or Path(source, "report.html")
    path = write_report(source, out, games=args.game)
    if args.json:
        print_json({"report": str(path), "bytes": path.stat().st_size})
    else:
        print(printable(path))
