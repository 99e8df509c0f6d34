"""How often is the matcher right on unseen hard pairs and on public ones, beside its peers?"""

from dataclasses import replace

import pandas as pd

from experiments.common import arguments, save
from ofakind import Matcher
from ofakind.matcher.labelled import pairs_in, shipped_pairs
from ofakind.matcher.learning.derived import derived_pairs
from ofakind.matcher.measuring.evaluation import evaluate, evaluate_steps
from ofakind.matcher.measuring.peers import PEERS
from ofakind.matcher.pair_files import read_pairs
from ofakind.resources import resource


def blind_pairs():
    """The blind pairs, without those that the matcher was fitted on in any category."""
    seen = {pair.keys for pair in (*shipped_pairs("train"), *derived_pairs())}
    return [pair for pair in pairs_in(resource("data", "pairs", "blind")) if pair.keys not in seen]


def public_pairs(folder):
    """All the files as one set, in which each file's kinds count apart."""
    return [
        replace(pair, kind=f"{path.stem} {pair.kind}")
        for path in sorted((folder / "pairs").glob("*.tsv"))
        for pair in read_pairs(path, labelled=True)
    ]


def measure(pairs):
    """The full matcher's evaluation, with the two smaller matchers among the methods."""
    full = evaluate(pairs, Matcher(), list(PEERS))
    smaller = [evaluate(pairs, Matcher(kind)) for kind in ("light", "lexical")]
    methods = [full.methods[:1], *(found.methods for found in smaller), full.methods[1:]]
    kinds = pd.concat([full.kinds, *(found.kinds.iloc[:, -1] for found in smaller)], axis=1)
    return replace(full, methods=pd.concat(methods), kinds=kinds)


def main():
    args = arguments(__doc__, public_data=True).parse_args()
    step = 50 if args.quick else 1
    hard = shipped_pairs("test")[::step]
    found = {
        "hard pairs": measure(hard),
        "blind pairs": measure(blind_pairs()[::step]),
        "public pairs": measure(public_pairs(args.data)[::step]),
    }
    for name in ("methods", "kinds"):
        tables = {data: getattr(tables, name) for data, tables in found.items()}
        save(pd.concat(tables, names=["data"]).reset_index("data"), f"matcher_{name}", args)
    save(found["hard pairs"].calibration, "matcher_calibration", args)
    save(evaluate_steps(hard, "full"), "matcher_steps", args)
    columns = ["category", "a", "b", "label", "kind", "probability", "sure", "rule", "reason"]
    save(found["hard pairs"].verdicts.query("match != label")[columns], "matcher_mistakes", args)


if __name__ == "__main__":
    main()
