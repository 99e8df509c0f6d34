"""Which answers go with which sort of prompt: a dual encoder over sentence embeddings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from ofakind.resources import resource

from . import archive
from .network import Network
from .vectors import encode
from .wording import NOT, PLAIN, answer_key, opposite, read_category

PATH = resource("models", "writer", "associations.npz")
UNHEARD = 0.3  # added to every answer's count, so that a new one has a chance
_LEAST = -16.0  # log-probability: below it, all answers are as hopeless


def prompt_parts(prompts: Sequence[tuple[str, str]]) -> np.ndarray:
    """For each category and quality: embeddings of the category, its noun, and the scale's ends.

    Embeddings put "hot" next to "cold", so the end that is not wanted is given too. An end with
    no name is zero: "not rusty" is only the far end from "rusty".
    """
    texts = []
    for category, quality in prompts:
        topic = read_category(category)
        texts += [topic.text, topic.noun, quality, opposite(quality)]
    named = [n % 4 < 2 or not (t == PLAIN or t.startswith(NOT)) for n, t in enumerate(texts)]
    parts = encode([text if has else PLAIN for text, has in zip(texts, named, strict=True)])
    return (parts * np.array(named)[:, None]).reshape(len(prompts), -1)


@dataclass(frozen=True, eq=False)
class Associations:
    """An answer's logit is its code times the prompt's, plus the logarithm of its count."""

    answers: list[str]
    counts: np.ndarray
    for_prompts: Network
    for_answers: Network  # what it gives is added to the embedding

    def queries(self, prompts: Sequence[tuple[str, str]]) -> np.ndarray:
        """The code of each category and quality."""
        return self.for_prompts(prompt_parts(prompts))

    def likeliest(self, query: np.ndarray, count: int) -> list[str]:
        """Of the answers that it was fitted to."""
        logits = self._codes @ query + np.log(self.counts + UNHEARD)
        return [self.answers[place] for place in best(logits, count)]

    def evidence(self, queries: np.ndarray, answers: Sequence[str]) -> np.ndarray:
        """For any answers, the log-probability under each query, and then the log-count."""
        places = np.array([self.places.get(answer_key(answer), -1) for answer in answers])
        priors = np.log(self.counts[places] * (places >= 0) + UNHEARD)[:, None]
        totals = np.exp(queries @ self._codes.T) @ (self.counts + UNHEARD)
        chances = self._encode(answers) @ queries.T + priors - np.log(totals)
        return np.hstack([chances.clip(min=_LEAST), priors])

    @cached_property
    def places(self) -> dict[str, int]:
        """Each answer's place, by its key."""
        return {answer_key(answer): place for place, answer in enumerate(self.answers)}

    @cached_property
    def _codes(self) -> np.ndarray:
        return self._encode(self.answers)

    def _encode(self, answers: Sequence[str]) -> np.ndarray:
        vectors = encode(answers)
        return vectors + self.for_answers(vectors)

    def save(self, path: Path) -> None:
        """Write the weights as a NumPy archive."""
        layers = self.for_prompts.parts("prompt") | self.for_answers.parts("reply")
        archive.save(path, answers=self.answers, counts=self.counts, **layers)

    @classmethod
    def load(cls, path: Path) -> "Associations":
        """Read what `save` wrote."""
        stored = archive.load(path)
        networks = Network.of(stored, "prompt"), Network.of(stored, "reply")
        return cls(archive.lines(stored["answers"]), stored["counts"], *networks)


def best(scores: np.ndarray, count: int) -> list[int]:
    """The places of the highest scores, in order."""
    found = np.sort(np.argpartition(-scores, min(count, len(scores) - 1))[:count])
    return found[np.argsort(-scores[found], kind="stable")].tolist()


@cache
def associations() -> Associations:
    """The shipped model."""
    return Associations.load(PATH)
