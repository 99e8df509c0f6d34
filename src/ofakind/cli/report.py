"""`ofakind report`: write a run's report, or a saved game's replay, as one HTML file."""

import argparse

from ofakind.terminal import print_json, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="DIR", help="a tournament's folder, or a saved game")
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

    path = write_report(args.source, args.out, games=args.game)
    if args.json:
        print_json({"report": str(path), "bytes": path.stat().st_size})
    else:
        print(printable(path))
