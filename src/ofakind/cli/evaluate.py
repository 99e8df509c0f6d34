"""`ofakind evaluate`: a matcher beside its peers, on labelled pairs or labelled sheets."""

import argparse
import io
import json
import sys
from collections.abc import Callable
from dataclasses import replace
from importlib.util import find_spec
from math import nan
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ofakind.cli.judging import judge_from
from ofakind.cli.layout import add_layout_options, layout_from
from ofakind.cli.options import add_matcher_options, matcher_from, matcher_settings
from ofakind.errors import InputError
from ofakind.terminal import counted, note, print_json, print_table

if TYPE_CHECKING:
    from pandas import DataFrame

_TITLES = {
    "methods": "Balanced accuracy, with its 95% interval; each peer at its best threshold",
    "kinds": "Accuracy on each kind of pair",
    "rules": "The rules that gave the verdicts",
    "calibration": "Calibration",
    "steps": "What each step adds",
    "mistakes": "Mistakes",
    "questions": "The review's questions",
}
_SHEET_SCORES = {
    "Prompts grouped right": ("right", "right_after_review", "questions_a_round", "threshold"),
    "Pairs of different strings, with no help": ("recall", "precision", "pair_threshold"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pairs",
        nargs="+",
        metavar="FILE",
        help="pairs, in columns a, b and label (1 for a match), with any category and kind; or "
        "answer sheets with a column `thing` that is the same for answers that match",
    )
    parser.add_argument(
        "--peers",
        metavar="A,B,...",
        help="of rapidfuzz, polyfuzz, cosine, entailment, lexical, light, full and file.py:Name, "
        "or none (default: the first four, or for sheets rapidfuzz and cosine; with --matcher "
        "lexical, those that need no model)",
    )
    parser.add_argument(
        "--judge", metavar="SPEC", help="pairs: a language model as a peer, url=...,model=..."
    )
    parser.add_argument("--steps", action="store_true", help="pairs: show what each step adds")
    parser.add_argument("--no-review", action="store_true", help="sheets: ask no questions")
    parser.add_argument(
        "--mistakes", action="store_true", help="list what was judged wrongly, and any questions"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_layout_options(parser)
    add_matcher_options(parser)


def run(args: argparse.Namespace) -> None:
    from ofakind.sheets.measuring.labelled import is_sheet

    files = [(file, _rereadable(file)) for file in args.pairs]
    example = {is_sheet(again(), **_file_options(args)): file for file, again in files}
    if len(example) > 1:
        raise InputError(
            f"{example[True]} is a sheet and {example[False]} holds pairs; evaluate them apart"
        )
    sources = [(file, again()) for file, again in files]
    (_on_sheets if True in example else _on_pairs)(sources, args)


def _file_options(args: argparse.Namespace) -> dict[str, Any]:
    """The layout's options that hold for a file of pairs too."""
    return {name: layout_from(args)[name] for name in ("columns", "encoding", "worksheet")}


def _rereadable(file: str) -> Callable[[], Any]:
    """A function that gives the file afresh. A pipe can be read only once."""
    from ofakind.tables.grid import MAX_BYTES

    if file == "-" and sys.stdin and not sys.stdin.isatty():
        name, data = "standard input", sys.stdin.buffer.read(MAX_BYTES + 1)
    elif Path(file).is_fifo():
        with Path(file).open("rb") as pipe:
            name, data = file, pipe.read(MAX_BYTES + 1)
    else:
        return lambda: file

    def again() -> io.BytesIO:
        copy = io.BytesIO(data)
        copy.name = name
        return copy

    return again


def _on_pairs(sources: list[tuple[str, Any]], args: argparse.Namespace) -> None:
    from ofakind.matcher.classifier import STAGES
    from ofakind.matcher.measuring.evaluation import evaluate, evaluate_steps
    from ofakind.matcher.pair_files import read_pairs

    kind = args.matcher or "full"
    if args.steps and (kind not in STAGES or matcher_settings(args).keys() - {"kind"}):
        raise InputError("--steps measures a shipped matcher, with no other matcher option")
    pairs = [  # with several files, each file's kinds count apart
        replace(pair, kind=f"{Path(file).stem} {pair.kind}".strip()) if sources[1:] else pair
        for file, source in sources
        for pair in read_pairs(source, labelled=True, **_file_options(args))
    ]
    judge, peers = judge_from(args), _peers(args, for_pairs=True)
    found = evaluate(pairs, matcher_from(args), peers, judge.compare if judge else None)
    tables = {name: getattr(found, name) for name in ("methods", "kinds", "rules", "calibration")}
    if args.steps:
        tables["steps"] = evaluate_steps(pairs, kind)
    if args.mistakes:
        wrong = found.verdicts[found.verdicts.match != found.verdicts.label]
        tables["mistakes"] = wrong[["category", "a", "b", "label", "probability", "reason"]]
    if args.json:
        print_json({"pairs": len(pairs), **_records(tables)})
    else:
        for name, table in tables.items():
            _print(table, _TITLES[name])


def _on_sheets(sources: list[tuple[str, Any]], args: argparse.Namespace) -> None:
    from ofakind.sheets.measuring import evaluate_sheets, read_labelled_sheet

    if args.steps or args.judge:
        raise InputError("--steps and --judge need labelled pairs, and this is a sheet")
    sheets = [read_labelled_sheet(source, **layout_from(args)) for _, source in sources]
    peers = _peers(args, for_pairs=False)
    found = evaluate_sheets(
        sheets, matcher_from(args), peers, review=not args.no_review, progress=True
    )
    lists = {"mistakes": found.mistakes, "questions": found.questions} if args.mistakes else {}
    prompts, rounds = len(found.prompts), len(found.prompts.groupby(["sheet", "round"], sort=False))
    if args.json:
        tables = _records({"methods": found.methods, **lists})
        print_json({"prompts": prompts, "rounds": rounds, **tables})
        return
    print(f"{counted(prompts, 'prompt')} in {counted(rounds, 'round')}, with 95% intervals.\n")
    for title, scores in _SHEET_SCORES.items():
        _print(_with_intervals(found.methods, scores), title)
    for name, table in lists.items():
        if len(table):
            prompt = (table.adjective + " " + table.category).str.strip()
            rest = table.drop(
                columns=["sheet", "round", "category", "adjective", "reason"], errors="ignore"
            )
            _print(prompt.to_frame("prompt").join(rest), _TITLES[name])


def _peers(args: argparse.Namespace, *, for_pairs: bool) -> list[str]:
    if args.peers is not None:
        names = (
            name.strip() if ":" in name else name.strip().lower() for name in args.peers.split(",")
        )
        return [name for name in names if name not in ("", "none")]
    usual = (
        ["rapidfuzz", "polyfuzz", "cosine", "entailment"] if for_pairs else ["rapidfuzz", "cosine"]
    )
    left_out = ["cosine", "entailment"] if args.matcher == "lexical" else []
    if for_pairs and find_spec("polyfuzz") is None:
        note("PolyFuzz is left out: it comes with the `benchmarks` extra.")
        left_out.append("polyfuzz")
    return [name for name in usual if name not in left_out]


def _records(tables: dict[str, "DataFrame"]) -> dict[str, Any]:
    return {name: json.loads(table.to_json(orient="records")) for name, table in tables.items()}


def _with_intervals(methods: "DataFrame", scores: tuple[str, ...]) -> "DataFrame":
    def cell(row: Any, score: str) -> str:
        text = f"{row[score]:.2f}".replace("nan", "")
        interval = f" [{row.get(f'{score}_low', nan):.2f}, {row.get(f'{score}_high', nan):.2f}]"
        return text if "nan" in interval else text + interval

    rows = methods.to_dict("records")
    cells = {score: [cell(row, score) for row in rows] for score in scores if score in methods}
    return methods[["method"]].assign(**cells)


def _print(table: "DataFrame", title: str) -> None:
    def cell(value: object) -> object:
        return f"{value:.3f}".replace("nan", "") if isinstance(value, float) else value

    columns = [name.replace("_", " ") for name in table.columns]
    print_table(columns, ([*map(cell, row)] for row in table.itertuples(index=False)), title)
    print()
