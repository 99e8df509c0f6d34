"""Verdicts on pairs before any person has a say: the deciding rules, then the weighing."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations

from ofakind.errors import InputError
from ofakind.matcher.answer_pair import AnswerPair
from ofakind.matcher.candidates import ALL_PAIRS_UP_TO, candidates, worth_reading
from ofakind.matcher.cascade import Cascade
from ofakind.matcher.custom import CustomMatcher, CustomRule
from ofakind.matcher.grouping import Key
from ofakind.matcher.rules import dialect, form
from ofakind.matcher.rules.deciding import decide
from ofakind.matcher.verdict import Verdict

Question = tuple[str, str, str]  # two answers, sorted, and their category

# experiments/matcher/tuning.py shows how many verdicts each band leaves sure, and how many right.
DEFAULT_BAND = (0.05, 0.95)
# A round has some forty pairs, and a host will answer one or two questions.
TABLE_BAND = (0.1, 0.9)
_MEMO_SIZE = 20_000
_PAIRS_AT_ONCE = 2_000


class Judge:
    """Rules on pairs and remembers its verdicts."""

    def __init__(
        self,
        scales: Cascade | CustomMatcher,
        rules: Sequence[CustomRule] = (),
        band: Sequence[float] | None = None,
        spoken: str | None = None,
    ) -> None:
        self._scales, self._rules, self._dialect = scales, rules, dialect.checked(spoken)
        self.band = DEFAULT_BAND if band is None else _checked(band)
        self._table_band = TABLE_BAND if band is None else self.band
        self._memo: dict[Question, Verdict] = {}
        self._glances: dict[Question, Verdict] = {}

    def describe(self) -> dict[str, object]:
        """All that decides its verdicts."""
        own = {"band": list(self.band), "custom_rules": [rule.name for rule in self._rules]}
        return {**self._scales.describe(), **own, "dialect": self._dialect}

    def verdicts(self, questions: Sequence[Question]) -> list[Verdict]:
        """A verdict for each question."""
        if len(self._memo) > _MEMO_SIZE:
            self._memo = {}
        return self._remembered(questions, self._memo, self._scales.weigh)

    def is_long(self, answers: int) -> bool:
        """Whether so many answers are too many to weigh every pair in full."""
        return answers > ALL_PAIRS_UP_TO and isinstance(self._scales, Cascade)

    def among(self, answers: Sequence[str], category: str) -> dict[Key, Verdict]:
        """The verdicts that a grouping of these sorted answers starts from."""
        scales, keys = self._scales, combinations(answers, 2)
        if not isinstance(scales, Cascade):
            return self._on(list(keys), category, self.verdicts)
        if not self.is_long(len(answers)):
            found = self._on(list(keys), category, self.verdicts)
            again = scales.at_a_table(answers, category, found)
            return found | {key: self._second(found[key], again[key]) for key in again}
        embed = None if scales.kind == "lexical" else scales.embed
        near = keys if self._rules else candidates(answers, category, embed)
        found = self._on(list(near), category, self.glances)
        doubts = {key for key, verdict in found.items() if scales.would_read(verdict)}
        chosen = worth_reading(found, doubts, len(answers))
        unread = {key for key in doubts.difference(chosen) if not found[key].match}
        found |= self._on(chosen, category, self.verdicts)
        return {key: verdict for key, verdict in found.items() if key not in unread}

    def glances(self, questions: Sequence[Question]) -> list[Verdict]:
        """A verdict for each question without the language model."""
        if not isinstance(self._scales, Cascade):
            return self.verdicts(questions)
        if len(self._glances) > _MEMO_SIZE:
            self._glances = {}
        return self._remembered(questions, self._glances, self._scales.glance)

    def _second(self, alone: Verdict, at_table: Verdict) -> Verdict:
        """The table's verdict. A pair that leans the other way on its own stays a close call."""
        if at_table.match == alone.match:
            return _within(self._table_band, replace(at_table, sure=at_table.sure or alone.sure))
        if at_table.match:
            return replace(at_table, sure=alone.sure)
        reason = f"{alone.reason}, but the other answers speak against it"
        return replace(at_table, sure=alone.sure, rule=alone.rule, reason=reason)

    def _on(
        self, keys: list[Key], category: str, ask: Callable[[list[Question]], list[Verdict]]
    ) -> dict[Key, Verdict]:
        return dict(zip(keys, ask([(*key, category) for key in keys]), strict=True))

    def _remembered(
        self,
        questions: Sequence[Question],
        memo: dict[Question, Verdict],
        weigh: Callable[[list[AnswerPair]], list[Verdict]],
    ) -> list[Verdict]:
        new = [question for question in dict.fromkeys(questions) if question not in memo]
        for start in range(0, len(new), _PAIRS_AT_ONCE):
            undecided = {}
            for question in new[start : start + _PAIRS_AT_ONCE]:
                pair = AnswerPair.of(*question)
                if (verdict := self._decide(pair)) is None:
                    undecided[question] = pair
                else:
                    memo[question] = verdict
            if undecided:
                weighed = weigh(list(undecided.values()))
                memo.update(zip(undecided, map(self._banded, weighed), strict=True))
        return [memo[question] for question in questions]

    def _decide(self, pair: AnswerPair) -> Verdict | None:
        for custom in self._rules if pair.a.text else ():
            if (verdict := custom.decide(pair)) is not None:
                return verdict
        if not isinstance(self._scales, Cascade):
            return form.empty(pair.a, pair.b)
        verdict = decide(pair, self._dialect)
        return verdict if verdict is None or verdict.sure else self._banded(verdict)

    def _banded(self, verdict: Verdict) -> Verdict:
        """The band alone says which of our verdicts are sure. A user's matcher may doubt more."""
        if not verdict.sure and isinstance(self._scales, Cascade):
            verdict = replace(verdict, sure=True)
        return _within(self.band, verdict)


def _within(band: tuple[float, float], verdict: Verdict) -> Verdict:
    return replace(verdict, sure=False) if band[0] < verdict.probability < band[1] else verdict


def _checked(band: Sequence[float]) -> tuple[float, float]:
    try:
        low, high = map(float, band)
    except (TypeError, ValueError):
        raise InputError(f"the band must be two probabilities, not {band!r}") from None
    if not 0 <= low <= 0.5 <= high <= 1:
        raise InputError(f"the band must have 0 <= low <= 0.5 <= high <= 1, not {low} and {high}")
    return low, high
