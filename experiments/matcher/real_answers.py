"""What does it cost to group real people's answers, and how many of the merges are wrong?"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from itertools import combinations

import pandas as pd

from experiments.common import arguments, save
from ofakind.matcher.labelled import Pair
from ofakind.matcher.measuring.peers import entailment

SAMPLE = 400  # pairs, from which entailment's time on all of them is estimated


def adjudicate(sheet: pd.DataFrame, kind: str):
    """The command's groups with an empty cache, its processor seconds and its peak megabytes."""
    command = [sys.executable, "-m", "ofakind", "adjudicate", "-", "--json", "--matcher", kind]
    with tempfile.TemporaryDirectory() as cache:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run(
            command,
            input=sheet.to_csv(index=False).encode(),
            stdout=subprocess.PIPE,
            env=os.environ | {"OFAKIND_CACHE": cache},
            check=True,
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return json.loads(done.stdout), sum(after[:2]) - sum(before[:2]), after.ru_maxrss / 1024


def plain(text: str) -> str:
    return " ".join(text.lower().split())


def themes(folder) -> dict[tuple[str, str], str]:
    """The theme that people gave each answer to each question."""
    lines = (folder / "protoqa" / "dev.crowdsourced.jsonl").read_text("utf-8").splitlines()
    return {
        (plain(row["question"]["original"]), plain(answer)): name
        for row in map(json.loads, lines)
        for name, cluster in row["answers"]["clusters"].items()
        for answer in cluster["answers"]
    }


def merges(groups, theme) -> dict[str, float]:
    """Of the merged pairs of different strings that both have a theme, the share that cross."""
    pairs = [
        [theme.get((plain(group["category"]), answer)) for answer in pair]
        for group in groups
        for pair in combinations(sorted(set(map(plain, group["answers"]))), 2)
    ]
    crossed = [a != b for a, b in pairs if a and b]
    return {"merged": len(crossed), "cross_themes": sum(crossed) / len(crossed)}


def entailment_seconds(pairs: list[Pair], size: int) -> float:
    """The processor seconds that entailment would take on all the pairs, once it is loaded."""
    entailment(pairs[:1], use_cache=False)
    start = time.process_time()
    entailment(random.Random(0).sample(pairs, size), use_cache=False)
    return (time.process_time() - start) * len(pairs) / size


def main():
    args = arguments(__doc__, public_data=True).parse_args()
    sheet = pd.read_csv(args.data / "real_answers.csv", dtype=str, keep_default_na=False)
    sheet = sheet[: 200 if args.quick else None]
    rows = []
    for kind in ("lexical", "light", "full"):  # smallest first, as the peak is that of all so far
        found, seconds, peak = adjudicate(sheet, kind)
        counts = {"groups": len(found["groups"]), "close_calls": len(found["disputes"])}
        wrong = merges(found["groups"], themes(args.data))
        rows.append({"matcher": kind, **counts, **wrong, "seconds": seconds, "peak_mb": peak})
    pairs = [
        Pair(*pair)
        for _, answers in sheet.groupby("category").answer
        for pair in combinations(sorted(set(answers)), 2)
    ]
    peer = entailment_seconds(pairs, 40 if args.quick else SAMPLE)
    table = pd.DataFrame(rows).assign(entailment_pairs=len(pairs), entailment_seconds=peer)
    save(table.assign(times_faster=peer / table.seconds), "matcher_real_answers", args)


if __name__ == "__main__":
    main()
