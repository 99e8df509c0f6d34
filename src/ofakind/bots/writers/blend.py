"""The ranker's forecast, blended with what a local language model would say."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from ofakind.bots.writers.forecast import Forecast
from ofakind.bots.writers.ranker.deck import deck_table
from ofakind.bots.writers.ranker.evidence import allowed
from ofakind.bots.writers.ranker.knowledge import ANY_KIND
from ofakind.bots.writers.ranker.network import Network
from ofakind.bots.writers.ranker.ranking import CANDIDATES, Ranker, ranker
from ofakind.bots.writers.ranker.training import kept_for_test, true_shares
from ofakind.bots.writers.ranker.vectors import encode
from ofakind.bots.writers.ranker.wording import PLAIN, answer_key, question, read_category, words
from ofakind.language import lexicon, models
from ofakind.language.completion import Completions, completer
from ofakind.language.vocabulary import Board
from ofakind.resources import resource

PATH = resource("models", "writer", "blend.json")
_FROM_RANKER = 30
_LESSONS, _EPOCHS = 400, 400  # prompts that the blend is fitted to
_FLOOR = 1e-3  # of a probability, so that its logarithm is finite
_KINSHIP = 8.0  # how fast one answer's support for another fades, per unit of cosine
_ARTICLE = re.compile(r"^(?:an?|the|your|his|her|their|my) (?=\w)", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Proposals:
    """The candidates of both, each one's features, and the language model's own probabilities."""

    answers: list[str]
    features: np.ndarray
    said: dict[str, float]  # by `answer_key`


def model_name(chosen: str = "") -> str:
    """The chosen model, else the environment's, else the one that the blend is fitted to."""
    return models.model_name("completion", chosen)


def is_familiar(category: str, adjective: str) -> bool:
    """Whether a prompt is of the shipped decks or was labelled, so that no model is asked."""
    if deck_table().has(category, adjective):
        return True
    return ranker().knowledge.board(category, adjective) is not None


def ask(prompts: Sequence[tuple[str, str]], model: str) -> list[Completions]:
    """How the model would answer each prompt, after a few examples."""
    preamble = resource("data", "vocabulary", "preamble.txt").read_text("utf-8")
    return completer(model, preamble).complete([f"\n{question(*p)}\nAnswers:" for p in prompts])


def proposals(source: Ranker, category: str, adjective: str, heard: Completions) -> Proposals:
    """What a ranker and a language model make of each other's candidates."""
    said: dict[str, float] = defaultdict(float)
    proposed = []
    for ending, chance in sorted(heard.endings.items(), key=lambda entry: -entry[1]):
        if ending.isprintable() and words(answer := _ARTICLE.sub("", ending)):
            proposed.append(answer)
            said[answer_key(answer)] += chance
    shares = source.shares(category, adjective, allowed(proposed, category, adjective))
    ranked = sorted(shares, key=shares.__getitem__, reverse=True)
    answers = [a for n, a in enumerate(ranked) if n < _FROM_RANKER or answer_key(a) in said]

    # Only the two opinions count. Features of an answer's style would learn the labeller's own.
    theirs, vectors = np.array([said.get(answer_key(a), 0.0) for a in answers]), encode(answers)
    # "Lose weight" speaks for "losing weight", and a little for "diet".
    pooled = np.exp(_KINSHIP * (vectors @ vectors.T - 1)) @ theirs
    starts = [_opening(answer, heard.openings) for answer in answers]
    chances = np.column_stack([[shares[answer] for answer in answers], theirs, pooled, starts])
    return Proposals(answers, np.log(chances + _FLOOR, dtype=np.float32), dict(said))


def _opening(answer: str, openings: dict[str, float]) -> float:
    """The chance of the answer's first token: some evidence, even if it was not followed."""
    total = 0.0
    for text in dict.fromkeys((f" {answer.lower()}", f" {answer.capitalize()}")):
        first = text[: len(text.split()[0]) + 1]
        # The start of a long word counts only if it is no word itself: "car" is not "carrot".
        starts = (first[:end] for end in range(len(first), 2, -1))
        found = (s for s in starts if s == first or not _is_common(s))
        total += next((openings[start] for start in found if start in openings), 0.0)
    return total + (0.0 if answer.endswith("s") else openings.get(f" {answer.lower()}s", 0.0))


def _is_common(piece: str) -> bool:
    return lexicon.frequency(piece) > 4 and lexicon.is_word(piece.strip().lower())


def everyday(boards: Sequence[Board]) -> tuple[list[Board], list[Board]]:
    """Of the labelled prompts outside the deck's categories, some to fit to, and the rest."""
    known = {ANY_KIND, *deck_table().categories}
    found = [b for b in boards if b.adjective != PLAIN and b.category not in known]
    found = [b for b in random.Random(0).sample(found, len(found)) if not kept_for_test(b)]
    return found[:_LESSONS], found[_LESSONS:]


def ranker_without(hidden: Sequence[Board], boards: Sequence[Board], network: Network) -> Ranker:
    """A ranker that knows no labelled prompt in the categories of these."""
    topics = {read_category(board.category).text for board in hidden}
    kept = [
        b for b in boards if b.adjective == PLAIN or read_category(b.category).text not in topics
    ]
    return Ranker(kept, network)


def fit_blend(boards: Sequence[Board], network: Network, model: str) -> Network:
    """How far to trust each, on prompts that are new to the ranker."""
    hidden, _ = everyday(boards)
    source = ranker_without(hidden, boards, network)
    heard = ask([(board.category, board.adjective) for board in hidden], model)
    examples = []
    for board, completions in zip(hidden, heard, strict=True):
        found = proposals(source, board.category, board.adjective, completions)
        examples.append((found.features, true_shares(found.answers, board)))
    return Network.fit(examples, (), _EPOCHS)


@cache
def shipped_blend() -> Network:
    """The blend that was fitted to the default model."""
    return Network.load(PATH)


@lru_cache(maxsize=5_000)
def blended(category: str, adjective: str, model: str) -> Forecast:
    """What the ranker and the language model expect together."""
    found = proposals(ranker(), category, adjective, ask([(category, adjective)], model)[0])

    def explain(answer: str) -> str:
        reasons: Sequence[str] = ()
        if chance := found.said.get(answer_key(answer)):
            reasons = [f"the language model gives it {chance:.1%}"]
        if not reasons or answer_key(answer) in ranker().knowledge.items:
            reasons = [*reasons, ranker().explain(category, adjective, answer)]
        return "; ".join(reasons)

    shares = shipped_blend().shares(found.features).tolist()
    return Forecast.of(dict(zip(found.answers, shares, strict=True)), explain, CANDIDATES)
