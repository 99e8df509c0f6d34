"""The options for reading an unusual sheet, which its error messages advise."""

import argparse
from typing import Any


def add_layout_options(parser: argparse.ArgumentParser) -> None:
    layout = parser.add_argument_group("unusual sheets")
    layout.add_argument(
        "--column",
        action="append",
        default=[],
        type=_mapping,
        metavar="FIELD=HEADING",
        help="the heading of the round, category, adjective, prompt, player, answer, chooser or "
        "style column; may be repeated",
    )
    layout.add_argument(
        "--ignore", action="append", default=[], metavar="HEADING", help="leave a column out"
    )
    layout.add_argument(
        "--prompt",
        action="append",
        default=[],
        metavar="HEADING",
        help="score a form's column that does not look like a prompt",
    )
    layout.add_argument(
        "--latest", action="store_true", help="keep each player's latest submission"
    )
    layout.add_argument(
        "--skip-bad-rows",
        action="store_true",
        help="leave out, with a warning, a row that has no name or is too long",
    )
    layout.add_argument("--encoding", help="the text encoding, such as cp1251")
    layout.add_argument("--worksheet", metavar="NAME", help="the workbook's tab to read")


def layout_from(args: argparse.Namespace) -> dict[str, Any]:
    """The keywords for `read_sheet`."""
    same = ("ignore", "encoding", "worksheet", "latest", "skip_bad_rows")
    renamed = {"columns": dict(args.column), "prompts": args.prompt}
    return renamed | {name: getattr(args, name) for name in same}


def _mapping(text: str) -> tuple[str, str]:
    field, _, heading = text.partition("=")
    if not heading.strip():
        raise argparse.ArgumentTypeError(f"{text!r} should look like answer=HEADING")
    return field.strip().lower(), heading.strip()
