"""`ofakind bots`: list the bots and their parameters, or check that one keeps its contract."""

import argparse
import inspect
import json
from dataclasses import asdict
from typing import Any

from ofakind.cli.running import add_time_limit, quiet_bots
from ofakind.errors import InputError
from ofakind.games.registry import GAMES
from ofakind.terminal import print_json, print_table, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=("list", "check"), default="list")
    parser.add_argument("bots", nargs="*", metavar="BOT", help="a name, or file.py:Class")
    parser.add_argument("--game", choices=list(GAMES))
    add_time_limit(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    return _check(args) if args.action == "check" else _list(args)


def _list(args: argparse.Namespace) -> int:
    from ofakind.bots.registry import list_bots

    if args.bots:
        raise InputError("name bots to check them: ofakind bots check BOT")
    with quiet_bots():
        games = [args.game] if args.game else list(GAMES)
        bots = [_described(*named) for game in games for named in list_bots(game).items()]
    if args.json:
        print_json(bots)
        return 0
    for game in games:
        rows = [
            (bot["name"], " ".join(_parameters(bot)), bot["summary"])
            for bot in bots
            if bot["game"] == game
        ]
        print_table(("bot", "parameters", "how it plays"), rows, game)
        print()
    return 0


def _described(name: str, cls: Any) -> dict[str, Any]:
    from ofakind.bots.registry import parameters_of

    defaults = parameters_of(cls)
    required = [key for key, value in defaults.items() if value is inspect.Parameter.empty]
    known = {key: None if key in required else value for key, value in defaults.items()}
    return {
        "name": name,
        "game": cls.game,
        "summary": (cls.__doc__ or "").strip().partition("\n")[0],
        "parameters": json.loads(json.dumps(known, default=str), parse_constant=str),
        "required": required,
    }


def _parameters(bot: dict[str, Any]) -> list[str]:
    def typed(key: str, value: object) -> str:
        if key in bot["required"]:
            return "..."
        return "none" if value is None else json.dumps(value, ensure_ascii=False)

    return [f"{key}={typed(key, value)}" for key, value in bot["parameters"].items()]


def _check(args: argparse.Namespace) -> int:
    from ofakind.bots.registry import find_bot, games_of
    from ofakind.tournament.check import run_checks

    if not args.bots:
        raise InputError("name the bot to check, as in: ofakind bots check my_bot.py:MyBot")
    with quiet_bots():
        entries = [
            find_bot(bot, game)
            for bot in args.bots
            for game in ([args.game] if args.game else games_of(bot))
        ]
    failed = False
    for entry in entries:
        checks = run_checks(entry, args.time_limit)
        passed = all(check.passed for check in checks)
        failed |= not passed
        if args.json:
            found = {"passed": passed, "checks": list(map(asdict, checks))}
            print_json({"bot": entry.name, "game": entry.cls.game, **found})
            continue
        print(printable(f"{entry.name} ({entry.cls.game})"))
        for check in checks:
            mark = {True: "ok", False: "FAILED", None: "-"}[check.passed]
            print(printable(f"  {mark:<7}{check.name}: {check.detail}"))
    return int(failed)
