"""`ofakind play`: people and bots at one table, or a saved game again."""

import argparse
import secrets
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ofakind.cli.options import matcher_settings, player_names
from ofakind.cli.running import add_rule_options, given_rules
from ofakind.errors import InputError
from ofakind.terminal import note, printable

if TYPE_CHECKING:
    from ofakind.explore.play.screen import Screen
    from ofakind.play.record import Record

_MOST_PEOPLE = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("game", nargs="?", metavar="GAME", help="three-by-three or three-of-a-kind")
    what.add_argument("--replay", metavar="FILE", help="step through a saved game")
    parser.add_argument(
        "--people", default="1", help="how many, or their names with commas between (default: 1)"
    )
    parser.add_argument("--bots", default="", help="as in a,b,c (default: forgetful, or crowd)")
    parser.add_argument(
        "--players", type=int, metavar="N", help="seats (default: the people and --bots, or 4)"
    )
    parser.add_argument("--seed", type=int, metavar="S", help="the same seed deals the same cards")
    parser.add_argument("--save", metavar="FILE", help="keep the game, even if it is left early")
    parser.add_argument("--sheet", metavar="FILE", help="keep the answers as CSV, TSV or XLSX")
    parser.add_argument("--force", action="store_true", help="replace those files if they exist")
    add_rule_options(parser)


def run(args: argparse.Namespace) -> None:
    from ofakind.explore.play.saving import record_path, sheet_path
    from ofakind.explore.play.screen import Screen

    save = record_path(args.save, args.force) if args.save else None
    sheet = sheet_path(args.sheet, args.force) if args.sheet else None
    if save and sheet and save.resolve() == sheet.resolve():
        raise InputError(f"{save}: the game and the sheet each need a file of their own")
    (_replay if args.replay else _play)(Screen(), args, save, sheet)


def _play(
    screen: "Screen", args: argparse.Namespace, save: Path | None, sheet: Path | None
) -> None:
    from ofakind.bots.registry import split_names
    from ofakind.explore.play.saving import record_path, sheet_path
    from ofakind.explore.play.screen import Leave
    from ofakind.explore.play.seating import seat_table
    from ofakind.games.protocol import needs_matcher
    from ofakind.games.registry import find_game

    has_answers = needs_matcher(find_game(args.game))
    if sheet and not has_answers:
        raise InputError(f"{args.game} has no answers for --sheet; --save keeps the game")
    host = seat_table(
        screen,
        args.game,
        player_names(args.people, _MOST_PEOPLE),
        split_names(args.bots),
        players=args.players,
        seed=secrets.randbits(63) if args.seed is None else args.seed,
        rules=given_rules(args),
        matcher=matcher_settings(args),
    )
    if not screen.can_wipe:
        note("warning: this is no terminal, so shown cards and typed answers cannot vanish")
    try:
        with screen.opened(), suppress(Leave):
            host.run()
    finally:  # after Ctrl-C or a bot's fault too
        record = host.session.record()
        _sum_up(record)
        _keep(record, save, sheet if record.rounds else None, args.matcher)
        if sheet and not record.rounds:
            note(f"No round was finished, so there are no answers for {sheet}")
    if host.session.state.over and not (save or sheet) and sys.stdin.isatty():
        with suppress(Leave):
            _keep(record, _ask_path(screen, "the game", "game.json", record_path))
            if has_answers:
                sheet = _ask_path(screen, "the answers", "answers.csv", sheet_path)
                _keep(record, None, sheet, args.matcher)


def _replay(
    screen: "Screen", args: argparse.Namespace, save: Path | None, sheet: Path | None
) -> None:
    from ofakind.explore.play.screen import Leave
    from ofakind.explore.play.seating import step_through
    from ofakind.explore.replay import load_game

    record = load_game(args.replay)
    if not (save or sheet):
        with screen.opened(), suppress(Leave):
            step_through(screen, record)
    _sum_up(record)
    _keep(record, save, sheet, args.matcher)


def _sum_up(record: "Record") -> None:
    from ofakind.explore.play.drawing import score_line
    from ofakind.explore.replay import ending

    print(printable(ending(record, record.bots)))
    print(printable(score_line(record.scores, record.bots)))


def _ask_path(screen: "Screen", what: str, like: str, check: Callable[[str], Path]) -> Path | None:
    prompt = f"To keep {what}, type a name such as {like}, or else press Enter"
    meanings = {"y": like, "yes": like, "n": "", "no": ""}  # it reads like a yes-or-no question

    def understand(typed: str) -> Path | None:
        name = meanings.get(typed.lower(), typed)
        return check(name) if name else None

    return screen.ask(prompt, understand)


def _keep(
    record: "Record", save: Path | None, sheet: Path | None = None, matcher: str | None = None
) -> None:
    from ofakind.explore.play.saving import save_sheet

    if save:
        record.save(save)
        note(f"Saved. To see it again: ofakind play --replay {shlex.quote(str(save))}")
    if sheet:
        if rulings := save_sheet(record, sheet):
            note(f"The table's rulings are in {rulings}")
        options = ["--stylish"] * record.rules["stylish"]
        options += ["--matcher", matcher] if matcher else []
        note(f"Saved. To score it: ofakind adjudicate {shlex.join([str(sheet), *options])}")
