"""Gathering evidence on pairs: from the rules, from embeddings and from a language model."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ofakind.errors import InputError
from ofakind.language import facts
from ofakind.language.embeddings import Embedder
from ofakind.matcher.answer import Answer
from ofakind.matcher.answer_pair import AnswerPair, Evidence
from ofakind.matcher.classifier import PROBES, affine
from ofakind.matcher.clues import clue_in, standing
from ofakind.matcher.reading.pairing import ReadPair
from ofakind.matcher.rules import description, specificity, spelling, synonym, wording
from ofakind.matcher.rules import reading as how_read

WEIGHING_RULES: dict[str, Callable[[ReadPair], Evidence]] = {
    "spelling": spelling.evidence,
    "reading": how_read.evidence,
    "synonym": synonym.evidence,
    "specificity": specificity.evidence,
    "wording": lambda pair: wording.evidence(pair.whole),
    "description": description.evidence,
}
_CLUES_AT_ONCE = 500
_LONGEST_HEADING = 200  # characters of a category


def lexical(pair: ReadPair) -> Evidence:
    """What the weighing rules find. It needs no model."""
    found: Evidence = {}
    for rule in WEIGHING_RULES.values():
        found |= rule(pair)
    return found


def similarity(pairs: Sequence[ReadPair], embedder: Embedder) -> list[Evidence]:
    """How near the answers lie to each other and to their category."""
    texts = [text for pair in pairs for text in _embedded(pair)]
    vectors = embedder.encode(texts).reshape(len(pairs), len(texts) // len(pairs), -1)
    cosines = np.einsum("pik,pjk->pij", vectors, vectors, dtype=np.float64)
    near = map(_nearness, pairs, cosines.tolist())
    return [found | fits for found, fits in zip(near, _clues(pairs, embedder), strict=True)]


def _embedded(pair: ReadPair) -> list[str]:
    """Both answers as read, corrected, whole and without the words they share; and the category."""
    sides = (pair.a, pair.b, *pair.corrected, pair.whole.a, pair.whole.b)
    return [
        *(x.phrase for x in sides),
        *map(" ".join, wording.leftovers(pair.whole)),
        pair.category.lower(),
    ]


def _nearness(pair: ReadPair, cosines: list[list[float]]) -> Evidence:
    fit = cosines[-1] if pair.category else [0.0] * len(cosines)
    left_a, left_b = map(bool, wording.leftovers(pair.whole))
    return {
        "cosine": cosines[0][1],
        "corrected_cosine": cosines[2][3],
        "cosine_beyond_category": cosines[0][1] - fit[0] * fit[1],
        "shorter_fits_category": fit[0],
        "longer_fits_category": fit[1],
        "fit_gap": abs(fit[0] - fit[1]),
        "whole_cosine": cosines[4][5],
        "leftovers_cosine": cosines[6][7] * (left_a and left_b),
        "shorter_leftover_implied": cosines[6][5] * left_a,
        "longer_leftover_implied": cosines[7][4] * left_b,
        "shorter_leftover_fits": fit[6] * left_a,
        "longer_leftover_fits": fit[7] * left_b,
        "shorter_leftover_share": cosines[6][4] * left_a,
        "longer_leftover_share": cosines[7][5] * left_b,
    }


def _clues(pairs: Sequence[AnswerPair], embedder: Embedder) -> Iterator[Evidence]:
    """How near each clue lies to the facts of the named thing, and to those of its rivals."""
    for start in range(0, len(pairs), _CLUES_AT_ONCE):
        clues = list(map(clue_in, pairs[start : start + _CLUES_AT_ONCE]))
        texts = list({clue.answer.phrase: None for clue in clues if clue})
        rows = facts.by_sense(embedder.encode(texts), embedder) if texts else ()
        fits = dict(zip(texts, rows, strict=True))
        yield from (standing("clue_sense", c, fits[c.answer.phrase] if c else None) for c in clues)


def reader_item(pair: ReadPair) -> tuple[str, str, str]:
    """What the language model is shown. The longer answer is first, as a clue precedes its name."""
    heading = pair.category[:_LONGEST_HEADING] or "Words"
    a, b = pair.whole.a, pair.whole.b
    return f'{heading}: "', f'{_quoted(b)}" and "', f'{_quoted(a)}" -'


def _quoted(answer: Answer) -> str:
    return answer.text.lower().replace('"', "'")


def reading(states: np.ndarray, probe: np.ndarray) -> list[Evidence]:
    """What the probe finds in the language model's state after each pair."""
    if states.shape[1] != len(probe) - 1:
        raise InputError("the matcher file is damaged: its probe does not fit its reader")
    scores = affine(states.astype(np.float64), probe)
    return [dict(zip(PROBES, row, strict=True)) for row in scores.tolist()]
