"""`ofakind evaluate`: a matcher beside its peers, on labelled pairs."""

import argparse
import json
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from ofakind.cli.options import add_matcher_options, matcher_from, matcher_settings
from ofakind.errors import InputError
from ofakind.terminal import note, print_json, print_table

if TYPE_CHECKING:
    from pandas import DataFrame

    from ofakind.matcher.labelled import Pair

_TITLES = {
    "methods": "Balanced accuracy, with its 95% interval; each peer at its best threshold",
    "kinds": "Accuracy on each kind of pair",
    "rules": "The rules that gave the verdicts",
    "calibration": "Calibration",
    "steps": "What each step adds",
    "mistakes": "Mistakes",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pairs",
        nargs="+",
        metavar="PAIRS",
        help="files with columns a, b and label (1 for a match), and any category and kind",
    )
    parser.add_argument(
        "--peers",
        metavar="A,B,...",
        help="of rapidfuzz, polyfuzz, cosine and entailment, or none (default: all; with "
        "--matcher lexical, those that need no model)",
    )
    parser.add_argument("--steps", action="store_true", help="show what each step adds")
    parser.add_argument("--mistakes", action="store_true", help="list the pairs judged wrongly")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_matcher_options(parser)


def run(args: argparse.Namespace) -> None:
    from ofakind.matcher.classifier import STAGES
    from ofakind.matcher.measuring.evaluation import evaluate, evaluate_steps

    kind = args.matcher or "full"
    if args.steps and (kind not in STAGES or matcher_settings(args).keys() - {"kind"}):
        raise InputError("--steps measures a shipped matcher, with no other matcher option")
    pairs = _read(args.pairs)
    found = evaluate(pairs, matcher_from(args), _peers(args))
    tables = {name: getattr(found, name) for name in ("methods", "kinds", "rules", "calibration")}
    if args.steps:
        tables["steps"] = evaluate_steps(pairs, kind)
    if args.mistakes:
        wrong = found.verdicts[found.verdicts.match != found.verdicts.label]
        tables["mistakes"] = wrong[["category", "a", "b", "label", "probability", "reason"]]
    if args.json:
        records = {name: json.loads(t.to_json(orient="records")) for name, t in tables.items()}
        print_json({"pairs": len(pairs), **records})
    else:
        for name, table in tables.items():
            _print(table, _TITLES[name])


def _read(files: list[str]) -> list["Pair"]:
    """With several files, each file's kinds count apart."""
    from ofakind.matcher.pair_files import read_pairs

    return [
        replace(pair, kind=f"{Path(file).stem} {pair.kind}".strip()) if files[1:] else pair
        for file in files
        for pair in read_pairs(file, labelled=True)
    ]


def _peers(args: argparse.Namespace) -> list[str]:
    if args.peers is not None:
        names = (name.strip().lower() for name in args.peers.split(","))
        return [name for name in names if name not in ("", "none")]
    with_models = [] if args.matcher == "lexical" else ["cosine", "entailment"]
    if find_spec("polyfuzz") is None:
        note("PolyFuzz is left out: it comes with the `benchmarks` extra.")
        return ["rapidfuzz", *with_models]
    return ["rapidfuzz", "polyfuzz", *with_models]


def _print(table: "DataFrame", title: str) -> None:
    def cell(value: object) -> object:
        return f"{value:.3f}".replace("nan", "") if isinstance(value, float) else value

    columns = [name.replace("_", " ") for name in table.columns]
    print_table(columns, ([*map(cell, row)] for row in table.itertuples(index=False)), title)
    print()
