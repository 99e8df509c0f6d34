"""Which pairs of a long list of answers are worth weighing."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from ofakind.language import spelling
from ofakind.matcher.answer import join, parse
from ofakind.matcher.answer_pair import corrected
from ofakind.matcher.grouping import Key, sorted_key
from ofakind.matcher.meanings import meanings

_ALL_PAIRS_UP_TO = 16  # distinct answers; a real table never has more
_HIGHEST_BAR = 0.9
_NEIGHBOURS = 4
_LEAST_LIKENESS = 0.6  # of spelling
_LEAST_COSINE = 0.35
_ROWS_AT_ONCE = 256


def bar(answers: int) -> float:
    """How likely a match must be. The longer a list, the more look-alikes it holds."""
    return min(1 - (_ALL_PAIRS_UP_TO / max(answers, _ALL_PAIRS_UP_TO)) ** 2, _HIGHEST_BAR)


def candidates(
    answers: Sequence[str], category: str, embed: Callable[[Sequence[str]], np.ndarray] | None
) -> list[Key]:
    """Each of many sorted answers with its nearest in form and in meaning."""
    found = set(_sharing_a_key(answers, category))
    # Variants of one answer would fill each other's places among the neighbours.
    by_form = {join(parse(answer).singular): answer for answer in reversed(answers)}
    forms, texts = list(by_form), list(by_form.values())

    def likeness(rows: slice) -> np.ndarray:
        return process.cdist(forms[rows], forms, scorer=Indel.normalized_similarity)

    found.update(_nearest(texts, likeness, _LEAST_LIKENESS))
    if embed:
        vectors = embed([parse(text).phrase for text in texts])
        found.update(_nearest(texts, lambda rows: vectors[rows] @ vectors.T, _LEAST_COSINE))
    return sorted(found)


def _sharing_a_key(answers: Sequence[str], category: str) -> Iterator[Key]:
    """Each answer with the first few that share a form, a sound, a sense or initials with it."""
    holders: dict[Hashable, list[str]] = defaultdict(list)
    for text in answers:
        answer = parse(text)
        fixed = corrected(answer)
        meant = meanings(fixed, category)
        keys: set[Hashable] = {*answer.singular_forms, *fixed.singular_forms}
        keys |= {*meant.senses, *meant.things, frozenset(fixed.stems)}
        keys.add(("sound", spelling.skeleton(join(answer.words))))
        if len(answer.words) > 1:
            keys |= {"".join(word[0] for word in answer.words), answer.words[-1]}
        for key in keys:
            yield from (sorted_key(text, other) for other in holders[key])
            if len(holders[key]) < _NEIGHBOURS:
                holders[key].append(text)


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
