"""What the commands that run bots share: their options, and a standard output that stays clean."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

from ofakind.cli.options import add_matcher_options, matcher_settings

_RULES = (
    "referee",
    "turn_limit",
    "stylish",
    "choosy",
    "rounds",
    "categories",
    "adjectives",
    "prompts",
)


def add_run_options(parser: argparse.ArgumentParser) -> None:
    """The options of any series of games. One that is not given is None."""
    parser.add_argument("--players", type=int, metavar="N", help="seats at each table")
    parser.add_argument("--seed", type=int, metavar="S", help="decides every deal (default: 0)")
    parser.add_argument("--out", metavar="DIR", help="keep the games here, or resume those here")
    parser.add_argument("--jobs", type=int, metavar="J", help="processes (default: one a core)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    add_time_limit(parser)
    caps = parser.add_argument_group("stop when the run's calls to language models have used")
    caps.add_argument("--max-tokens", type=int, metavar="N", help="this many tokens")
    caps.add_argument("--max-cost", type=float, metavar="X", help="this much, at the bots' prices")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_rule_options(parser)


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    """The options of both games' rules, and of the matcher."""
    flag: dict[str, Any] = {"action": "store_true", "default": None}
    seeking = parser.add_argument_group("rules of three-by-three")
    seeking.add_argument("--referee", **flag, help="add cards whenever no set can be reached")
    seeking.add_argument("--turn-limit", type=int, metavar="N", help="default: 1000")
    writing = parser.add_argument_group("rules of three-of-a-kind")
    writing.add_argument("--stylish", **flag, help="a style point for any two unmatched answers")
    writing.add_argument("--choosy", **flag, help="choose from three cards")
    writing.add_argument("--rounds", type=int, metavar="N", help="default: 6")
    writing.add_argument("--categories", metavar="FILE", help="your own Category deck")
    writing.add_argument("--adjectives", metavar="FILE", help="your own Adjective deck")
    writing.add_argument("--prompts", metavar="FILE", help="play these prompts, in their order")
    add_matcher_options(parser)


def add_time_limit(parser: argparse.ArgumentParser) -> None:
    """The option that says when a bot has hung."""
    parser.add_argument(
        "--time-limit",
        type=float,
        metavar="SECONDS",
        help="for each call to a bot (default: 10, or 120 in three-of-a-kind)",
    )


def given_rules(args: argparse.Namespace) -> dict[str, Any]:
    """The engine's keywords that the user typed."""
    return {key: vars(args)[key] for key in _RULES if vars(args)[key] is not None}


def given_settings(args: argparse.Namespace, *also: str) -> dict[str, Any]:
    """The keywords of `Tournament` that the user typed, so that a file's others stand."""
    matcher = matcher_settings(args)
    settings = {key: getattr(args, key) for key in ("players", "seed", "time_limit", *also)}
    settings["rulings"] = matcher.pop("rulings", None)
    settings["rules"] = given_rules(args)
    settings["matcher"] = matcher
    return {key: value for key, value in settings.items() if value not in (None, {})}


@contextmanager
def quiet_bots() -> Iterator[None]:
    """Send to standard error whatever a bot's module prints as it is imported."""
    sys.stdout.flush()
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(kept, 1)
        os.close(kept)
