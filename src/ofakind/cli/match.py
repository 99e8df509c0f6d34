"""`ofakind match`: one pair of answers, or a file of pairs."""

import argparse
from typing import TYPE_CHECKING

from ofakind.cli.options import add_matcher_options, matcher_from
from ofakind.errors import InputError
from ofakind.terminal import print_json, print_table, printable, progress

if TYPE_CHECKING:
    from ofakind.matcher import Verdict

_PAIRS_AT_ONCE = 200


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
        from ofakind.sheets.pairs import read_pairs

        read = read_pairs(args.pairs, labelled=False)
        pairs = [(pair.a, pair.b, pair.category or args.category) for pair in read]
    else:
        pairs = [(args.answers[0], args.answers[1], args.category)]
    matcher, rows = matcher_from(args), []
    with progress(len(pairs), "pair", show=bool(args.pairs)) as bar:
        for start in range(0, len(pairs), _PAIRS_AT_ONCE):
            part = pairs[start : start + _PAIRS_AT_ONCE]
            for (a, b, _), verdict in zip(part, matcher.judge_many(part), strict=True):
                if args.json:
                    more = {"evidence": _evidence(verdict)} if args.evidence else {}
                    print_json({"a": a, "b": b, **verdict.to_json(), **more})
                elif args.pairs:
                    rows.append((a, b, verdict.word, f"{verdict.probability:.2f}", verdict.reason))
                else:
                    _print_one(verdict, args.evidence)
            bar.update(len(part))
    if rows:
        print_table(("a", "b", "verdict", "probability", "reason"), rows)


def _print_one(verdict: "Verdict", evidence: bool) -> None:
    print(printable(verdict))
    if evidence and verdict.evidence:
        print_table(("evidence", "value"), _evidence(verdict).items())


def _evidence(verdict: "Verdict") -> dict[str, float]:
    return {name: round(float(value), 3) for name, value in verdict.evidence.items() if value}
