"""`ofakind compare`: play two bots until one is known to be better."""

import argparse

from ofakind.cli.running import add_run_options, given_settings, quiet_bots
from ofakind.terminal import note, print_json, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", help="a bot")
    parser.add_argument("b", metavar="B", help="another bot of the same game")
    parser.add_argument("--game", help="needed only if both games have bots of these names")
    parser.add_argument(
        "--alpha",
        type=float,
        default=0.05,
        help="the chance of calling one of two equal bots better (default: 0.05)",
    )
    parser.add_argument(
        "--beta",
        type=float,
        default=0.05,
        help="the chance of calling them equal despite a gap of --margin (default: 0.05)",
    )
    parser.add_argument(
        "--margin",
        type=float,
        default=0.05,
        help="the smallest gap in win rate that matters (default: 0.05, which is 5 points)",
    )
    parser.add_argument("--games", type=int, metavar="N", help="give up after N (default: 20000)")
    add_run_options(parser)


def run(args: argparse.Namespace) -> None:
    from ofakind.tournament.comparison import compare

    settings = given_settings(
        args,
        "games",
        "alpha",
        "beta",
        "margin",
        "out",
        "jobs",
        "scheduler",
        "max_tokens",
        "max_cost",
    )
    with quiet_bots():
        decision = compare(args.a, args.b, args.game, **settings)
    if args.json:
        print_json(decision.to_json())
    else:
        print(printable(decision))
    if faults := decision.results.standings.faults:
        note(f"warning: {faults:,} of the games were forfeited; `ofakind bots check` says why")
