"""The order and the effect of a person's answers, whether at a terminal, in a notebook or code."""

import copy
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Protocol

from ofakind.errors import InputError
from ofakind.matcher import Dispute, Matcher, Override
from ofakind.matcher.precedents import Contradiction, Precedents
from ofakind.matcher.verdict import checked_reply
from ofakind.rulings.ruling import Ruling, warn_of_reversals
from ofakind.rulings.store import D, Store, current_user
from ofakind.sheets.layouts.reading import read_sheet
from ofakind.sheets.scoring.adjudication import Adjudication
from ofakind.sheets.scoring.outcome import Outcome
from ofakind.sheets.scoring.scorer import Scorer, expected_change, warn_of_refused_style
from ofakind.sheets.scoring.style_points import StylePoint, fingerprint
from ofakind.sheets.sheet import Prompt, Sheet
from ofakind.tables.reading import Source
from ofakind.text import fold

PROMPTS_AT_ONCE = 32  # for a judge, whose calls overlap
Question = Dispute | Outcome  # a close call, or a prompt whose style point is owed


class Judge(Protocol):
    """Rules on close calls in a person's place, as `ofakind.llm.ModelJudge` does."""

    def settle(
        self, disputes: Sequence[Dispute], answers: Mapping[tuple[str, str], Sequence[str]]
    ) -> Iterable[Ruling]:
        """Rulings on those that it is sure of, given each `(category, adjective)`'s answers."""


class Review:
    """Close calls to put to a person. Each answer goes into the matcher's rulings at once.

    A ruling holds in all categories, or with `scoped` only in that of its question.
    """

    def __init__(
        self, disputes: Iterable[Dispute], matcher: Matcher, *, by: str = "", scoped: bool = False
    ) -> None:
        self.rulings = matcher.rulings
        self._disputes = list(disputes)
        self._precedents = Precedents(self.rulings)
        self._by, self._scoped = by or current_user(), scoped
        self._made: list[Ruling] = []
        self._skipped: set[Hashable] = set()
        self._undoing: list[Callable[[], object]] = []

    def add(self, dispute: Dispute) -> None:
        """Put one more close call in the queue."""
        self._disputes.append(dispute)

    def questions(self) -> list[Question]:
        """What is left to ask, the most points expected to change first. A pair is asked once."""
        asked: dict[Hashable, list[Dispute]] = defaultdict(list)
        for dispute in self._open_disputes():
            if (key := self._key(dispute)) not in self._skipped:
                asked[key].append(dispute)
        ranked = sorted(asked.values(), key=lambda calls: -sum(map(expected_change, calls)))
        return [
            first
            if first.points is None
            else replace(first, points=sum(d.points or 0 for d in (first, *rest)))
            for first, *rest in ranked
        ]

    def rule(self, a: str, b: str, same: bool, category: str = "", *, model: str = "") -> Ruling:
        """Rule on any two answers, however sure the matcher is. Name the `model`, if one rules."""
        scope = category if self._scoped else ""
        ruling = Ruling(a, b, same, scope, model or self._by, model=model)
        self._made.append(ruling)
        warn_of_reversals(self._record(self.rulings, ruling), [ruling])
        return ruling

    def skip(self, question: Question) -> None:
        """Leave a question open, and do not ask it again in this review."""
        self._skipped.add(key := self._key(question))
        self._undoing.append(lambda: self._skipped.discard(key))

    def answer(self, dispute: Dispute, same: bool | None) -> None:
        """Take an override's answer: the same, different, or None to skip."""
        if (same := checked_reply(same)) is None:
            self.skip(dispute)
        else:
            self.rule(dispute.a, dispute.b, same, dispute.category)

    @property
    def can_undo(self) -> bool:
        """Whether this review has an answer to take back."""
        return bool(self._undoing)

    def undo(self) -> None:
        """Take back the last answer or skip, if there is one."""
        if self._undoing:
            self._undoing.pop()()

    def run(self, override: Override) -> None:
        """Put each close call to a function, until none is left."""
        while (questions := self.questions()) and isinstance(questions[0], Dispute):
            self.answer(questions[0], override(questions[0]))

    def contradictions(self) -> tuple[Contradiction, ...]:
        """The contradictions that this review's rulings are part of."""
        return self._precedents.contradictions_of(self._made)

    def _open_disputes(self) -> Iterable[Dispute]:
        return [d for d in self._disputes if not self._precedents.verdicts((d.a, d.b), d.category)]

    def _key(self, question: Question) -> Hashable:
        if isinstance(question, Outcome):
            return fingerprint(question.prompt)
        scope = fold(question.category) if self._scoped else ""
        return frozenset((fold(question.a), fold(question.b))), scope

    def _record(self, store: Store[D], decision: D) -> tuple[D, ...]:
        replaced = store.add(decision)
        self._undoing.append(lambda: store.remove(decision, restoring=replaced))
        return replaced


