"""The options that several commands share: the matcher's, and a list of players."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ofakind.errors import InputError
from ofakind.files import destination
from ofakind.terminal import note

if TYPE_CHECKING:
    from ofakind.matcher import Matcher

_SAME_NAME = ("rulings", "band", "classifier", "embedding_model", "reader_model", "dialect")


def add_model_options(parser: argparse.ArgumentParser) -> Any:
    """Add the options that pick the matcher and its models, and return their group."""
    group = parser.add_argument_group("matcher")
    group.add_argument(
        "--matcher",
        metavar="KIND",
        help="full (the default), light (a 90 MB model), lexical (no download) or file.py:Name",
    )
    group.add_argument("--rulings", metavar="FILE", help="a file of people's rulings")
    group.add_argument("--embedding-model", metavar="NAME", help="a hub name or a local folder")
    group.add_argument("--reader-model", metavar="NAME", help="a hub name or a local folder")
    return group


def add_matcher_options(parser: argparse.ArgumentParser) -> None:
    """Add every option of the matcher."""
    group = add_model_options(parser)
    group.add_argument("--classifier", metavar="FILE", help="a file that `ofakind train` wrote")
    group.add_argument("--no-cache", action="store_true", help="keep no model work")
    group.add_argument(
        "--band",
        nargs=2,
        type=float,
        metavar=("LOW", "HIGH"),
        help="the probabilities between which a verdict is a close call",
    )
    group.add_argument(
        "--keep-non-answers",
        action="store_true",
        help='let answers such as "idk" match each other, which are otherwise blank',
    )
    group.add_argument(
        "--dialect",
        metavar="NAME",
        help='american, british or australian: what words such as "chips" mean at this table',
    )
    group.add_argument(
        "--match-rule",
        action="append",
        metavar="FILE.py:NAME",
        help="your own rule, tried first; may be repeated",
    )


def matcher_settings(args: argparse.Namespace) -> dict[str, Any]:
    """The matcher options that were given, as keyword arguments of `Matcher`."""
    given = {name: getattr(args, name) for name in _SAME_NAME} | {
        "kind": args.matcher,
        "rules": args.match_rule,
        "non_answers": "keep" if args.keep_non_answers else None,
        "cache": False if args.no_cache else None,
    }
    return {name: value for name, value in given.items() if value is not None}


def matcher_from(args: argparse.Namespace) -> "Matcher":
    """The matcher that the options describe."""
    from ofakind.matcher import Matcher

    return Matcher(**matcher_settings(args))


def note_unused_rulings(args: argparse.Namespace) -> None:
    """Whoever ran `ofakind rulings add` in this folder expects that ruling to count."""
    from ofakind.rulings.ruling import DEFAULT_FILE

    if args.rulings is None and Path(DEFAULT_FILE).is_file():
        note(f"This folder's rulings are not used. To use them, add --rulings {DEFAULT_FILE}")


def player_names(text: str, most: int) -> list[str]:
    """The names in a list with commas between or, given a count, P1, P2 and so on."""
    if not text.strip().isdecimal():
        return [name.strip() for name in text.split(",") if name.strip()]
    if float(text) > most:
        raise InputError(f"there is room for {most:,} players at most")
    return [f"P{seat}" for seat in range(1, int(text) + 1)]


def out_from(args: argparse.Namespace, load: Callable[[Path], object]) -> Path:
    """Where `--out` saves. With `--force` it replaces a file, but only one that `load` accepts."""
    out = destination(args.out)
    if out.exists():
        if not args.force:
            raise InputError(f"{out} exists already. Name another --out, or add --force.")
        load(out)
    return out
