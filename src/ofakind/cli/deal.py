"""`ofakind deal`: draw a game's prompts and write a blank sheet."""

import argparse
import shlex
import sys

from ofakind.cli.options import player_names
from ofakind.errors import InputError
from ofakind.terminal import note, print_json

MAX_NUMBERED_PLAYERS = 100_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--players", default="4", help="how many, or their names with commas between (default: 4)"
    )
    parser.add_argument("--rounds", type=int, default=6, help="default: 6")
    parser.add_argument("--seed", type=int, help="the same seed draws the same prompts")
    parser.add_argument("--categories", metavar="FILE", help="your own Category deck")
    parser.add_argument("--adjectives", metavar="FILE", help="your own Adjective deck")
    parser.add_argument("--form", action="store_true", help="a row per player, not per answer")
    parser.add_argument("--force", action="store_true", help="replace the file if it exists")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--out", metavar="FILE", help="CSV, TSV or XLSX (default: print CSV)")
    output.add_argument("--json", action="store_true", help="print the rows as JSON lines")


def run(args: argparse.Namespace) -> None:
    from ofakind.sheets import load_deck
    from ofakind.sheets.dealing import blank_sheet
    from ofakind.tables.writing import check_destination, save_table, write_csv

    if args.out and check_destination(args.out).exists() and not args.force:
        raise InputError(f"{args.out}: exists already; name another file, or add --force")
    columns, rows = blank_sheet(
        player_names(args.players, MAX_NUMBERED_PLAYERS),
        rounds=args.rounds,
        seed=args.seed,
        categories=args.categories and load_deck(args.categories, "category"),
        adjectives=args.adjectives and load_deck(args.adjectives, "adjective"),
        form=args.form,
    )
    if args.out:
        save_table(args.out, columns, rows)
        note(f"Fill in the answers, then run: ofakind adjudicate {shlex.quote(args.out)} --review")
    elif args.json:
        for row in rows:
            print_json(dict(zip(columns, row, strict=True)))
    else:
        write_csv(sys.stdout, columns, rows)
