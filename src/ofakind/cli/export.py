"""`ofakind export`: the games of `ofakind serve` as saved games, sheets and tables."""

import argparse
from pathlib import Path

from ofakind.errors import InputError
from ofakind.terminal import print_json, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="DIR", help="the folder of `ofakind serve`")
    parser.add_argument("--out", required=True, metavar="DIR", help="a new or empty folder")
    parser.add_argument("--anonymous", action="store_true", help="leave out names and dates")
    parser.add_argument("--json", action="store_true", help="print the files' paths as JSON")


def run(args: argparse.Namespace) -> None:
    from ofakind.web import load_games
    from ofakind.web.storage.export import export

    games, out = load_games(args.source, anonymous=args.anonymous), Path(args.out).expanduser()
    if out.exists() and any(out.iterdir()):  # an earlier export there may have names in it
        raise InputError(f"{out}: the folder is not empty; name another")
    files = list(map(str, export(games, out)))
    if args.json:
        print_json({"files": files})
    else:
        print("\n".join(map(printable, files)))
