"""Training pairs drawn from whole tables of labelled answers, where most pairs are easy."""

import csv
import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import pandas as pd

from ofakind.matcher import context
from ofakind.matcher.answer import parse
from ofakind.matcher.answer_pair import AnswerPair
from ofakind.matcher.labelled import Pair
from ofakind.matcher.reading.non_answers import is_non_answer
from ofakind.matcher.rules.deciding import decide
from ofakind.resources import resource

_GAMES = resource("data", "games")
# A pile has too many pairs to use them all. These shares are kept: of its matches, of its other
# pairs that have a word in common, and of the rest.
_SAME, _NEAR, _ANY = 0.6, 0.5, 0.08
_PILE_WEIGHT = 0.3  # of one of a pile's pairs, beside one of a game's


def table_pairs() -> tuple[list[Pair], list[Pair]]:
    """Every pair of answers to a prompt of the training games, and a sample of each pile's."""
    games, piles = (list(dict.fromkeys(_pairs(folder))) for folder in ("train", "piles"))
    return games, list(filter(None, map(_sampled, piles)))


def surroundings(table: pd.DataFrame, chances: pd.Series) -> pd.DataFrame:
    """What the rest of its table says about each example that comes from a training game."""
    rows = table[table.kind == "table"]
    places = dict(zip(zip(rows.a, rows.b, rows.category, strict=True), rows.index, strict=True))
    known, found = chances.to_dict(), {}
    for category, meant in _prompts("train"):
        answers, weighed = sorted(meant), {}
        for a, b in combinations(answers, 2):
            if (a, b, category) in places:
                weighed[a, b] = known[places[a, b, category]]
            elif (verdict := decide(AnswerPair.of(a, b, category))) is not None:
                weighed[a, b] = verdict.probability
            else:  # held out from training
                weighed[a, b] = float(meant[a] == meant[b])
        if len(answers) in context.TABLE_SIZES:
            about = context.surroundings(answers, weighed)
            found |= {places[*key, category]: x for key, x in about if (*key, category) in places}
    return pd.DataFrame.from_dict(found, orient="index")


def _prompts(folder: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each prompt's category, and the thing that each of its answers means."""
    for path in sorted((_GAMES / folder).glob("*.csv")):
        prompts: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                if not is_non_answer(row["answer"], row["category"]):
                    prompts[row["category"], row.get("adjective", "")][row["answer"]] = row["thing"]
        yield from ((category, meant) for (category, _), meant in prompts.items())


def _pairs(folder: str) -> Iterator[Pair]:
    for category, meant in _prompts(folder):
        for a, b in combinations(sorted(meant), 2):
            yield Pair(a, b, category, meant[a] == meant[b] != "", "table")


def _sampled(pair: Pair) -> Pair | None:
    near = not parse(pair.a).content_stems.isdisjoint(parse(pair.b).content_stems)
    share = _SAME if pair.label else _NEAR if near else _ANY
    if random.Random(repr(pair.question)).random() >= share:
        return None
    return Pair(*pair.question, pair.label, "pile", _PILE_WEIGHT / share)
