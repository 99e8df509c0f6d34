"""The candidates for a prompt, and the features by which the ranker orders them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from ofakind.bots.writers.family import is_adult

from .associations import Associations, best
from .knowledge import Knowledge
from .vectors import encode, unit
from .wording import NOT, PLAIN, answer_key, opposite, read_adjective, read_category, words

# How fast a board's vote fades with its distance from the prompt, per unit of cosine.
_SHARP, _SOFT = 20.0, 7.0
_FLOOR = 1e-3  # of a share, so that its logarithm is finite
_CANDIDATES = 45  # from the nearest boards, and as many from the associations
_BOARDS, _LEADERS = 30, 12  # whose first answers are candidates
_MEMO = 128  # categories or adjectives: a whole deck of each


class Witness:
    """Gathers evidence from one body of knowledge, and from the associations."""

    def __init__(self, knowledge: Knowledge, associations: Associations) -> None:
        self.knowledge, self._associations = knowledge, associations
        self._categories = encode(list(knowledge.categories))
        self._words, self._directions = self._read_qualities(list(knowledge.qualities))
        self._by_category = lru_cache(_MEMO)(self._weigh_category)
        self._by_quality = lru_cache(_MEMO)(self._weigh_quality)

    def evidence(
        self, category: str, adjective: str, extra: Sequence[str] = ()
    ) -> tuple[list[str], np.ndarray]:
        """The candidates, any `extra` ones among them, and a row of features for each."""
        known, topic, quality = self.knowledge, read_category(category), read_adjective(adjective)
        asked = [(category, end) for end in (quality, PLAIN, opposite(quality))]
        queries = self._associations.queries(asked)
        nearest = (known.boards[n] for n in best(self.closeness(category, adjective), _BOARDS))
        names = [*dict.fromkeys(a for board in nearest for a in [*board.shares][:_LEADERS])]
        names = [*names[:_CANDIDATES], *self._associations.likeliest(queries[0], _CANDIDATES)]
        answers = allowed([*names, *extra], category, adjective)

        # Each way of being near the category, with each way of being near the quality.
        (what, nearness), how = self._by_category(category), self._by_quality(quality)
        weights = (what[:, None] * how).reshape(-1, len(known.boards))
        items = np.array([known.items.get(answer_key(answer), -1) for answer in answers])
        support = known.votes[items] @ weights.T * (items >= 0)[:, None] / (weights.sum(1) + 0.5)
        chances = self._associations.evidence(queries, answers)
        probes = np.vstack([encode([topic.text, topic.noun]), _signed([quality])])
        fits = encode(answers) @ probes.T
        prompt_words = {*map(answer_key, topic.text.split())}
        echoes = [
            np.mean([answer_key(w) in prompt_words for w in words(a) or [a]]) for a in answers
        ]
        names_one = [answer[0].isupper() for answer in answers]
        # Whether such a prompt is answered with proper names: "Hamlet", and not "play".
        named = np.average(names_one, weights=np.exp(chances[:, 0]))
        context = [*nearness, named, quality == PLAIN, *np.log1p([how[2].sum(), len(prompt_words)])]
        columns = np.log1p(support / _FLOOR), chances, fits - fits.mean(axis=0), echoes, names_one
        return answers, np.column_stack([*columns, [context] * len(answers)]).astype("f")

    def closeness(self, category: str, adjective: str) -> np.ndarray:
        """How much each known board has to say about a prompt."""
        own, near, wide = self._by_category(category)[0]
        listed, _, kindred, same = self._by_quality(read_adjective(adjective))
        return (own + near + 0.1 * wide) * (same + 0.5 * kindred + 0.2 * listed + 0.05)

    def _weigh_category(self, category: str) -> tuple[np.ndarray, list[float]]:
        """The boards of this very category, of near ones and of loosely near ones; and how near."""
        known, own = self.knowledge, self.knowledge.own(category)
        cosines = self._categories @ encode([read_category(category).text])[0]
        cosines = np.maximum(cosines[known.board_category], own)
        near, wide = (np.exp(rate * (cosines - cosines.max())) for rate in (_SHARP, _SOFT))
        nearness = [own.max(), cosines.max(), (cosines * known.is_list).max()]
        return np.array([own, near * ~own, wide], "f"), nearness

    def _weigh_quality(self, quality: str) -> np.ndarray:
        """The lists, the other boards, those of a kindred quality, and those of the same one."""
        known, (word, direction) = self.knowledge, self._read_qualities([quality])
        kinship = self._directions @ direction[0]
        same = np.exp(_SHARP / 2 * (self._words @ word[0] - 1)) * (kinship > 0)
        alike = np.array([np.exp(_SOFT * (kinship - 1)), same])[:, known.board_quality]
        return np.vstack([known.is_list, ~known.is_list, alike], dtype="f")

    def _read_qualities(self, qualities: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Each one's embedding, and the direction in which it moves answers from its opposite's."""
        ends = [("things", end) for quality in qualities for end in (quality, opposite(quality))]
        codes = self._associations.queries(ends)
        return _signed(qualities), unit(codes[::2] - codes[1::2])


def _signed(qualities: Sequence[str]) -> np.ndarray:
    signs = [-1 if quality.startswith(NOT) else quality != PLAIN for quality in qualities]
    return encode([quality.removeprefix(NOT) for quality in qualities]) * np.c_[signs].astype("f")


def allowed(names: Iterable[str], category: str, adjective: str) -> list[str]:
    """Each name once, but for those that only repeat the prompt or are for adults."""
    topic = read_category(category)
    nouns = (category, topic.text, topic.phrase, topic.noun)
    adjectives = (adjective, read_adjective(adjective))
    echoes = (*nouns, *adjectives, *(f"{a} {n}" for a in adjectives for n in nouns))
    found = dict.fromkeys(map(answer_key, echoes), "")
    for name in names:
        found.setdefault(answer_key(name), name)
    return [name for name in found.values() if name and not is_adult(name)]
