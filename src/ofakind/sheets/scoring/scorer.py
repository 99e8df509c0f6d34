"""Scoring a whole sheet, again and again as rulings come in."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass

from ofakind import terminal
from ofakind.matcher import Dispute, Matcher
from ofakind.matcher.precedents import Contradiction, Precedents
from ofakind.sheets.scoring.adjudication import Adjudication
from ofakind.sheets.scoring.outcome import Outcome, round_category, score_round
from ofakind.sheets.scoring.style_points import StylePoints, fingerprints
from ofakind.sheets.scoring.wording import is_joined
from ofakind.sheets.sheet import Sheet
from ofakind.tables.names import label_key


@dataclass(frozen=True)
class _Scored:
    ruled: object  # what the rulings said of the round's answers at the time
    outcomes: tuple[Outcome, ...]


class Scorer:
    """Scores a sheet under the rulings as they stand, redoing only the rounds that they change."""

    def __init__(self, sheet: Sheet, matcher: Matcher, stylish: bool) -> None:
        self.style_points = StylePoints.beside(matcher.rulings)
        self._sheet, self._matcher, self._stylish = sheet, matcher, stylish
        self._precedents = Precedents(matcher.rulings)
        self._scored: dict[int, _Scored] = {}
        self._latest: tuple[object, Adjudication] | None = None

    def result(self, progress: bool = False) -> Adjudication:
        """The adjudication now."""
        decisions = self._matcher.rulings.current(), self.style_points.current()
        if self._latest is None or self._latest[0] != decisions:
            self._latest = decisions, self._adjudication(progress)
        return self._latest[1]

    def _adjudication(self, progress: bool) -> Adjudication:
        sizes = [sum(len(prompt.answers) for prompt in prompts) for prompts in self._sheet.rounds]
        contradictions: list[Contradiction] = []
        played = 0
        with terminal.progress(sum(sizes), "answer", show=progress) as bar:
            for index, prompts in enumerate(self._sheet.rounds):
                answers = list(dict.fromkeys(a for prompt in prompts for a in prompt.answers if a))
                names = sorted({round_category(prompts), *(p.category for p in prompts)})
                ruled = [self._precedents.verdicts(answers, name) for name in names]
                if index not in self._scored or self._scored[index].ruled != ruled:
                    scored = score_round(prompts, self._matcher, self._stylish)
                    self._scored[index] = _Scored(ruled, scored)
                for name in names:
                    contradictions += self._precedents.contradictions(answers, name)
                played += bool(answers)
                bar.update(sizes[index])
        outcomes = [outcome for scored in self._scored.values() for outcome in scored.outcomes]
        return Adjudication(
            self._sheet.players,
            tuple(self._awarded(outcomes)),
            tuple(sorted((call for o in outcomes for call in o.close_calls), key=urgency)),
            tuple(dict.fromkeys(contradictions)),
            played,
            self._sheet.layout,
        )

    def _awarded(self, outcomes: list[Outcome]) -> Iterator[Outcome]:
        given = {point.fingerprint: label_key(point.player) for point in self.style_points}
        for outcome in outcomes:
            if given and outcome.owed:
                names = {label_key(player): player for player in outcome.prompt.players}
                marks = fingerprints(outcome.prompt, self._sheet.layout.notes)
                player = next((given[mark] for mark in marks if mark in given), "")
                outcome = outcome.with_style(names.get(player))
            yield outcome


def expected_change(dispute: Dispute) -> float:
    """The points at stake times the chance that the close call is scored wrongly now."""
    chance = dispute.verdict.probability
    stake = 1 if dispute.points is None else dispute.points
    return stake * (1 - chance if is_joined(dispute) else chance)


def urgency(dispute: Dispute) -> tuple[float, int]:
    """Sorts the most points expected to change first, and of equals the most at stake."""
    return -expected_change(dispute), -(dispute.points or 0)


def warn_of_refused_style(result: Adjudication) -> None:
    """Say where the sheet gives a style point that the rules do not."""
    for outcome in result.outcomes:
        prompt = outcome.prompt
        if prompt.style and prompt.style not in outcome.style_candidates:
            allowed = ", ".join(outcome.style_candidates)
            cause = f"it can only go to one of {allowed}" if allowed else "none is due"
            warnings.warn(
                f"round {prompt.round}, {prompt}: the sheet gives {prompt.style} the style point, "
                f"but {cause}, so it is not counted",
                stacklevel=1,
            )
