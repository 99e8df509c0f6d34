"""Gathering evidence on pairs: from the rules, from embeddings and from a language model."""

from collections.abc import Iterator, Sequence

import numpy as np

from ofakind.errors import InputError
from ofakind.language import facts
from ofakind.language.embeddings import Embedder
from ofakind.matcher.answer import Answer
from ofakind.matcher.answer_pair import AnswerPair, Evidence
from ofakind.matcher.classifier import PROBES, affine
from ofakind.matcher.clues import clue_in, standing
from ofakind.matcher.rules import description, form, number, plural, specificity, spelling, synonym
from ofakind.matcher.verdict import Verdict

DECIDING_RULES = (form.empty, form.form, plural.plural, form.script, number.number)
WEIGHING_RULES = {
    "spelling": spelling.evidence,
    "synonym": synonym.evidence,
    "specificity": specificity.evidence,
    "description": description.evidence,
}
_CLUES_AT_ONCE = 500
_LONGEST_HEADING = 200  # characters of a category


def decide(pair: AnswerPair) -> Verdict | None:
    """The verdict of the first deciding rule that has one."""
    for rule in DECIDING_RULES:
        if (verdict := rule(pair.a, pair.b)) is not None:
            return verdict
    return None


def lexical(pair: AnswerPair) -> Evidence:
    """What the weighing rules find. It needs no model."""
    found: Evidence = {}
    for rule in WEIGHING_RULES.values():
        found |= rule(pair)
    return found


def similarity(pairs: Sequence[AnswerPair], embedder: Embedder) -> list[Evidence]:
    """How near the answers lie to each other and to their category."""
    texts = [
        text
        for pair in pairs
        for text in (
            *(answer.phrase for answer in (pair.a, pair.b, *pair.corrected)),
            pair.category.lower(),
        )
    ]
    vectors = embedder.encode(texts).astype(np.float64).reshape(len(pairs), 5, -1)
    found = []
    for pair, cosines in zip(pairs, vectors @ vectors.transpose(0, 2, 1), strict=True):
        fit_a, fit_b = cosines[4, :2] if pair.category else (0.0, 0.0)
        both = fit_a * fit_b
        found.append(
            {
                "cosine": cosines[0, 1],
                "corrected_cosine": cosines[2, 3],
                "cosine_beyond_category": cosines[0, 1] - both,
                "shorter_fits_category": fit_a,
                "longer_fits_category": fit_b,
                "fit_gap": abs(fit_a - fit_b),
            }
        )
    return [near | fits for near, fits in zip(found, _clues(pairs, embedder), strict=True)]


def _clues(pairs: Sequence[AnswerPair], embedder: Embedder) -> Iterator[Evidence]:
    """How near each clue lies to the facts of the named thing, and to those of its rivals."""
    for start in range(0, len(pairs), _CLUES_AT_ONCE):
        clues = list(map(clue_in, pairs[start : start + _CLUES_AT_ONCE]))
        texts = list({clue.answer.phrase: None for clue in clues if clue})
        rows = facts.by_sense(embedder.encode(texts), embedder) if texts else ()
        fits = dict(zip(texts, rows, strict=True))
        yield from (standing("clue_sense", c, fits[c.answer.phrase] if c else None) for c in clues)


def reader_item(pair: AnswerPair) -> tuple[str, str, str]:
    """What the language model is shown. The longer answer is first, as a clue precedes its name."""
    heading = pair.category[:_LONGEST_HEADING] or "Words"
    return f'{heading}: "', f'{_quoted(pair.b)}" and "', f'{_quoted(pair.a)}" -'


def _quoted(answer: Answer) -> str:
    return answer.text.lower().replace('"', "'")


def reading(states: np.ndarray, probe: np.ndarray) -> list[Evidence]:
    """What the probe finds in the language model's state after each pair."""
    if states.shape[1] != len(probe) - 1:
        raise InputError("the matcher file is damaged: its probe does not fit its reader")
    scores = affine(states.astype(np.float64), probe)
    return [dict(zip(PROBES, row, strict=True)) for row in scores.tolist()]
