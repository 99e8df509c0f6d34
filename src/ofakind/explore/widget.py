"""A review with buttons, for notebooks."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

from ofakind.errors import InputError, OfakindError
from ofakind.markup import text_html
from ofakind.matcher import Dispute
from ofakind.sheets import Review, SheetReview
from ofakind.sheets.review.questions import Question
from ofakind.sheets.scoring import wording
from ofakind.sheets.scoring.outcome import Outcome
from ofakind.terminal import printable

try:
    import ipywidgets
except ImportError:  # the name must still load, or `help` and `import *` fail for the plots too
    ipywidgets = None

_Box: Any = ipywidgets.VBox if ipywidgets else object
_STILL_BUTTON = "display:inline-block;margin:2px;padding:4px 20px;background:#8883"


class ReviewWidget(_Box):
    """Shows a review's next question, and under it a sheet's groups and scores as they change.

    It is an override too. A notebook cannot wait for a click, so a call queues the close call and
    leaves it open; the click then makes a ruling, which the matcher follows from there on.
    """

    def __init__(self, review: Review) -> None:
        if ipywidgets is None:
            raise OfakindError("the review widget needs Jupyter: pip install 'ofakind[jupyter]'")
        self.review = review
        self._question, self._notice, self._board = (ipywidgets.HTML() for _ in range(3))
        self._choices = _row()
        super().__init__(
            [self._question, self._choices, self._notice, self._overruler(), self._board]
        )
        self.add_class("ofakind-review")
        self._refresh()

    def __call__(self, dispute: Dispute, /) -> None:
        """Queue a close call."""
        self.review.add(dispute)
        self._refresh()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """With a still picture, for a notebook that is read without a kernel."""
        buttons = " ".join(
            f'<span style="{_STILL_BUTTON}">{text_html(button.description)}</span>'
            for button in self._choices.children
        )
        still = f"{self._question.value}<p>{buttons}</p>{self._board.value}"
        text = "A review, whose buttons need a running notebook"
        return {**super()._repr_mimebundle_(**options), "text/html": still, "text/plain": text}

    def _refresh(self, *notes: str) -> None:
        review, questions = self.review, self.review.questions()
        self._current = questions[0] if questions else None
        if self._current is None:
            kept = f" The rulings are in {review.rulings.path}." if review.rulings.path else ""
            self._question.value = f"<b>Nothing is left to ask.</b>{text_html(kept)}"
            buttons = []
        else:
            self._question.value = _question_html(self._current, len(questions))
            buttons = self._answers(self._current)
        self._choices.children = [*buttons, self._button("Undo", review.undo, not review.can_undo)]
        self._notify(*notes, *map(str, review.contradictions()))
        if isinstance(review, SheetReview):
            self._board.value = review.result()._repr_html_()

    def _notify(self, *notes: str) -> None:
        self._notice.value = "".join(f"<p>Careful: {text_html(note)}</p>" for note in notes)

    def _answers(self, question: Question) -> list[Any]:
        review = self.review
        if isinstance(question, Dispute):
            acts = {
                "Same": partial(review.answer, question, True),
                "Different": partial(review.answer, question, False),
            }
        else:
            assert isinstance(review, SheetReview)
            acts = {
                f"{player}: {answer}": partial(review.award, question, player)
                for player, answer in question.style_candidates.items()
            }
        acts["Skip"] = partial(review.skip, question)
        return [self._button(label, act, asked=question) for label, act in acts.items()]

    def _overruler(self) -> Any:
        a, b = (ipywidgets.Text(placeholder=hint) for hint in ("one answer", "the other"))

        def rule(same: bool) -> None:
            self.review.rule(a.value, b.value, same)
            a.value = b.value = ""

        same = self._button("Rule same", partial(rule, True))
        different = self._button("Rule different", partial(rule, False))
        return ipywidgets.Accordion([_row(a, b, same, different)], titles=["Overrule any pair"])

    def _button(
        self,
        label: str,
        act: Callable[[], object],
        disabled: bool = False,
        asked: Question | None = None,
    ) -> Any:
        def clicked(_: object) -> None:
            if asked is not None and asked != self._current:
                return  # the second half of a double click
            try:  # a notebook hides what a callback raises or warns of
                with warnings.catch_warnings(record=True, action="always") as caught:
                    act()
                self._refresh(*(str(warning.message) for warning in caught))
            except InputError as error:
                self._notify(str(error))

        layout = {"width": "auto", "min_width": "90px"}
        button = ipywidgets.Button(description=printable(label), disabled=disabled, layout=layout)
        button.on_click(clicked)
        return button


def _row(*children: Any) -> Any:
    return ipywidgets.HBox(children, layout={"flex_flow": "row wrap"})


def _question_html(question: Question, left: int) -> str:
    if isinstance(question, Outcome):
        asked, details = text_html(wording.style_question(question)), []
    else:
        asked = f"Are <b>{text_html(question.a)}</b> and <b>{text_html(question.b)}</b> the same?"
        details = [wording.opinion(question), wording.at_stake(question)]
    lines = [
        f'<span style="opacity:.75">{text_html(wording.prompt_of(question))} · {left} to go</span>',
        f'<span style="font-size:1.3em">{asked}</span>',
        *map(text_html, filter(None, details)),
    ]
    return f'<div style="line-height:1.5">{"<br>".join(lines)}</div>'
