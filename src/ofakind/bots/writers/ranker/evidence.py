"""The candidates for a prompt, and the features by which the ranker orders them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ofakind.language import lexicon
from ofakind.language.vocabulary import Board

from . import taxonomy
from .knowledge import Knowledge
from .vectors import encode, unit
from .wording import PLAIN, Topic, answer_key, read_adjective, read_category, words

# How fast a board's vote fades with its distance from the prompt, per unit of cosine.
_SHARP, _SOFT = 20.0, 7.0
_FLOOR = 1e-3  # of support, so that its logarithm is finite
# How many candidates come from the category alone, and from the whole prompt.
_BY_CATEGORY, _BY_PROMPT = 40, 50
# Nearness to these tells the ranker what sort of prompt it has.
LANDMARKS = ("thing", PLAIN, "common", "popular", "good", "bad")
_MEMO = 256  # categories or adjectives: a whole deck of each


@dataclass(frozen=True, eq=False)
class Evidence:
    """One row of features for each candidate."""

    answers: list[str]
    features: np.ndarray


@dataclass(frozen=True, eq=False)
class _Side:
    """What the category says by itself, or the adjective."""

    cosines: np.ndarray  # with each board's category, or adjective
    prompt_cosines: np.ndarray  # with each board's whole prompt
    vector: np.ndarray
    probes: np.ndarray  # directions on which candidates are projected
    support: np.ndarray  # items by kinds of support
    lead: np.ndarray  # a rough score of each item, to shortlist by
    context: list[float]


class Witness:
    """Gathers evidence from one body of knowledge."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._category = lru_cache(_MEMO)(self._weigh_category)
        self._quality = lru_cache(_MEMO)(self._weigh_quality)
        self._traits = lru_cache(50_000)(self._weigh_answer)
        self._spelling_use = lru_cache(_MEMO)(self._count_spellings)

    def evidence(self, category: str, adjective: str, extra: Sequence[str] = ()) -> Evidence:
        """The candidates that the knowledge and the lexicon offer, and any `extra` ones."""
        known = self.knowledge
        topic, quality = read_category(category), read_adjective(adjective)
        what, how = self._category(topic), self._quality(quality)
        both = self.closeness(category, adjective)
        whole = (what.prompt_cosines + how.prompt_cosines) / np.linalg.norm(
            what.vector + how.vector
        )
        weights = [_fade(both, _SHARP), _fade(both, 2 * _SOFT), _fade(whole, _SHARP)]
        drawn = np.stack([known.votes(weight) for weight in weights], axis=1)

        lead = _log(drawn[:, 1] + drawn[:, 2]) + 0.5 * (what.lead + how.lead)
        shortlist = [*_best(lead, _BY_PROMPT), *_best(what.lead, _BY_CATEGORY)]
        names = [self._spelling(item, topic) for item in dict.fromkeys(shortlist)]
        if topic.text not in known.listed:
            names += taxonomy.members(taxonomy.meanings(topic))
        answers = allowed([*names, *extra], category, adjective)

        items = np.array([known.items.get(answer_key(answer), -1) for answer in answers])
        vectors = known.vectors[items]
        if (new := np.flatnonzero(items < 0)).size:
            vectors[new] = encode([answers[row] for row in new])
        support = np.hstack([what.support[items], how.support[items], drawn[items]])
        support = _log(np.column_stack([support, known.popularity[items]]) * (items >= 0)[:, None])
        near = _best(both, 20)
        usual = unit(weights[1][near] @ known.board_vectors[near])
        fits = vectors @ np.vstack([what.probes, how.probes, usual]).T
        traits = np.array([self._traits(answer, topic) for answer in answers])
        context = [*what.context, *how.context, both.max(), whole.max(), traits[:, 0].mean()]
        columns = support, fits, fits - fits.mean(axis=0), traits, [context] * len(answers)
        return Evidence(answers, np.hstack(columns, dtype=np.float32))

    def closeness(self, category: str, adjective: str) -> np.ndarray:
        """How near each known board is to a prompt."""
        what = self._category(read_category(category))
        return 0.6 * what.cosines + 0.4 * self._quality(read_adjective(adjective)).cosines

    def nearest_list(self, category: str) -> tuple[Board, float]:
        """The member list whose category is most like this one, and the cosine between them."""
        cosines = self._category(read_category(category)).cosines * self.knowledge.is_list
        return self.knowledge.boards[cosines.argmax()], cosines.max()

    def _weigh_category(self, topic: Topic) -> _Side:
        known = self.knowledge
        vector, noun, setting = encode([topic.text, topic.noun, topic.setting])
        cosines, nouns, settings = (
            (table @ probe)[known.board_category]
            for table, probe in (
                (known.category_vectors, vector),
                (known.noun_vectors, noun),
                (known.setting_vectors, setting),
            )
        )
        bare = (known.category_vectors @ noun)[known.board_category]
        lists = known.is_list
        weights = [
            _fade(cosines * lists, 2 * _SHARP),
            _fade(cosines * lists, 2 * _SOFT),
            _fade(cosines * ~lists, _SHARP),
            _fade(cosines, _SOFT),
            _fade(bare * lists, _SHARP),
            _fade(nouns, _SHARP),
            _fade(settings, _SHARP),
            _fade((nouns + settings + cosines) / 3, _SHARP),
        ]
        support = np.stack([known.votes(weight) for weight in weights], axis=1)
        typical = unit(weights[-1] @ known.board_vectors)
        probes = np.vstack([vector, noun, setting, unit(vector @ known.to_kind), typical])
        lead = _log(support @ [3, 1, 1, 1, 0.5, 0.5, 0.5, 1]) + 4 * (known.vectors @ vector)
        context = [(cosines * lists).max(), cosines.max(), (bare * lists).max(), settings.max()]
        context += [np.log(len(topic.text.split())), noun @ encode(LANDMARKS)[0]]
        return _Side(cosines, self._with_prompts(vector), vector, probes, support, lead, context)

    def _weigh_quality(self, quality: str) -> _Side:
        known = self.knowledge
        vector, likeness = encode([quality])[0], known.likeness(quality)
        cosines = likeness[known.board_quality]
        weights = [
            _fade(cosines * ~known.is_exemplar, _SHARP),
            _fade(cosines * ~known.is_list, _SOFT),
            _fade(cosines * known.is_exemplar, _SHARP),
            _fade(cosines * known.is_exemplar, _SOFT),
        ]
        support = np.stack([known.votes(weight) for weight in weights], axis=1)
        support = np.column_stack([support, 30 * support / (known.popularity[:, None] + 1)])
        axes = unit(_fade(likeness, _SOFT) @ known.axes), unit(vector @ known.to_axis)
        exemplary = unit(weights[2] @ known.board_vectors - known.exemplar_centre)
        probes = np.vstack([vector, *axes, exemplary])
        lead = 0.3 * _log(support[:, 0]) + known.vectors @ (10 * vector + 10 * axes[0])
        plain = (encode(LANDMARKS) @ vector).tolist()
        context = [likeness.max(), (cosines * known.is_exemplar).max()]
        context += [np.log1p((cosines > 0.95).sum()), *plain]
        return _Side(cosines, self._with_prompts(vector), vector, probes, support, lead, context)

    def _with_prompts(self, vector: np.ndarray) -> np.ndarray:
        """A prompt's vector is the sum of its parts', so "Cold Things" is near Things + Cold."""
        known = self.knowledge
        categories = (known.category_vectors @ vector)[known.board_category]
        qualities = (known.quality_vectors @ vector)[known.board_quality]
        return (categories + qualities) / known.prompt_lengths

    def _weigh_answer(self, answer: str, topic: Topic) -> tuple[float, ...]:
        own, above = taxonomy.lineage(answer)
        wanted, parts = taxonomy.meanings(topic), words(answer)
        echoes = set(map(answer_key, parts)) & set(map(answer_key, topic.text.split()))
        return (
            not wanted.isdisjoint(above),
            any(not own.isdisjoint(lexicon.ancestors(id)) or id in own for id in wanted),
            bool(own),
            len(echoes) / max(len(parts), 1),
            lexicon.frequency(answer),
            len(parts),
            answer[0].isupper(),
        )

    def _count_spellings(self, topic: Topic) -> np.ndarray:
        known = self.knowledge
        weights = _fade(self._category(topic).cosines, _SHARP)
        return np.bincount(known.entry_spelling, weights[known.entry_board])

    def _spelling(self, item: int, topic: Topic) -> str:
        """The spelling that categories like this one use: Turkey or turkey, glass or glasses."""
        known = self.knowledge
        if len(spellings := known.item_spellings[item]) == 1:
            return spellings[0]
        use = self._spelling_use(topic)
        return max(spellings, key=lambda spelling: use[known.spellings[spelling]])


def allowed(names: Iterable[str], category: str, adjective: str) -> list[str]:
    """Each name once, but for those that only repeat the prompt."""
    topic, quality = read_category(category), read_adjective(adjective)
    nouns = (category, topic.text, topic.phrase, topic.noun)
    echoes = (
        *nouns,
        adjective,
        quality,
        *(f"{a} {n}" for a in (adjective, quality) for n in nouns),
    )
    found = dict.fromkeys(map(answer_key, echoes), "")
    for name in names:
        found.setdefault(answer_key(name), name)
    return [name for name in found.values() if name]


def _fade(cosines: np.ndarray, rate: float) -> np.ndarray:
    weights = np.exp(rate * (cosines - cosines.max()))
    return weights / weights.sum()


def _log(support: np.ndarray) -> np.ndarray:
    return np.log1p(support / _FLOOR)


def _best(scores: np.ndarray, count: int) -> list[int]:
    return sorted(np.argpartition(-scores, min(count, len(scores) - 1))[:count].tolist())
