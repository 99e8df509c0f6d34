"""A matcher and its peers on labelled sheets."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ofakind.errors import InputError
from ofakind.matcher import Matcher
from ofakind.matcher.measuring.peers import Scorer, contestants
from ofakind.sheets.measuring import clustering, scores
from ofakind.sheets.measuring.labelled import LabelledSheet, read_labelled_sheet
from ofakind.sheets.measuring.review import Trial, try_matcher
from ofakind.sheets.measuring.tallies import Tally, mistakes, tally
from ofakind.tables.reading import Source

_PLACE = ["sheet", "round", "category", "adjective"]
_MISTAKES = [*_PLACE, "mistake", "answers", "mended"]
_QUESTIONS = [*_PLACE, "a", "b", "probability", "reason", "label"]
Row = dict[str, Any]


@dataclass(frozen=True, eq=False)
class SheetEvaluation:
    """The tables that `ofakind evaluate` prints. All but the first are of the matcher alone."""

    methods: pd.DataFrame  # each score, with the `_low` and `_high` ends of its 95% interval
    prompts: pd.DataFrame  # a row for each prompt
    mistakes: pd.DataFrame  # with no help; `mended` says whether the review put it right
    questions: pd.DataFrame  # what the review asked, in order, and what the labels replied


def evaluate_sheets(
    sheets: Source | Iterable[LabelledSheet | Source],
    matcher: Matcher,
    peers: Sequence[Any] = (),
    *,
    review: bool = True,
    progress: bool = False,
) -> SheetEvaluation:
    """The matcher as it stands, beside each peer at the threshold that suits these sheets best.

    Each sheet is reviewed on its own, and the scores are of all their prompts together.
    """
    labelled = _read(sheets if isinstance(sheets, list | tuple | Iterator) else [sheets])
    methods = contestants(matcher, peers)
    if not all(isinstance(method, Matcher) for method in methods.values()):
        for prompt in (prompt for sheet in labelled for prompt in sheet.prompts):
            clustering.check_size(prompt)
    rows, details = [], []
    for name, method in methods.items():
        if isinstance(method, Matcher):
            trials = [(sheet, try_matcher(sheet, method, review, progress)) for sheet in labelled]
            prompts = pd.DataFrame(row for trial in trials for row in _prompts(*trial))
            found = scores.prompt_scores(prompts) | scores.pair_scores(prompts)
            details.append((prompts, trials))
        else:
            found = _at_best_thresholds(labelled, method)
        rows.append({"method": name, **found})
    prompts, trials = details[0]
    return SheetEvaluation(
        pd.DataFrame(rows),
        prompts,
        pd.DataFrame([row for trial in trials for row in _mistakes(*trial)], columns=_MISTAKES),
        pd.DataFrame([row for trial in trials for row in _questions(*trial)], columns=_QUESTIONS),
    )


def _read(sources: Iterable[LabelledSheet | Source]) -> list[LabelledSheet]:
    """The sheets, under names that differ."""
    sheets, seen = [], Counter[str]()
    for source in sources:
        sheet = source if isinstance(source, LabelledSheet) else read_labelled_sheet(source)
        seen[sheet.name] += 1
        count = seen[sheet.name]
        sheets.append(replace(sheet, name=f"{sheet.name} ({count})") if count > 1 else sheet)
    if not sheets:
        raise InputError("there are no sheets to evaluate")
    return sheets


def _place(sheet: LabelledSheet, at: Any) -> Row:
    return dict(zip(_PLACE, (sheet.name, at.round, at.category, at.adjective), strict=True))


def _prompts(sheet: LabelledSheet, trial: Trial) -> Iterator[Row]:
    """A question about a repeated answer has no prompt, and counts with its round's first."""
    asked = Counter((c.round, c.category, c.adjective) for c, _ in trial.questions if not c.player)
    repeats = Counter(call.round for call, _ in trial.questions if call.player)
    for at, prompt in enumerate(sheet.prompts):
        row = _place(sheet, prompt) | tally(trial.unaided[at])._asdict()
        if trial.reviewed is not None:
            row["right_after_review"] = tally(trial.reviewed[at]).right
            row["questions"] = asked.pop((prompt.round, prompt.category, prompt.adjective), 0)
            row["questions"] += repeats.pop(prompt.round, 0)
        if any(prompt.answers):
            yield row


def _mistakes(sheet: LabelledSheet, trial: Trial) -> Iterator[tuple[Any, ...]]:
    for at, prompt in enumerate(sheet.prompts):
        left = list(mistakes((trial.reviewed or trial.unaided)[at]))
        for kind, about, answers in mistakes(trial.unaided[at]):
            mended = not any(kind == other and about & some for other, some, _ in left)
            yield *_place(sheet, prompt).values(), kind, answers, mended


def _questions(sheet: LabelledSheet, trial: Trial) -> Iterator[tuple[Any, ...]]:
    for call, same in trial.questions:
        verdict = call.verdict.probability, call.verdict.reason
        yield *_place(sheet, call).values(), call.a, call.b, *verdict, same


def _at_best_thresholds(sheets: Sequence[LabelledSheet], scorer: Scorer) -> dict[str, float]:
    """A peer gets one threshold for the most prompts right, and another for the best F1."""
    places, tallies = [], []
    for sheet in sheets:
        for prompt, labels in zip(sheet.prompts, sheet.labels, strict=True):
            if any(prompt.answers):
                places.append(_place(sheet, prompt))
                tallies.append(list(map(tally, clustering.groupings(prompt, labels, scorer))))
    counts = np.array(tallies)  # by prompt, threshold and field of `Tally`
    right, found, missed, false = counts.sum(axis=0).T
    best, best_f1 = right.argmax(), (found / np.maximum(2 * found + missed + false, 1)).argmax()

    def table(at: np.intp) -> pd.DataFrame:
        return pd.DataFrame(places).join(pd.DataFrame(counts[:, at], columns=Tally._fields))

    return {
        **scores.prompt_scores(table(best)),
        **scores.pair_scores(table(best_f1)),
        "threshold": clustering.THRESHOLDS[best],
        "pair_threshold": clustering.THRESHOLDS[best_f1],
    }
