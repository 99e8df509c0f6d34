"""ProtoQA's training boards, as prompts of this game with answers fit for a family."""

import json
import random
import re
from collections import Counter
from pathlib import Path

from ofakind.bots.writers.family import is_adult
from ofakind.bots.writers.ranker.wording import read_adjective, words
from ofakind.bots.writers.survey import alternatives
from ofakind.language import lexicon
from ofakind.language.vocabulary import Board

_ASIDE = re.compile(
    r"\(.*?\)|\[.*?\]|^.*\b(?:100|according to)\b.*?(?::|\.\.\.)|be (more )?specific.*"
)
_OPENER = re.compile(r"^(?:name|tell me|give me|what is|what's) (?:(?:an?|the|one) )?")
_PEOPLE = 100  # who were asked each question


def split(question: str) -> tuple[str, str]:
    """A question's category and adjective: "name the worst place to nap" has "worst"."""
    text = " ".join(words(_ASIDE.sub(" ", question)))
    rest = _OPENER.sub("", text).split()
    if len(rest) > 1 and _OPENER.match(text):
        if rest[0] in ("most", "least") and len(rest) > 2:
            return " ".join(rest[2:]), " ".join(rest[:2])
        if _is_adjective(rest[0]):
            return " ".join(rest[1:]), rest[0]
        if rest[0] == "something" and _is_adjective(rest[1]):
            return " ".join(["things", *rest[2:]]), rest[1]
    return text, ""


def _is_adjective(word: str) -> bool:
    senses = lexicon.senses(word)
    if word in ("specific", "kind", "other", "another", "one", "some", "most", "many"):
        return False
    if word.endswith("st") and read_adjective(word) != word:
        return True
    return bool(senses) and max(senses, key=lambda entry: entry[1])[0].part == "a"


def training_boards(folder: Path) -> list[Board]:
    """The boards in a fixed random order, less those with an adult question or answer."""
    boards = {}
    for line in (folder / "protoqa" / "train.jsonl").read_text("utf-8").splitlines():
        row = json.loads(line)
        if any(map(is_adult, [row["question"], *row["answers"]])):
            continue
        shares: Counter[str] = Counter()
        people = max(_PEOPLE, sum(row["answers"].values()))
        for label, count in row["answers"].items():
            # A label's first wording is the usual one, and gets twice the share of another.
            names = [name for name in map(str.strip, alternatives(label)) if words(name)]
            for name in names[:1] + names:
                shares[name] += count / people / (len(names) + 1)
        if shares and (prompt := split(row["question"]))[0]:
            boards[prompt] = Board(*prompt, dict(shares.most_common()))
    return random.Random(0).sample(list(boards.values()), len(boards))
