"""How another checkout of ofakind groups labelled sheets. `games.py` runs this file in it.

It uses only what every release offers, and prints one line of JSON for each set of sheets.
"""

import csv
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from ofakind.matcher import Grouping, Matcher

Labels = dict[str, tuple[str, str]]  # for each answer its thing, and what it is near


def prompts(path: Path) -> Iterator[tuple[str, list[str], Labels]]:
    """Each prompt's category, answers and labels."""
    rows = defaultdict(list)
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            rows[row.get("round"), row["category"], row.get("adjective")].append(row)
    for (_, category, _), given in rows.items():
        labels = {row["answer"]: (row["thing"], row.get("near", "")) for row in given}
        yield category, [row["answer"] for row in given], labels


def truth(labels: Labels, a: str, b: str) -> bool | None:
    """Whether two answers match, or None if the pair is not scored."""
    (thing, near), (other, other_near) = labels[a], labels[b]
    return bool(thing) if thing == other else None if near == other_near != "" else False


def counted(grouping: Grouping, labels: Labels) -> Counter[str]:
    """The pairs of different strings found, missed and falsely joined, and whether all is right."""
    home = {answer: at for at, group in enumerate(grouping) for answer in group}
    names = {(True, True): "found", (True, False): "missed", (False, True): "false"}
    pairs = combinations(labels, 2)
    counts = Counter(names.get((truth(labels, a, b), home[a] == home[b]), "") for a, b in pairs)
    idle = any(len(group) > 1 and not labels[group[0]][0] for group in grouping)
    return counts + Counter(right=not (counts["missed"] or counts["false"] or idle))


def scores(paths: list[Path], review: bool) -> dict[str, float]:
    """The measures of `ofakind evaluate`. Rulings last for a sheet."""
    matcher, total = Matcher(), Counter[str]()
    for path in paths:
        reviewer = matcher.with_rulings(None)
        for category, answers, labels in prompts(path):
            total += counted(matcher.group(answers, category), labels) + Counter(prompts=1)

            def reply(call, labels=labels, total=total):
                total["questions"] += 1
                return truth(labels, call.a, call.b)

            if review:
                reviewer.override = reply
                reviewed = counted(reviewer.group(answers, category), labels)
                total["reviewed"] += reviewed["right"]
    found = {
        "right": total["right"] / total["prompts"],
        "recall": total["found"] / (total["found"] + total["missed"]),
        "precision": total["found"] / (total["found"] + total["false"]),
    }
    if review:
        found["right_after_review"] = total["reviewed"] / total["prompts"]
        found["questions_a_round"] = 3 * total["questions"] / total["prompts"]
    return found


if __name__ == "__main__":
    for name, (files, reviewed) in json.loads(sys.argv[1]).items():
        print(json.dumps({"set": name, **scores(list(map(Path, files)), reviewed)}), flush=True)
