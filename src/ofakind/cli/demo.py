"""`ofakind demo`: a bundled sheet, then a short tournament of each game."""

import argparse
import shlex
from typing import TYPE_CHECKING

from ofakind.cli.options import add_matcher_options, matcher_from, matcher_settings
from ofakind.resources import resource

if TYPE_CHECKING:
    from ofakind.tournament.tournament import Tournament

_SEEKERS = ["belief", "memory", "forgetful", "random"]
_WRITERS = ["embedding", "crowd", "random"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_matcher_options(parser)


def run(args: argparse.Namespace) -> None:
    from ofakind.sheets import adjudicate
    from ofakind.sheets.scoring.display import print_adjudication
    from ofakind.tournament.tournament import Tournament

    sheet = resource("data", "examples", "game_night.csv")
    kind = ["--matcher", args.matcher] if args.matcher else []
    _heading("1. A game night's answer sheet", "adjudicate", sheet, *kind)
    print_adjudication(adjudicate(sheet, matcher_from(args)))

    seeking = Tournament("three-by-three", _SEEKERS, games=200)
    _heading("2. Three-by-Three", *_command(seeking))
    seeking.run().standings.show()

    settings = {"kind": "light"} | matcher_settings(args)  # the full one would take minutes here
    writing = Tournament("three-of-a-kind", _WRITERS, games=24, matcher=settings)
    _heading("3. 3 of a Kind", *_command(writing), "--matcher", settings["kind"])
    writing.run(jobs=1).standings.show()  # one worker holds one copy of the models


def _command(tournament: "Tournament") -> list[object]:
    bots = ",".join(tournament.bots)
    return ["tournament", tournament.game, "--bots", bots, "--games", tournament.games]


def _heading(title: str, *command: object) -> None:
    print(f"\n{title}\n$ ofakind {shlex.join(map(str, command))}\n", flush=True)
