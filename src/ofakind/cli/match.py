"""`ofakind match`: one pair of answers, or a file of pairs."""

import argparse
from typing import TYPE_CHECKING

from ofakind.cli.options import add_matcher_options, matcher_from, note_unused_rulings
from ofakind.errors import InputError
from ofakind.terminal import print_json, print_table, printable

if TYPE_CHECKING:
    from ofakind.matcher import Verdict


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("answers", nargs="*", metavar="ANSWER", help="two answers")
    parser.add_argument("--pairs", metavar="FILE", help="a file with columns a, b and category")
    parser.add_argument("--category", default="", help="the category that the answers are in")
    parser.add_argument("--adjective", default="", help="the adjective that they were written for")
    parser.add_argument("--evidence", action="store_true", help="show what was weighed")
    parser.add_argument("--json", action="store_true", help="print one line of JSON per pair")
    add_matcher_options(parser)


def run(args: argparse.Namespace) -> None:
    if len(args.answers) != (0 if args.pairs else 2):
        raise InputError(
            "give either two answers, each in quotes if it has spaces, or --pairs FILE"
        )
    if args.pairs:
        from ofakind.matcher.pair_files import read_pairs

        read = read_pairs(args.pairs, labelled=False)
        pairs = [(pair.a, pair.b, pair.category or args.category) for pair in read]
    else:
        pairs = [(args.answers[0], args.answers[1], args.category)]
    note_unused_rulings(args)
    verdicts = matcher_from(args).judge_many(pairs, progress=bool(args.pairs))
    judged = [(a, b, verdict) for (a, b, _), verdict in zip(pairs, verdicts, strict=True)]
    if args.json:
        for a, b, verdict in judged:
            more = {"evidence": _evidence(verdict)} if args.evidence else {}
            print_json({"a": a, "b": b, **verdict.to_json(), **more})
    elif args.pairs:
        rows = [(a, b, v.word, f"{v.probability:.2f}", v.reason) for a, b, v in judged]
        print_table(("a", "b", "verdict", "probability", "reason"), rows)
    else:
        _print_one(verdicts[0], args.evidence)


def _print_one(verdict: "Verdict", evidence: bool) -> None:
    print(printable(verdict))
    if evidence and verdict.evidence:
        print_table(("evidence", "value"), _evidence(verdict).items())


def _evidence(verdict: "Verdict") -> dict[str, float]:
    return {name: round(float(value), 3) for name, value in verdict.evidence.items() if value}
