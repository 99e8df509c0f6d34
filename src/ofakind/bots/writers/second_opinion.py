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
from ofakind.bots.writers.ranker.wording import PLAIN, answer_key, question, words
from ofakind.language import lexicon, models
from ofakind.language.completion import Completions, completer
from ofakind.language.vocabulary import Board
from ofakind.resources import resource

PATH = resource("models", "writer", "blend.json")
# It was never tuned to chat, and so guesses people's words better than the `chat` default does.
_MODEL = "HuggingFaceTB/SmolLM2-1.7B"
_FROM_RANKER = 30
_LESSONS, _EPOCHS = 600, 800  # prompts that the blend is fitted to
_FLOOR = 1e-3  # of a probability, so that its logarithm is finite
_KINSHIP = 8.0  # how fast one answer's support for another fades, per unit of cosine
_ARTICLE = re.compile(r"^(?:an?|the|your|his|her|their|my) (?=\w)", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Opinions:
    """The candidates of both, each one's features, and the language model's own probabilities."""

    answers: list[str]
    features: np.ndarray
    said: dict[str, float]  # by `answer_key`


def model_name(chosen: str = "") -> str:
    """The chosen model, else the environment's, else the one that the blend is fitted to."""
    return models.model_name("chat", chosen, _MODEL)


def is_familiar(category: str, adjective: str) -> bool:
    """Whether a prompt is of the shipped decks or was labelled, so that no model is asked."""
    if deck_table().has(category, adjective):
        return True
    return ranker().knowledge.board(category, adjective) is not None


def ask(prompts: Sequence[tuple[str, str]], model: str) -> list[Completions]:
    """How the model would answer each prompt, after a few examples."""
    preamble = resource("data", "vocabulary", "preamble.txt").read_text("utf-8")
    return completer(model, preamble).complete([f"\n{question(*p)}\nAnswers:" for p in prompts])


def opinions(source: Ranker, category: str, adjective: str, heard: Completions) -> Opinions:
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

    chances = np.array([(shares[a], said.get(answer_key(a), 0.0)) for a in answers])
    # "Lose weight" speaks for "losing weight", and a little for "diet".
    vectors = encode(answers)
    pooled = np.exp(_KINSHIP * (vectors @ vectors.T - 1)) @ chances
    starts = [_opening(answer, heard.openings) for answer in answers]
    support = np.log(np.column_stack([chances, pooled, starts]) + _FLOOR)
    asked, traits = set(map(answer_key, words(f"{category} {adjective}"))), []
    for answer, (_, theirs, *_, start) in zip(answers, support, strict=True):
        parts = words(answer)
        is_new, is_phrase = answer_key(answer) not in source.knowledge.items, len(parts) > 1
        echo = sum(answer_key(part) in asked for part in parts) / max(len(parts), 1)
        traits.append(
            (is_new, is_new * theirs, is_phrase, is_phrase * start, echo, lexicon.frequency(answer))
        )
    return Opinions(answers, np.hstack([support, traits], dtype=np.float32), dict(said))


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


def everyday(boards: Sequence[Board]) -> list[Board]:
    """The labelled prompts that are not about a category of the deck, in a fixed shuffle."""
    known = {ANY_KIND, *deck_table().categories}
    found = [b for b in boards if b.adjective != PLAIN and b.category not in known]
    return random.Random(0).sample(found, len(found))


def fit_blend(boards: Sequence[Board], network: Network, model: str) -> Network:
    """How far to trust each, from prompts that are hidden from the ranker's evidence."""
    hidden = [board for board in everyday(boards) if not kept_for_test(board)][:_LESSONS]
    source = Ranker([board for board in boards if board not in hidden], network)
    heard = ask([(board.category, board.adjective) for board in hidden], model)
    examples = []
    for board, completions in zip(hidden, heard, strict=True):
        found = opinions(source, board.category, board.adjective, completions)
        examples.append((found.features, true_shares(found.answers, board)))
    return Network.fit(examples, (), _EPOCHS)


@cache
def shipped_blend() -> Network:
    """The blend that was fitted to the default model."""
    return Network.load(PATH)


@lru_cache(maxsize=5_000)
def blended(category: str, adjective: str, model: str) -> Forecast:
    """What the ranker and the language model expect together."""
    found = opinions(ranker(), category, adjective, ask([(category, adjective)], model)[0])

    def explain(answer: str) -> str:
        reasons: Sequence[str] = ()
        if chance := found.said.get(answer_key(answer)):
            reasons = [f"the language model gives it {chance:.1%}"]
        if not reasons or answer_key(answer) in ranker().knowledge.items:
            reasons = [*reasons, ranker().explain(category, adjective, answer)]
        return "; ".join(reasons)

    shares = shipped_blend().shares(found.features).tolist()
    return Forecast.of(dict(zip(found.answers, shares, strict=True)), explain, CANDIDATES)
