"""`ofakind adjudicate`: group and score a sheet, and settle its close calls."""

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ofakind.cli.judging import add_judge_option, judge_from
from ofakind.cli.layout import add_layout_options, layout_from
from ofakind.cli.options import add_matcher_options, matcher_from, note_unused_rulings
from ofakind.errors import InputError
from ofakind.rulings.ruling import DEFAULT_FILE
from ofakind.terminal import counted, note, print_json

if TYPE_CHECKING:
    from ofakind.sheets import Adjudication, SheetReview


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sheet",
        nargs="+",
        help="CSV, TSV, XLSX, JSON lines or a zip of one; - is standard input; several make a game",
    )
    parser.add_argument("--stylish", action="store_true", help="play the Stylish variant")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--out", metavar="FILE", help="save each answer's result as CSV or XLSX")

    review = parser.add_argument_group(
        "people's rulings", f"They are kept in {DEFAULT_FILE} beside the sheet, or in --rulings."
    )
    review.add_argument("--review", action="store_true", help="ask about the close calls")
    review.add_argument("--export-disputes", metavar="FILE", help="save the close calls to fill in")
    review.add_argument("--import-disputes", metavar="FILE", help="take a filled-in file's rulings")
    review.add_argument("--by", default="", metavar="NAME", help="who rules (default: your login)")
    review.add_argument(
        "--scoped",
        action="store_true",
        help="make the review's rulings hold in their category only",
    )

    add_layout_options(parser)
    add_judge_option(parser)
    add_matcher_options(parser)


def run(args: argparse.Namespace) -> None:
    from ofakind.sheets import SheetReview, export_disputes, import_disputes, read_sheet
    from ofakind.sheets.review.spreadsheet import check_export
    from ofakind.sheets.scoring.display import print_adjudication
    from ofakind.sheets.scoring.scorer import warn_of_refused_style

    _check_outputs(args)
    judge = judge_from(args)
    sheet = read_sheet(args.sheet, **layout_from(args))
    _find_rulings(args)
    note_unused_rulings(args)
    matcher = matcher_from(args)
    if args.import_disputes:
        filled = import_disputes(args.import_disputes, matcher.rulings, args.by)
        note(f"Rulings imported into {args.rulings}: {len(filled)}")
    if args.export_disputes:
        check_export(args.export_disputes, matcher.rulings)

    review = SheetReview(sheet, matcher, stylish=args.stylish, by=args.by, scoped=args.scoped)
    result = review.result(progress=True)
    if judge and result.disputes:
        made = counted(len(review.consult(judge)), "ruling")
        note(f"The model made {made}, marked as its own, in {args.rulings}")
        result = review.result()
    if args.review:
        if "-" in args.sheet:
            _regain_keyboard()
        result = _review(review, Path(args.rulings).expanduser().absolute())
    warn_of_refused_style(result)

    if args.out:
        result.save(args.out)
        note(f"Saved the results in {args.out}")
    if args.export_disputes:
        export_disputes(result.disputes, args.export_disputes)
        note(
            f"Saved the close calls in {args.export_disputes}. Write same or different in its "
            "'ruling' column, and bring it back with --import-disputes."
        )
    if args.json:
        print_json(result.to_json())
    else:
        print_adjudication(result)
        if (result.disputes or result.owed) and not (args.review or args.export_disputes):
            note("Add --review to settle what is open.")


def _check_outputs(args: argparse.Namespace) -> None:
    from ofakind.tables.writing import check_destination

    taken = [Path(name).expanduser() for name in (*args.sheet, args.rulings) if name]
    for name in filter(None, (args.export_disputes, args.out)):
        path = check_destination(name)
        if name == args.out and args.import_disputes:
            taken.append(Path(args.import_disputes).expanduser())
        if any(path.resolve() == other.resolve() for other in taken):
            raise InputError(f"{name}: this command already uses that file; name another")
        taken.append(path)


def _find_rulings(args: argparse.Namespace) -> None:
    beside = Path(args.sheet[0]).expanduser().parent / DEFAULT_FILE
    adding = args.review or args.import_disputes or args.judge
    if args.rulings is None and (beside.exists() or adding):
        args.rulings = str(beside)
        if beside.exists():
            note(f"Using the rulings in {beside}")
    elif args.rulings and not adding and not Path(args.rulings).expanduser().exists():
        note(f"warning: {args.rulings} does not exist, so there are no rulings to follow")


def _regain_keyboard() -> None:
    """A piped sheet has used standard input up, but the person may still be at the terminal."""
    if sys.stderr.isatty():
        with suppress(OSError):
            sys.stdin = Path("CON" if os.name == "nt" else "/dev/tty").open()  # noqa: SIM115


def _review(review: "SheetReview", kept: Path) -> "Adjudication":
    from ofakind.sheets import TerminalReview

    terminal, awarded = TerminalReview(), len(review.style_points)
    if not review.questions():
        note("There is nothing to ask.")
    elif not terminal.available:
        note("There is no terminal to ask at, so the best guesses stand. Try --export-disputes.")
    else:
        note(f"Each ruling is saved at once in {kept}")
        terminal.conduct(review)
        if len(review.style_points) > awarded:
            note(f"The style points are saved in {review.style_points.path}")
        note("")
    return review.result()
