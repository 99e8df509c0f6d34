"""What each step of the matcher adds to the ones before it."""

from collections.abc import Iterator, Sequence

import numpy as np

from ofakind.matcher import evidence
from ofakind.matcher.answer_pair import AnswerPair, Evidence
from ofakind.matcher.classifier import STAGES
from ofakind.matcher.labelled import Pair
from ofakind.matcher.learning.examples import thinned_examples
from ofakind.matcher.learning.training import fit
from ofakind.matcher.matcher import Matcher
from ofakind.matcher.reading.pairing import as_read
from ofakind.matcher.rules.deciding import decide
from ofakind.matcher.verdict import Rule

_LAST_STEP = {"lexical": "description", "light": "embeddings", "full": "language model"}


def steps(pairs: Sequence[Pair], kind: str) -> Iterator[tuple[str, np.ndarray]]:
    """Each step up to this kind of shipped matcher, with the guesses of the steps so far.

    A weighing rule is measured with a classifier that is fitted on the evidence so far alone.
    """
    compared = [AnswerPair.of(*pair.question) for pair in pairs]
    decided = list(map(decide, compared))
    rules = np.array(["" if verdict is None else verdict.rule for verdict in decided])
    same = np.array([bool(verdict) for verdict in decided])
    yield "equal text", np.array([pair.a == pair.b for pair in pairs]) & same
    yield "form", same & (rules == Rule.FORM)
    yield "plural", same

    weighed = np.flatnonzero(np.isin(rules, ("", Rule.NUMBER)))
    found: list[Evidence] = [{} for _ in weighed]
    table = thinned_examples()
    for name, rule in list(evidence.WEIGHING_RULES.items())[:-1]:
        found = [
            known | rule(as_read(compared[at])) for known, at in zip(found, weighed, strict=True)
        ]
        guesses = same.copy()
        if found:
            guesses[weighed] = (
                fit(table, [name for name in found[0] if name in table])[0].predict(found)[0] >= 0.5
            )
        if name == Rule.SPELLING:  # the first step that could join different numbers
            yield name, guesses
        yield "number" if name == Rule.SPELLING else name, guesses & (rules != Rule.NUMBER)

    for stage in STAGES[: STAGES.index(kind) + 1]:
        verdicts = Matcher(stage).judge_many(pair.question for pair in pairs)
        yield _LAST_STEP[stage], np.array([verdict.match for verdict in verdicts])
