"""The candidates for a prompt, and the features by which the ranker orders them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ofakind.bots.writers.family import is_adult
from ofakind.language import lexicon
from ofakind.language.vocabulary import scales

from . import taxonomy
from .associations import Associations, prompt_vector
from .axes import Axes
from .knowledge import Knowledge, setting
from .vectors import encode, unit
from .wording import NOT, PLAIN, Topic, answer_key, opposite, read_adjective, read_category, words

# How fast a board's vote fades with its distance from the prompt, per unit of cosine.
_SHARP, _SOFT = 20.0, 7.0
_FLOOR = 1e-3  # of a share, so that its logarithm is finite
_BY_CATEGORY, _BY_PROMPT, _BY_PEOPLE = 40, 45, 35  # candidates
_MEMO = 256  # categories or adjectives: a whole deck of each


@dataclass(frozen=True, eq=False)
class Evidence:
    """One row of features for each candidate."""

    answers: list[str]
    features: np.ndarray


@dataclass(frozen=True, eq=False)
class _Side:
    """What the category says by itself, or the adjective."""

    weights: np.ndarray  # of each board, in each of several ways of being near
    probes: np.ndarray  # directions on which candidates are projected
    lead: np.ndarray  # a rough score of each item, to shortlist by
    context: list[float]


class Witness:
    """Gathers evidence from one body of knowledge, and from what people are known to say."""

    def __init__(self, knowledge: Knowledge, people: Associations) -> None:
        self.knowledge, self._people, self._axes = knowledge, people, Axes(knowledge)
        self._category = lru_cache(_MEMO)(self._weigh_category)
        self._quality = lru_cache(_MEMO)(self._weigh_quality)
        self._spelling_use = lru_cache(_MEMO)(self._count_spellings)

    def evidence(self, category: str, adjective: str, extra: Sequence[str] = ()) -> Evidence:
        """The candidates that the knowledge, people and the lexicon offer, and any `extra`."""
        known, topic = self.knowledge, read_category(category)
        what, how = self._category(category), self._quality(read_adjective(adjective))
        prompt = prompt_vector(category, adjective)
        expected = self._people.shares(prompt)
        # As wholes, "Cold Things" is near Things with Cold.
        wholes = known.prompt_cosines(prompt)
        drawn = np.stack([self._support(_fade(wholes, rate)) for rate in (_SHARP, 2 * _SOFT)], 1)

        lead = _log(self._support(self.closeness(category, adjective)) + drawn[:, 1])
        names = self._candidates(category, lead + (what.lead / 2 + how.lead), expected)
        answers = allowed([*names, *extra], category, adjective)

        keys = list(map(answer_key, answers))
        items = np.array([known.items.get(key, -1) for key in keys])
        vectors = known.vectors[items]
        if (new := np.flatnonzero(items < 0)).size:
            vectors[new] = encode([answers[row] for row in new])
        # Each way of being near the category, with each way of being near the quality.
        votes = known.votes[items]
        support = np.hstack([_scaled(votes, row) @ how.weights.T for row in what.weights])
        support *= (items >= 0)[:, None] / ((what.weights @ how.weights.T).ravel() + 0.5)
        places = np.array([self._people.places.get(key, -1) for key in keys])
        said = np.column_stack([expected[places], np.exp(self._people.bias[places]) / 100])
        fits = vectors @ np.vstack([what.probes, how.probes, unit(prompt @ self._people.mapping)]).T
        # How far each stands out among the category's usual members, on the quality's axis.
        usual = known.vectors[_best(what.lead, _BY_CATEGORY // 2)] @ how.probes[-1]
        extreme = (vectors @ how.probes[-1] - usual.mean()) / (usual.std() + 1e-9)
        columns = (
            extreme.clip(-4, 4)[:, None],
            _log(support),
            _log(drawn[items] * (items >= 0)[:, None]),
            _log(said * (places >= 0)[:, None]),
            fits - fits.mean(axis=0),
            [_describe(answer, topic) for answer in answers],
            [[*what.context, *how.context, wholes.max()]] * len(answers),
        )
        return Evidence(answers, np.hstack(columns, dtype=np.float32))

    def closeness(self, category: str, adjective: str) -> np.ndarray:
        """How much each known board has to say about a prompt."""
        own, near, wide, *_ = self._category(category).weights
        _, _, same, kin, _ = self._quality(read_adjective(adjective)).weights
        return (own + near + 0.1 * wide) * (same + 0.1 * kin + 0.02)

    def _candidates(self, category: str, lead: np.ndarray, expected: np.ndarray) -> list[str]:
        known, what = self.knowledge, self._category(category)
        shortlist = [*_best(lead, _BY_PROMPT), *_best(what.lead, _BY_CATEGORY)]
        names = [self._spelling(item, category) for item in shortlist]
        for name in (self._people.answers[place] for place in _best(expected, _BY_PEOPLE)):
            item = known.items.get(answer_key(name))
            names.append(name if item is None else self._spelling(item, category))
        if not what.weights[0] @ known.is_list:
            names += taxonomy.members(taxonomy.meanings(read_category(category)))
        return names

    def _support(self, weights: np.ndarray) -> np.ndarray:
        return self.knowledge.votes @ weights.astype("f") / weights.sum()

    def _weigh_category(self, category: str) -> _Side:
        known, topic = self.knowledge, read_category(category)
        vector, noun = encode([topic.text, topic.noun])
        own = known.own(category)
        cosines = np.maximum((known.category_vectors @ vector)[known.board_category], own)
        nouns = (known.noun_vectors @ noun)[known.board_category]
        near, wide = _fade(cosines, _SHARP), _fade(cosines, _SOFT)
        alike = _fade(nouns, _SHARP) * np.sqrt(wide)
        place = setting(vector, noun)
        there = _fade((known.setting_vectors @ place)[known.board_category], _SHARP)
        weights = np.array([own, near * ~own, wide, alike, there, np.ones(len(own))], "f")
        listed = _fade(cosines * known.is_list, _SHARP)
        usual = self._support(listed) + self._support(near) + self._support(alike + there) / 2
        members = _best(usual, _BY_CATEGORY)
        typical = unit(usual[members] @ known.vectors[members])
        # Whether such a category is answered with proper names: "Hamlet", and not "play".
        named = [known.item_spellings[item][0][0].isupper() for item in members]
        context = [(cosines * known.is_list).max(), cosines.max(), nouns.max(), own.max()]
        context += [np.average(named, weights=usual[members]), np.log(len(topic.text.split()))]
        lead = _log(usual) + 8 * (known.vectors @ place)
        return _Side(weights, np.array([vector, noun, place, typical]), lead, context)

    def _weigh_quality(self, quality: str) -> _Side:
        known, sign = self.knowledge, -1 if quality.startswith(NOT) else 1
        vector = sign * encode([quality.removeprefix(NOT)])[0]
        compares = quality != PLAIN
        kinship = self._axes.kinship(quality) * compares
        same = np.exp(_SHARP / 2 * (known.quality_vectors @ vector - 1)) * (kinship >= 0)
        against = (-kinship).clip(min=0) ** 2 / 4
        if opposite(quality) in known.qualities:
            against[known.qualities[opposite(quality)]] = 1
        by_quality = np.array([same, kinship.clip(min=0) ** 3, against])[:, known.board_quality]
        weights = np.vstack([known.is_list, ~known.is_list, by_quality], dtype="f")
        weights = np.asfortranarray(weights)  # as the sparse products want it
        axis = self._axes.direction(quality) * compares
        has = known.vectors @ axis
        lead = 0.3 * has / (has.std() + 1e-9) + 4 * (known.vectors @ vector)
        context = [compares, quality in scales(), np.log1p(weights[2].sum())]
        return _Side(weights, np.array([vector * compares, axis]), lead * compares, context)

    def _count_spellings(self, category: str) -> np.ndarray:
        own, near, *_ = self._category(category).weights
        known = self.knowledge
        return np.bincount(known.entry_spelling, (10 * own + near)[known.entry_board])

    def _spelling(self, item: int, category: str) -> str:
        """The spelling that categories like this one use: Turkey or turkey, glass or glasses."""
        known = self.knowledge
        if len(spellings := known.item_spellings[item]) == 1:
            return spellings[0]
        use = self._spelling_use(category)
        return max(spellings, key=lambda spelling: use[known.spellings[spelling]])


@lru_cache(maxsize=50_000)
def _describe(answer: str, topic: Topic) -> tuple[float, ...]:
    """What the lexicon and its own words say of an answer in a category."""
    own, above = taxonomy.lineage(answer)
    wanted, parts = taxonomy.meanings(topic), words(answer)
    echoes = set(map(answer_key, parts)) & set(map(answer_key, topic.text.split()))
    return (
        not wanted.isdisjoint(above),
        any(not own.isdisjoint(lexicon.ancestors(id)) or id in own for id in wanted),
        len(echoes) / max(len(parts), 1),
        lexicon.frequency(answer),
        len(parts),
        answer[0].isupper(),
    )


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


def _scaled(votes: Any, weights: np.ndarray) -> Any:
    """Sparse votes with each board's column scaled. `multiply` takes several times as long."""
    parts = votes.data * weights[votes.indices], votes.indices, votes.indptr
    return type(votes)(parts, votes.shape)


def _fade(cosines: np.ndarray, rate: float) -> np.ndarray:
    return np.exp(rate * (cosines - cosines.max()))


def _log(support: np.ndarray) -> np.ndarray:
    return np.log1p(support / _FLOOR)


def _best(scores: np.ndarray, count: int) -> list[int]:
    return sorted(np.argpartition(-scores, min(count, len(scores) - 1))[:count].tolist())
