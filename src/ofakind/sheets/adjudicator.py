"""Scoring a whole sheet, again and again as rulings come in."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass

from ofakind import terminal
from ofakind.matcher import Dispute, Matcher
from ofakind.matcher.precedent import Precedents
from ofakind.sheets.adjudication import Adjudication
from ofakind.sheets.assembly import label_key
from ofakind.sheets.outcome import CloseCall, Outcome, round_category, score_round
from ofakind.sheets.sheet import Prompt, Sheet
from ofakind.sheets.stakes import staked_calls
from ofakind.sheets.style_points import StylePoints, fingerprint


@dataclass(frozen=True)
class _Scored:
    ruled: object  # what the rulings said of the round's answers at the time
    outcomes: tuple[Outcome, ...]
    disputes: tuple[CloseCall, ...]


class Adjudicator:
    """Scores a sheet under the rulings as they stand, redoing only the rounds that they change."""

    def __init__(self, sheet: Sheet, matcher: Matcher, stylish: bool) -> None:
        self.style_points = StylePoints.beside(matcher.rulings)
        self._sheet, self._matcher, self._stylish = sheet, matcher, stylish
        self._precedents = Precedents(matcher.rulings, matcher.is_variant)
        self._scored: dict[int, _Scored] = {}

    def result(self, progress: bool = False) -> Adjudication:
        """The adjudication now."""
        sizes = [sum(len(prompt.answers) for prompt in prompts) for prompts in self._sheet.rounds]
        with terminal.progress(sum(sizes), "answer", show=progress) as bar:
            for index, size in enumerate(sizes):
                self._update(index)
                bar.update(size)
        rounds = self._scored.values()
        disputes = (dispute for scored in rounds for dispute in scored.disputes)
        contradictions = (
            found
            for prompts in self._sheet.rounds
            for found in self._precedents.contradictions(_answers(prompts), round_category(prompts))
        )
        return Adjudication(
            self._sheet.players,
            tuple(self._awarded([outcome for scored in rounds for outcome in scored.outcomes])),
            tuple(sorted(disputes, key=urgency)),
            tuple(dict.fromkeys(contradictions)),
            sum(bool(_answers(prompts)) for prompts in self._sheet.rounds),
        )

    def _update(self, index: int) -> None:
        prompts = self._sheet.rounds[index]
        categories = sorted({round_category(prompts), *(prompt.category for prompt in prompts)})
        ruled = [self._precedents.verdicts(_answers(prompts), name) for name in categories]
        if index not in self._scored or self._scored[index].ruled != ruled:
            outcomes = score_round(prompts, self._matcher, self._stylish)
            disputes = tuple(staked_calls(outcomes, self._matcher))
            self._scored[index] = _Scored(ruled, outcomes, disputes)

    def _awarded(self, outcomes: list[Outcome]) -> Iterator[Outcome]:
        given = {point.fingerprint: label_key(point.player) for point in self.style_points}
        for outcome in outcomes:
            if given and outcome.owed:
                names = {label_key(player): player for player in outcome.prompt.players}
                outcome = outcome.with_style(names.get(given.get(fingerprint(outcome.prompt), "")))
            yield outcome


def _answers(prompts: tuple[Prompt, ...]) -> list[str]:
    return list(dict.fromkeys(answer for prompt in prompts for answer in prompt.answers if answer))


def urgency(dispute: Dispute) -> tuple[int, float]:
    """Sorts the most points at stake first, and of equals the most doubtful."""
    return -(dispute.points or 0), abs(dispute.verdict.probability - 0.5)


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
