"""What the other answers at a table say about a pair.

A clue that fits one answer and none of the others is likelier meant for it. Two answers that each
match something else are likelier two things.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from statistics import fmean

from ofakind.matcher.answer_pair import Evidence
from ofakind.matcher.grouping import Key

TABLE_SIZES = range(3, 11)  # distinct answers; the training tables have up to seven
# What the table stage is told about the pair itself, beside its probability.
OWN = ("both_understood", "has_a_clue", "words_inside", "one_is_no_word", "share_a_thing")
_LEAST = 0.003
_FULL_TABLE = 7


def surroundings(
    answers: Sequence[str], chances: Mapping[Key, float]
) -> Iterator[tuple[Key, Evidence]]:
    """Each pair of these sorted answers, with how its two fare against the others."""
    p = {key: min(max(chance, _LEAST), 1 - _LEAST) for key, chance in chances.items()}
    p |= {(b, a): chance for (a, b), chance in p.items()}
    for a, b in combinations(answers, 2):
        others = [other for other in answers if other not in (a, b)]
        rivals = [max(p[x, o] * (1 - p[y, o]) for o in others) for x, y in ((a, b), (b, a))]
        bridge = max(p[a, other] * p[other, b] for other in others)
        apart = [p[x, other] for x in (a, b) for other in others if p[x, other] < 0.5]
        found = {
            "alone": _logit(p[a, b]),
            "stronger_rival": max(rivals),
            "weaker_rival": min(rivals),
            "stronger_rival_logit": _logit(max(rivals)),
            "weaker_rival_logit": _logit(min(rivals)),
            "bridge": bridge,
            "bridge_logit": _logit(bridge),
            "background": fmean(map(_logit, apart or [_LEAST])),
            "table_size": min(len(answers), _FULL_TABLE),
        }
        yield (a, b), found


def _logit(chance: float) -> float:
    return math.log(chance / (1 - chance))
