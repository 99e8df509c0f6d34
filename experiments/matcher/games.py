"""How well are whole tables grouped: games as typed on phones, classes, and people's answers?"""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd

from experiments.common import arguments, save
from ofakind import Matcher
from ofakind.matcher.labelled import pairs_in
from ofakind.resources import resource
from ofakind.sheets.measuring import evaluate_sheets

TEST = resource("data", "games", "test")
PEERS = ["light", "lexical", "rapidfuzz", "cosine"]
BANDS = [(0.02, 0.98), (0.05, 0.95), (0.1, 0.9), None, (0.3, 0.7)]


def sets(data: Path, quick: bool) -> dict[str, tuple[list, bool]]:
    """Each set's sheets, and whether they are reviewed."""
    nights = sorted(TEST.glob("nights/*.csv"))
    if quick:
        return {"games": ([pd.read_csv(nights[0], keep_default_na=False)[:21]], True)}
    return {
        "games": (nights, True),
        "classes": ([TEST / "classes.csv"], False),
        "tidy": ([TEST / "tidy.csv"], True),
        "people": ([data / "real_answers_labelled.csv"], False),
    }


def halves(prompts: pd.DataFrame):
    """Recall and precision on the odd questions, on which settings were chosen, and on the even."""
    for name, start in (("people, odd", 0), ("people, even", 1)):
        found, missed, false = prompts[start::2][["found", "missed", "false"]].sum()
        scores = {"recall": found / (found + missed), "precision": found / (found + false)}
        yield {"set": name, "method": "full", **scores}


def earlier_release(checkout: Path, sheets: dict[str, tuple[list, bool]]):
    """The default matcher of another checkout, in a process of its own."""
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("release.py"), json.dumps(sheets, default=str)],
        env=os.environ | {"PYTHONPATH": str(checkout / "src")},
        stdout=subprocess.PIPE,
        check=True,
    )
    return [json.loads(line) | {"method": "release"} for line in done.stdout.splitlines()]


def bands(sheets: list):
    """What the questions of each band buy."""
    for band in BANDS:
        scores = evaluate_sheets(sheets, Matcher(band=band)).methods.iloc[0]
        name = "{} to {}".format(*band) if band else "default"
        yield {"band": name, **scores[["questions_a_round", "right_after_review"]]}


def typed_pairs(step: int):
    """The share of typed pairs that each matcher gets right, and that it is sure of and wrong."""
    pairs = pairs_in(TEST)[::step]
    for kind in ("full", "light", "lexical"):
        verdicts = Matcher(kind).judge_many(pair.question for pair in pairs)
        right = np.array([v.match == pair.label for v, pair in zip(verdicts, pairs, strict=True)])
        sure = np.array([verdict.sure for verdict in verdicts])
        shares = {"right": right.mean(), "sure": sure.mean(), "sure_wrong": (sure & ~right).mean()}
        yield {"method": kind, "pairs": len(pairs), **shares}


def main():
    parser = arguments(__doc__, public_data=True)
    parser.add_argument("--release", type=Path, help="a checkout of a release to measure too")
    args = parser.parse_args()
    sheets, rows = sets(args.data, args.quick), []
    for name, (sources, review) in sheets.items():
        found = evaluate_sheets(sources, Matcher(), PEERS, review=review)
        rows += found.methods.assign(set=name).to_dict("records")
        rows += halves(found.prompts) if name == "people" else ()
    if args.release and not args.quick:
        rows += earlier_release(args.release, sheets)
    save(pd.DataFrame(rows).set_index("set").reset_index(), "matcher_games", args)
    save(pd.DataFrame(bands(sheets["games"][0])), "matcher_questions", args)
    save(pd.DataFrame(typed_pairs(40 if args.quick else 1)), "matcher_typed_pairs", args)


if __name__ == "__main__":
    main()
