"""Which pairs of a long list of answers are worth weighing, and which of those worth reading."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel
from scipy.cluster.hierarchy import DisjointSet

from ofakind.language import facts, spelling
from ofakind.matcher.answer import Answer, function_words, join, parse
from ofakind.matcher.grouping import Key, sorted_key
from ofakind.matcher.meanings import meanings
from ofakind.matcher.reading.pairing import meaning_keys
from ofakind.matcher.reading.readings import readings
from ofakind.matcher.verdict import Verdict

ALL_PAIRS_UP_TO = 16  # distinct answers; a real table never has more
_GLANCE_UP_TO = 32
_NEIGHBOURS = 4
_LEAST_LIKENESS = 0.6  # of spelling
_LEAST_COSINE = 0.25
_ROWS_AT_ONCE = 256
_FITTING_THINGS = 3  # that a clue is looked up under
_RARE_HINT = 12  # answers that have it
_READINGS_EACH = 2
_MOST_FLOOR = 0.3


def candidates(
    answers: Sequence[str], category: str, embed: Callable[[Sequence[str]], np.ndarray] | None
) -> list[Key]:
    """Each of many sorted answers with its nearest in form and in meaning."""
    if len(answers) <= _GLANCE_UP_TO:
        return list(combinations(answers, 2))
    found = set(_sharing_a_key(answers, category))
    read = {text: readings(parse(text), category)[0].answer for text in answers}
    # Variants of one answer would fill each other's places among the neighbours.
    by_form = {join(read[text].singular): text for text in reversed(answers)}
    forms, texts = list(by_form), list(by_form.values())

    def likeness(rows: slice) -> np.ndarray:
        return process.cdist(forms[rows], forms, scorer=Indel.normalized_similarity)

    found.update(_nearest(texts, likeness, _LEAST_LIKENESS))
    if embed:
        vectors = embed([read[text].phrase for text in texts])
        found.update(_nearest(texts, lambda rows: vectors[rows] @ vectors.T, _LEAST_COSINE))
    return sorted(found)


def worth_reading(glances: Mapping[Key, Verdict], doubts: Collection[Key], size: int) -> list[Key]:
    """The doubts that the language model is asked about, in a list of this size.

    Answers that surely match count as one, and only the likeliest pair between two such is read.
    A pair that leans to "different" must also be among the likeliest few of one of its answers,
    and likelier than a floor that rises with the list.
    """
    alike = DisjointSet(answer for key in glances for answer in key)
    for key, verdict in glances.items():
        if verdict.match and verdict.sure and key not in doubts:
            alike.merge(*key)
    floor = min(_MOST_FLOOR, _MOST_FLOOR * (size / (3 * ALL_PAIRS_UP_TO)) ** 3)
    chosen, seen, turns = [], set(), Counter[str]()
    for key in sorted(doubts, key=lambda key: (-glances[key].probability, key)):
        sides = frozenset(alike[answer] for answer in key)
        if len(sides) > 1 and sides not in seen:
            seen.add(sides)
            early = min(turns[side] for side in sides) < _READINGS_EACH
            if glances[key].match or (early and glances[key].probability >= floor):
                chosen.append(key)
            turns.update(sides)
    return chosen


def _sharing_a_key(answers: Sequence[str], category: str) -> Iterator[Key]:
    """Each answer with the first few that share a form, a sound, a sense or a rare hint with it."""
    holders: dict[tuple[bool, Hashable], list[str]] = defaultdict(list)
    for text in answers:
        ways = [reading.answer for reading in readings(parse(text), category)]
        keys = {(True, key) for answer in ways for key in _keys(answer, category)}
        for key in keys | {(False, hint) for hint in _hints(ways[0], category)}:
            holders[key].append(text)
    for (is_key, _), texts in holders.items():
        if is_key or len(texts) <= _RARE_HINT:
            for at, text in enumerate(texts):
                yield from (sorted_key(text, other) for other in texts[: min(at, _NEIGHBOURS)])


def _keys(answer: Answer, category: str) -> set[Hashable]:
    sound = "sound", spelling.skeleton(join(answer.words))
    return {*meaning_keys(answer, category), *meanings(answer, category).senses, sound}


def _hints(answer: Answer, category: str) -> set[Hashable]:
    """Its words, its initials, and the things that it names or may describe."""
    things = meanings(answer, category).things
    hints: set[Hashable] = {*answer.content_stems, *things}
    if len(answer.words) > 1:
        hints.add("".join(word[0] for word in answer.words))
    if len(answer.written) > 1 and not things:
        small = function_words("article", "filler", "joiner", "pointer")
        hints.update(facts.best_fits(set(answer.words) - small, _FITTING_THINGS))
    return hints


def _nearest(
    texts: Sequence[str], scores: Callable[[slice], np.ndarray], least: float
) -> Iterator[Key]:
    count = min(_NEIGHBOURS + 1, len(texts))  # each text is its own nearest
    for start in range(0, len(texts), _ROWS_AT_ONCE):
        block = scores(slice(start, start + _ROWS_AT_ONCE))
        for row, columns in enumerate(np.argpartition(-block, count - 1)[:, :count]):
            for column in columns:
                if column != start + row and block[row, column] >= least:
                    yield sorted_key(texts[start + row], texts[column])