class SheetReview(Review):
    """The review of a sheet. It rescores after each answer, and ends with the owed style points."""

    def __init__(
        self,
        sheet: Sheet | Source,
        matcher: Matcher | None = None,
        *,
        stylish: bool = False,
        by: str = "",
        scoped: bool = False,
    ) -> None:
        sheet = sheet if isinstance(sheet, Sheet) else read_sheet(sheet)
        matcher = copy.copy(matcher or Matcher())
        matcher.override = None  # the review does the asking, once it knows what is at stake
        super().__init__((), matcher, by=by, scoped=scoped)
        self._scorer = Scorer(sheet, matcher, stylish)
        self.style_points = self._scorer.style_points

    def result(self, progress: bool = False) -> Adjudication:
        """The adjudication under the answers so far."""
        return self._scorer.result(progress)

    def questions(self) -> list[Question]:
        """The close calls, and then the prompts whose style point is owed."""
        owed = (prompt for prompt in self.result().owed if self._key(prompt) not in self._skipped)
        return [*super().questions(), *owed]

    def consult(self, judge: Judge) -> list[Ruling]:
        """Put each open close call to a judge once, and save its rulings as they come."""
        made: list[Ruling] = []
        asked: set[Hashable] = set()
        while batch := list(islice(self._unasked(asked), PROMPTS_AT_ONCE)):
            answers: dict[tuple[str, str], list[str]] = defaultdict(list)
            for prompt, _ in batch:
                answers[prompt.category, prompt.adjective] += filter(None, prompt.answers)
            rulings = list(judge.settle([call for _, calls in batch for call in calls], answers))
            self.rulings.add(*rulings)
            made += rulings
        return made

    def _unasked(self, asked: set[Hashable]) -> Iterator[tuple[Prompt, list[Dispute]]]:
        """Each prompt's close calls that are not among those `asked`, to which they are added."""
        for outcome in self.result().outcomes:
            calls = {(frozenset((d.a, d.b)), d.category): d for d in outcome.close_calls}
            if new := [call for key, call in calls.items() if key not in asked]:
                asked.update(calls)
                yield outcome.prompt, list(new)

    def award(self, outcome: Outcome, player: str) -> None:
        """Give an owed style point."""
        prompt, candidates = outcome.prompt, outcome.style_candidates
        if player not in candidates:
            raise InputError(f"the style point can go to {', '.join(candidates)}, not {player!r}")
        point = StylePoint(str(prompt), player, fingerprint(prompt), self._by)
        self._record(self.style_points, point)

    def _open_disputes(self) -> Iterable[Dispute]:
        return [*self.result().disputes, *super()._open_disputes()]


def adjudicate(
    sheet: Sheet | Source,
    matcher: Matcher | None = None,
    *,
    stylish: bool = False,
    progress: bool = False,
    judge: Judge | None = None,
) -> Adjudication:
    """Group and score a sheet: a path, a DataFrame, or what `read_sheet` returned.

    A `judge` rules on the close calls that it can. If the matcher has an override, that is asked
    about the rest, the weightiest first.
    """
    review = SheetReview(sheet, matcher, stylish=stylish)
    result = review.result(progress)
    if judge is not None:
        review.consult(judge)
        result = review.result()
    if override := matcher and matcher.override:
        review.run(override)
        result = review.result()
    warn_of_refused_style(result)
    return result
