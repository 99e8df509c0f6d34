"""A peer that only scores pairs, made to group: average linkage, cut at a threshold."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

import numpy as np
from scipy.cluster import hierarchy

from ofakind.errors import InputError
from ofakind.matcher.labelled import Pair
from ofakind.matcher.measuring.peers import Scorer
from ofakind.sheets.measuring.labelled import Label
from ofakind.sheets.measuring.tallies import Placed, place
from ofakind.sheets.sheet import Prompt

THRESHOLDS = np.linspace(1, 0, 51).round(2)
MAX_DISTINCT_ANSWERS = 2_000  # to one prompt, as every pair is scored
_PAIRS_AT_ONCE = 20_000


def check_size(prompt: Prompt) -> None:
    """Refuse a prompt that has too many pairs."""
    if (distinct := len(set(prompt.answers))) > MAX_DISTINCT_ANSWERS:
        raise InputError(
            f"{prompt} has {distinct:,} different answers, and the limit for a peer that scores "
            f"every pair is {MAX_DISTINCT_ANSWERS:,}. Use --peers none."
        )


def groupings(prompt: Prompt, labels: Sequence[Label], scorer: Scorer) -> Iterator[list[Placed]]:
    """The prompt's answers as they are grouped at each of `THRESHOLDS`."""
    texts = sorted(set(prompt.answers) - {""})
    tree = _tree(texts, prompt.category, scorer) if len(texts) > 1 else None
    for threshold in THRESHOLDS:
        cut = 1 - threshold + 1e-6  # a score that equals the threshold is a match
        found = [0] * len(texts) if tree is None else hierarchy.fcluster(tree, cut, "distance")
        group = dict(zip(texts, found, strict=True))
        seats = enumerate(zip(prompt.answers, labels, strict=True))
        yield [place(seat, text, group[text], label) for seat, (text, label) in seats if text]


def _tree(texts: list[str], category: str, scorer: Scorer) -> np.ndarray:
    pairs, scores = (Pair(a, b, category) for a, b in combinations(texts, 2)), []
    while part := list(islice(pairs, _PAIRS_AT_ONCE)):
        scores.append(scorer(part))
    return hierarchy.linkage(np.maximum(1 - np.concatenate(scores), 0), "average")
