"""`ofakind demo`: a bundled sheet, then a short tournament of each game."""

import argparse

from ofakind.cli.options import add_matcher_options, matcher_from, matcher_settings
from ofakind.resources import resource

_SEEKERS = ["belief", "memory", "forgetful", "random"]
_WRITERS = ["embedding", "crowd", "random"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_matcher_options(parser)


def run(args: argparse.Namespace) -> None:
    from ofakind.sheets import adjudicate
    from ofakind.sheets.display import print_adjudication
    from ofakind.tournament.tournament import Tournament

    _heading("1. A game night's answer sheet", "ofakind adjudicate SHEET")
    sheet = resource("data", "examples", "game_night.csv")
    print_adjudication(adjudicate(sheet, matcher_from(args)))

    _heading("2. Three-by-Three", f"ofakind tournament three-by-three --bots {','.join(_SEEKERS)}")
    Tournament("three-by-three", bots=_SEEKERS, players=4, games=200).run().standings.show()

    settings = {"kind": "light"} | matcher_settings(args)  # the full one would take minutes here
    options = f"--bots {','.join(_WRITERS)} --matcher {settings['kind']}"
    _heading("3. 3 of a Kind", f"ofakind tournament three-of-a-kind {options}")
    writing = Tournament("three-of-a-kind", bots=_WRITERS, players=4, games=24, matcher=settings)
    writing.run(jobs=1).standings.show()  # one worker holds one copy of the models


def _heading(title: str, command: str) -> None:
    print(f"\n{title}\n$ {command}\n", flush=True)
