"""A matcher at a labelled sheet: its groups, and its groups once the labels have reviewed them."""

import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from ofakind.matcher import Dispute, Matcher
from ofakind.rulings.ruling import Rulings
from ofakind.sheets.measuring.labelled import Label, LabelledSheet
from ofakind.sheets.measuring.tallies import Placed, place
from ofakind.sheets.review.questions import SheetReview
from ofakind.sheets.scoring.adjudication import Adjudication
from ofakind.sheets.scoring.outcome import CloseCall
from ofakind.text import fold


@dataclass(frozen=True)
class Trial:
    """Each prompt's answers as a method placed them, and the questions with their replies."""

    unaided: list[list[Placed]]
    reviewed: list[list[Placed]] | None = None
    questions: list[tuple[CloseCall, bool | None]] = field(default_factory=list)


def try_matcher(labelled: LabelledSheet, matcher: Matcher, review: bool, progress: bool) -> Trial:
    """Adjudicate the sheet as a host would. The matcher's own rulings are used, but not changed."""
    session = SheetReview(labelled.sheet, matcher.with_rulings(Rulings.of(matcher.rulings)))
    unaided = list(_placed(labelled, session.result(progress)))
    if not review:
        return Trial(unaided)
    host = _Host(labelled)
    with warnings.catch_warnings(action="ignore"):  # one prompt's labels may contradict another's
        session.run(host)
    return Trial(unaided, list(_placed(labelled, session.result())), host.questions)


class _Host:
    """Answers close calls from the labels, and skips a pair that they leave open."""

    def __init__(self, labelled: LabelledSheet) -> None:
        self.questions: list[tuple[CloseCall, bool | None]] = []
        self._labels: dict[tuple[object, ...], dict[str, Label]] = defaultdict(dict)
        for prompt, labels in zip(labelled.prompts, labelled.labels, strict=True):
            table = self._labels[prompt.round, prompt.category, prompt.adjective]
            for seat, (text, label) in enumerate(zip(prompt.answers, labels, strict=True)):
                table.setdefault(text, label)
                if prompt.players:
                    self._labels[prompt.round, prompt.players[seat]].setdefault(text, label)

    def __call__(self, call: Dispute) -> bool | None:
        assert isinstance(call, CloseCall)
        where = (call.player,) if call.player else (call.category, call.adjective)
        labels = self._labels[call.round, *where]
        same = labels[call.a].matches(labels[call.b])
        self.questions.append((call, same))
        return same


def _placed(labelled: LabelledSheet, result: Adjudication) -> Iterator[list[Placed]]:
    """An answer that is rightly void is not scored. One that is wrongly void stands alone."""
    written: dict[tuple[object, str], set[tuple[str, str]]] = defaultdict(set)
    for outcome, labels in zip(result.outcomes, labelled.labels, strict=True):
        prompt, placed = outcome.prompt, []
        groups = {seat: group[0] for group in outcome.comparison.groups for seat in group}
        for seat, (text, label) in enumerate(zip(prompt.answers, labels, strict=True)):
            card = written[prompt.round, prompt.players[seat]] if prompt.players else set()
            marks = {("text", fold(text)), ("thing", label.thing)} - {("thing", "")}
            if text and not (seat in outcome.comparison.void and marks & card):
                placed.append(place(seat, text, groups.get(seat, seat), label))
            card |= marks
        yield placed
