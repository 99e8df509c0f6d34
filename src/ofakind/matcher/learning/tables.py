"""Training pairs drawn from whole tables of labelled answers, where most pairs are easy."""

import csv
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import pandas as pd

from ofakind.language import models
from ofakind.language.embeddings import embedder
from ofakind.matcher import context
from ofakind.matcher.answer import parse
from ofakind.matcher.answer_pair import AnswerPair, Evidence
from ofakind.matcher.labelled import Pair
from ofakind.matcher.reading.non_answers import is_non_answer
from ofakind.matcher.rules.deciding import decide
from ofakind.resources import resource

_GAMES = resource("data", "games")
# A pile has too many pairs to use them all. These shares are kept: of its matches, of its other
# pairs that have a word in common or a high cosine, and of the rest.
_SAME, _ALIKE, _ANY = 0.6, 0.6, 0.025
_HIGH_COSINE = 0.55
_PILE_WEIGHT = 0.5  # of one of a pile's pairs, beside one of a game's


class _Label(NamedTuple):
    thing: str
    near: str


def table_pairs() -> tuple[list[Pair], list[Pair]]:
    """Every pair of answers to a prompt of the training games, and a sample of each pile's."""
    games, piles = (list(dict.fromkeys(_pairs(folder))) for folder in ("train", "piles"))
    return games, list(_sampled(piles))


def surroundings(table: pd.DataFrame, chances: pd.Series) -> pd.DataFrame:
    """What the rest of its table says about each example that comes from a training game."""
    rows = table[table.kind == "table"]
    places = dict(zip(zip(rows.a, rows.b, rows.category, strict=True), rows.index, strict=True))
    known = chances.to_dict()
    found: dict[int, Evidence] = {}
    for category, labels in _prompts("train"):
        answers, weighed = sorted(labels), {}
        for a, b in combinations(answers, 2):
            if (a, b, category) in places:
                weighed[a, b] = known[places[a, b, category]]
            elif (verdict := decide(AnswerPair.of(a, b, category))) is not None:
                weighed[a, b] = verdict.probability
            else:  # held out from training
                weighed[a, b] = float(labels[a].thing == labels[b].thing)
        if len(answers) in context.TABLE_SIZES:
            about = context.surroundings(answers, weighed)
            found |= {places[*key, category]: x for key, x in about if (*key, category) in places}
    return pd.DataFrame(list(found.values()), list(found))


def _prompts(folder: str) -> Iterator[tuple[str, dict[str, _Label]]]:
    """Each prompt's category, and the label of each of its answers."""
    for path in sorted((_GAMES / folder).glob("*.csv")):
        prompts: dict[tuple[str, str], dict[str, _Label]] = defaultdict(dict)
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                if not is_non_answer(row["answer"], row["category"]):
                    label = _Label(row["thing"], row.get("near", ""))
                    prompts[row["category"], row.get("adjective", "")][row["answer"]] = label
        yield from ((category, labels) for (category, _), labels in prompts.items())


def _pairs(folder: str) -> Iterator[Pair]:
    """The pairs of each prompt, less those on which a fair table could rule either way."""
    for category, labels in _prompts(folder):
        for (a, first), (b, second) in combinations(sorted(labels.items()), 2):
            if (same := first.thing == second.thing != "") or not first.near == second.near != "":
                yield Pair(a, b, category, same, "table")


def _sampled(pairs: list[Pair]) -> Iterator[Pair]:
    """Some of the pairs, each with the weight of those that it stands for."""
    texts = sorted({text for pair in pairs for text in (pair.a, pair.b)})
    vectors = embedder(models.DEFAULT_MODELS["embedding"]).encode([parse(t).phrase for t in texts])
    vector = dict(zip(texts, vectors, strict=True))
    for pair in pairs:
        shared = parse(pair.a).content_stems & parse(pair.b).content_stems
        alike = shared or vector[pair.a] @ vector[pair.b] > _HIGH_COSINE
        share = _SAME if pair.label else _ALIKE if alike else _ANY
        if random.Random(repr(pair.question)).random() < share:
            yield replace(pair, kind="pile", weight=_PILE_WEIGHT / share)
