"""`ofakind serve`: a big screen with a QR code, and a seat on every phone."""

import argparse
import re
import sys
from functools import partial
from typing import TYPE_CHECKING

from ofakind.cli.judging import add_judge_option, judge_from
from ofakind.cli.options import add_matcher_options, matcher_settings, note_unused_rulings
from ofakind.cli.running import quiet_bots
from ofakind.errors import InputError
from ofakind.files import destination
from ofakind.terminal import counted, note, print_json

if TYPE_CHECKING:
    from ofakind.web.server.links import Links

_PORTS = range(2**16)
_CARDS = ("categories", "adjectives", "prompts")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8333, help="0 picks a free one (default: 8333)")
    parser.add_argument(
        "--out",
        default="ofakind-table",
        metavar="DIR",
        help="keep the games here, and resume those here (default: ofakind-table)",
    )
    parser.add_argument("--lan", action="store_true", help="let in phones on this network")
    parser.add_argument("--url", help="the address at which a reverse proxy shows this server")
    parser.add_argument("--json", action="store_true", help="print the two links as JSON")
    parser.add_argument("--bots", default="", help="more bots to offer, as in mine.py:Bot,a[x=1]")
    parser.add_argument(
        "--time-limit",
        type=float,
        default=120.0,
        metavar="SECONDS",
        help="for a bot's decision, or the judge's (default: 120)",
    )
    study = parser.add_argument_group("your own cards, and studies")
    study.add_argument("--categories", metavar="FILE", help="your own Category deck")
    study.add_argument("--adjectives", metavar="FILE", help="your own Adjective deck")
    study.add_argument("--prompts", metavar="FILE", help="fixed prompts: category and adjective")
    study.add_argument("--notice", metavar="FILE", help="a text to agree to before joining")
    add_judge_option(parser)
    add_matcher_options(parser)


def run(args: argparse.Namespace) -> None:
    from ofakind.bots.registry import split_names
    from ofakind.web.house_rules import house_rules
    from ofakind.web.server.running import Address, serve
    from ofakind.web.storage.folder import Folder
    from ofakind.web.workers.pools import Workers

    if args.port not in _PORTS:
        raise InputError(f"a port is from 0 to {_PORTS[-1]}, not {args.port}")
    if not args.time_limit > 0:
        raise InputError(f"the time limit must be above 0, not {args.time_limit}")
    address, folder = Address(args.port, args.lan, _public(args.url)), Folder(args.out)
    cards = {name: vars(args)[name] for name in _CARDS if vars(args)[name]}
    with quiet_bots():
        rules = house_rules(split_names(args.bots), cards, args.notice)
    note_unused_rulings(args)
    if args.rulings:
        destination(args.rulings)
    matcher = {"rulings": folder.rulings} | matcher_settings(args)
    workers = Workers(matcher, args.time_limit, judge_from(args))
    serve(folder, address, rules, workers, partial(_announce, args))


def _public(url: str | None) -> str | None:
    if url is None:
        return None
    if not re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#{}]*)?", url):
        raise InputError(f"--url should look like https://example.org/games/, not {url!r}")
    return url.rstrip("/") + "/"


def _announce(args: argparse.Namespace, links: "Links", rooms: list[str]) -> None:
    host, join = links.host(), links.join(rooms[0])
    if args.json:
        print_json({"host_url": host, "join_url": join})
    else:
        print(f"Open this on the big screen, and keep it to yourself:\n\n  {host}\n")
        print(f"Players scan the code on that screen, or go to:\n\n  {join}\n")
    sys.stdout.flush()
    if args.lan:
        note(f"Phones must be on this network, and a firewall must let them in at {links.lan}")
    elif not args.url:
        note("Only this computer can join. To let phones on its network in, add --lan.")
    kept = f"{counted(len(rooms), 'room')} open. Games are kept in {args.out}."
    note(f"{kept} Ctrl-C stops, and the same command resumes.")
