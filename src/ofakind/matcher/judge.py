"""Verdicts on pairs before any person has a say: the deciding rules, then the weighing."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from ofakind.errors import InputError
from ofakind.matcher.answer_pair import AnswerPair
from ofakind.matcher.candidates import bar, candidates
from ofakind.matcher.cascade import Cascade
from ofakind.matcher.custom import CustomMatcher, CustomRule
from ofakind.matcher.evidence import decide
from ofakind.matcher.grouping import Key
from ofakind.matcher.rules import form
from ofakind.matcher.verdict import Verdict

Question = tuple[str, str, str]  # two answers, sorted, and their category

# experiments/matcher/tuning.py shows how many verdicts each band leaves sure, and how many right.
DEFAULT_BAND = (0.05, 0.95)
_MEMO_SIZE = 20_000
_PAIRS_AT_ONCE = 2_000


class Judge:
    """Rules on pairs and remembers its verdicts."""

    def __init__(
        self,
        scales: Cascade | CustomMatcher,
        rules: Sequence[CustomRule] = (),
        band: Sequence[float] | None = None,
    ) -> None:
        self._scales, self._rules = scales, rules
        self._band = DEFAULT_BAND if band is None else _checked(band)
        self._memo: dict[Question, Verdict] = {}

    def describe(self) -> dict[str, object]:
        """All that decides its verdicts."""
        rules = [rule.name for rule in self._rules]
        return {**self._scales.describe(), "band": list(self._band), "custom_rules": rules}

    def verdicts(self, questions: Sequence[Question]) -> list[Verdict]:
        """A verdict for each question."""
        if len(self._memo) > _MEMO_SIZE:
            self._memo = {}
        memo = self._memo
        undecided: dict[Question, AnswerPair] = {}
        for question in questions:
            if question not in memo:
                pair = AnswerPair.of(*question)
                if (verdict := self._decide(pair)) is None:
                    undecided[question] = pair
                else:
                    memo[question] = verdict
        waiting = list(undecided)
        for start in range(0, len(waiting), _PAIRS_AT_ONCE):
            part = waiting[start : start + _PAIRS_AT_ONCE]
            weighed = self._scales.weigh([undecided.pop(question) for question in part])
            memo.update(zip(part, map(self._banded, weighed), strict=True))
        return [memo[question] for question in questions]

    def bar(self, answers: int) -> float:
        """How likely a match among so many answers must be. A plug-in may match any pair."""
        return bar(answers) if isinstance(self._scales, Cascade) and not self._rules else 0.0

    def worth_weighing(self, answers: Sequence[str], category: str) -> list[Key]:
        """The pairs of these sorted answers that may match."""
        scales, least = self._scales, self.bar(len(answers))
        if not least or not isinstance(scales, Cascade):
            return list(combinations(answers, 2))
        keys = candidates(answers, category, None if scales.kind == "lexical" else scales.embed)
        kept = []
        for start in range(0, len(keys), _PAIRS_AT_ONCE):
            pairs = {k: AnswerPair.of(*k, category) for k in keys[start : start + _PAIRS_AT_ONCE]}
            found = {key: v for key, pair in pairs.items() if (v := decide(pair)) is not None}
            if rest := [key for key in pairs if key not in found]:
                found.update(zip(rest, scales.glance([pairs[key] for key in rest]), strict=True))
            kept += [key for key in pairs if found[key].probability >= least]
        return kept

    def _decide(self, pair: AnswerPair) -> Verdict | None:
        for custom in self._rules if pair.a.text else ():
            if (verdict := custom.decide(pair)) is not None:
                return verdict
        return decide(pair) if isinstance(self._scales, Cascade) else form.empty(pair.a, pair.b)

    def _banded(self, verdict: Verdict) -> Verdict:
        low, high = self._band
        return replace(verdict, sure=False) if low < verdict.probability < high else verdict


def _checked(band: Sequence[float]) -> tuple[float, float]:
    try:
        low, high = map(float, band)
    except (TypeError, ValueError):
        raise InputError(f"the band must be two probabilities, not {band!r}") from None
    if not 0 <= low <= 0.5 <= high <= 1:
        raise InputError(f"the band must have 0 <= low <= 0.5 <= high <= 1, not {low} and {high}")
    return low, high
