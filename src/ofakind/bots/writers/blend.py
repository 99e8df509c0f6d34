"""The ranker's forecast, blended with what a local language model would say."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from ofakind.bots.writers.forecast import Forecast
from ofakind.bots.writers.opinion import ask
from ofakind.bots.writers.ranker.boards import as_said
from ofakind.bots.writers.ranker.deck import deck_table
from ofakind.bots.writers.ranker.evidence import allowed
from ofakind.bots.writers.ranker.network import Network
from ofakind.bots.writers.ranker.ranking import CANDIDATES, Ranker, ranker
from ofakind.bots.writers.ranker.vectors import encode
from ofakind.bots.writers.ranker.wording import answer_key, words
from ofakind.language.completion import Endings
from ofakind.resources import resource

PATH = resource("models", "writer", "blend.npz")
_FROM_RANKER = 30
_FLOOR = 1e-3  # of a probability, so that its logarithm is finite
_KINSHIP = 8.0  # how fast one answer's support for another fades, per unit of cosine
_ARTICLE = re.compile(r"^(?:an?|the|your|his|her|their|my) (?=\w)", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Proposals:
    """The candidates of both, each one's features, and the language model's own probabilities."""

    answers: list[str]
    features: np.ndarray
    said: dict[str, float]  # by `answer_key`


def is_familiar(category: str, adjective: str, dialect: str) -> bool:
    """Whether a prompt is of the shipped decks or in the data, so that no model is asked."""
    if deck_table(dialect).has(category, adjective):
        return True
    return bool(ranker(dialect).knowledge.answering(category, adjective))


def proposals(source: Ranker, category: str, adjective: str, heard: Endings) -> Proposals:
    """What a ranker and a language model make of each other's candidates."""
    endings: dict[str, float] = defaultdict(float)
    for ending, chance in sorted(heard.items(), key=lambda entry: -entry[1]):
        if ending.isprintable() and words(answer := _ARTICLE.sub("", ending)):
            endings[answer] += chance
    proposed = as_said(endings, category, source.dialect)
    said: dict[str, float] = defaultdict(float)
    for answer, chance in proposed.items():
        said[answer_key(answer)] += chance
    shares = source.shares(category, adjective, allowed(proposed, category, adjective))
    shares = as_said(shares, category, source.dialect)
    ranked = allowed(sorted(shares, key=shares.__getitem__, reverse=True), category, adjective)
    answers = [a for n, a in enumerate(ranked) if n < _FROM_RANKER or answer_key(a) in said]

    theirs, vectors = np.array([said.get(answer_key(a), 0.0) for a in answers]), encode(answers)
    ours = np.array([shares[answer] for answer in answers])
    # "Lose weight" speaks for "losing weight", and a little for "diet".
    kinship = np.exp(_KINSHIP * (vectors @ vectors.T - 1))
    chances = np.column_stack([ours, theirs, kinship @ theirs])
    return Proposals(answers, np.log(chances + _FLOOR, dtype=np.float32), dict(said))


@cache
def shipped_blend() -> Network:
    """The blend that was fitted to the default model."""
    return Network.load(PATH)


@lru_cache(maxsize=5_000)
def blended(category: str, adjective: str, dialect: str, model: str) -> Forecast:
    """What the ranker and the language model expect together."""
    source = ranker(dialect)
    found = proposals(source, category, adjective, ask([(category, adjective)], dialect, model)[0])

    def explain(answer: str) -> str:
        reasons: Sequence[str] = ()
        if chance := found.said.get(answer_key(answer)):
            reasons = [f"the language model gives it {chance:.1%}"]
        if not reasons or answer_key(answer) in source.knowledge.items:
            reasons = [*reasons, source.explain(category, adjective, answer)]
        return "; ".join(reasons)

    shares = shipped_blend().shares(found.features).tolist()
    return Forecast.of(dict(zip(found.answers, shares, strict=True)), explain, CANDIDATES)
