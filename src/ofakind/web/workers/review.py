"""A sheet's review as a page shows it, with moving an answer as one more kind of ruling."""

import json
from collections import Counter
from collections.abc import Sequence

from ofakind.errors import InputError
from ofakind.games.protocol import Json
from ofakind.sheets import SheetReview
from ofakind.sheets.review.questions import Question
from ofakind.sheets.scoring import wording
from ofakind.sheets.scoring.outcome import Group, Outcome
from ofakind.text import fold

MOST_GROUPS = 200  # of one prompt, on the page; a search finds the others
MOST_SCORES = 200


class Desk:
    def __init__(self, review: SheetReview, warnings: Sequence[str]) -> None:
        self.review, self._warnings = review, warnings
        self._steps: list[int] = []  # how many of the review's answers each of the host's was

    def answer(self, key: str, same: bool | None) -> None:
        question = self._question(key)
        if isinstance(question, Outcome):
            self.review.skip(question)
        else:
            self.review.answer(question, same)
        self._steps.append(1)

    def award(self, key: str, player: str) -> None:
        if not isinstance(question := self._question(key), Outcome):
            raise InputError("That question is not about a style point.")
        self.review.award(question, player)
        self._steps.append(1)

    def move(self, prompt: int, answer: str, to: str | None) -> None:
        """Rule an answer apart from the rest of its group, and the same as all of another."""
        outcome = self._outcome(prompt)
        homes = {text: g for g in outcome.groups if not g.void for text in g.answers}
        if answer not in homes or (to is not None and homes.get(to) in (None, homes[answer])):
            raise InputError("Choose an answer, and a group that it is not in.")
        rulings = {text: False for text in homes[answer].answers if text != answer}
        rulings |= dict.fromkeys(homes[to].answers if to else (), True)
        if not rulings:
            raise InputError("Answers that are written exactly alike stay together.")
        for other, same in rulings.items():
            self.review.rule(answer, other, same, outcome.prompt.category)
        self._steps.append(len(rulings))

    def undo(self) -> None:
        for _ in range(self._steps.pop() if self._steps else 0):
            self.review.undo()

    def page(self, prompt: int, find: str) -> Json:
        result, questions = self.review.result(), self.review.questions()
        outcome = self._outcome(prompt)
        groups = tuple(
            g for g in outcome.groups if any(fold(find) in fold(text) for text in g.answers)
        )
        blanks = [
            (player, said and f"“{said}”") for player, said in outcome.blanks if player or said
        ]
        return {
            "standing": result.standing,
            "notes": [*result.summary, *self._warnings, *map(str, result.contradictions)],
            "scores": Counter(result.scores).most_common(MOST_SCORES),
            "players": len(result.players),
            "prompts": list(map(wording.prompt_of, result.outcomes)),
            "groups": [_group(group) for group in groups[:MOST_GROUPS]],
            "blanks": wording.listed([" ".join(filter(None, blank)) for blank in blanks]),
            "more_groups": max(len(groups) - MOST_GROUPS, 0),
            "question": _question(questions[0]) if questions else None,
            "questions": len(questions),
            "can_undo": bool(self._steps),
        }

    def _outcome(self, prompt: int) -> Outcome:
        if prompt not in range(len(outcomes := self.review.result().outcomes)):
            raise InputError("The sheet has no such prompt.")
        return outcomes[prompt]

    def _question(self, key: str) -> Question:
        if (found := next((q for q in self.review.questions() if _key(q) == key), None)) is None:
            raise InputError("That question has been settled.")
        return found


def _key(question: Question) -> str:
    pair = () if isinstance(question, Outcome) else (question.a, question.b)
    return json.dumps([wording.prompt_of(question), *pair])


def _question(question: Question) -> Json:
    place = {"key": _key(question), "prompt": wording.prompt_of(question)}
    if isinstance(question, Outcome):
        candidates = list(question.style_candidates.items())
        return place | {"ask": wording.style_question(question), "candidates": candidates}
    said = {"opinion": wording.opinion(question), "stake": wording.at_stake(question)}
    return place | {"a": question.a, "b": question.b, **said}


def _group(group: Group) -> Json:
    return {
        "answers": Counter(group.answers).most_common(),
        "players": wording.listed(group.players),
        "size": len(group.answers),
        "points": group.points,
        "reason": group.reason,
        "void": group.void,
    }
