"""The `ofakind` command: finds the subcommand and turns a user's mistake into one message."""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from ofakind import __version__
from ofakind.cli.parser import Parser
from ofakind.errors import InputError, OfakindError, suggestion
from ofakind.terminal import note, show_warning

COMMANDS = {
    "demo": "adjudicate a bundled sheet and run a short tournament of each game",
    "match": "say whether two answers name the same thing",
    "deal": "draw a game's prompts and write a blank answer sheet",
    "adjudicate": "group and score a sheet of answers",
    "rulings": "add, list and remove people's rulings",
    "evaluate": "measure matchers on your labelled pairs or sheets",
    "train": "refit the matcher with your labelled pairs and rulings",
    "write": "let a bot answer prompts",
    "teach": "fit the writers to your own people's answers",
    "bots": "list the bots, or check one",
    "tournament": "run or resume a tournament",
    "compare": "play two bots until one is known to be better",
    "exploit": "look for a best response to a seeker: a lower bound on how beatable it is",
    "seat": "score bots beside a sheet of people's answers",
    "report": "write a tournament's report as one HTML file",
    "analyse": "review a game of three-by-three: the chances, the best moves and the mistakes",
    "play": "take a seat at the table",
    "serve": "host games that phones join, and settle sheets in a browser",
    "export": "write the games of `serve` as saved games, sheets and tables",
}


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    argv = _command_first(argv)
    parser = Parser(
        prog="ofakind",
        description="A research toolkit for 3 of a Kind and Three-by-Three.",
        epilog="`ofakind COMMAND --help` lists a command's options.",
    )
    parser.add_argument("--version", action="version", version=f"ofakind {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if argv[0] == name:  # only the chosen command pays for its imports
            module = import_module(f"ofakind.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(argv)


def _command_first(argv: Sequence[str]) -> Sequence[str]:
    """The arguments, if they begin with a command or ask for help."""
    if not argv or argv[0] == "help":
        return _command_first([*argv[1:], "--help"])
    if argv[0] in (*COMMANDS, "-h", "--help", "--version"):
        return argv
    if argv[0].startswith("-"):
        raise InputError(f"name a command before {argv[0]}. See `ofakind --help`.")
    raise InputError(f"there is no command {argv[0]!r}. {suggestion(argv[0], COMMANDS)}")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = show_warning
            args = _parse(sys.argv[1:] if argv is None else argv)
            status = args.run(args) or 0
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # as in `ofakind ... | head`; stop Python's last flush failing too
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OfakindError as error:
        note(f"ofakind: {error}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        note(f"ofakind: {place}{error.strerror or error}")
    except KeyboardInterrupt:
        note("ofakind: stopped")
        return 130
    return 2
