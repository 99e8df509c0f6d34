"""Asking a person at the terminal."""

import shutil
import sys
import textwrap
from collections.abc import Mapping
from typing import TextIO

from ofakind.errors import InputError
from ofakind.matcher import Dispute
from ofakind.sheets.review.questions import Question, Review, SheetReview
from ofakind.sheets.scoring import wording
from ofakind.sheets.scoring.outcome import Outcome
from ofakind.tables.names import label_key
from ofakind.terminal import printable

ANSWERS = {
    **dict.fromkeys(("s", "same", "y", "yes"), "same"),
    **dict.fromkeys(("d", "different", "n", "no"), "different"),
    **dict.fromkeys(("k", "skip"), "skip"),
}
MEANINGS = {"same": True, "different": False}
_COMMANDS = {
    **dict.fromkeys(("k", "skip"), "skip"),
    **dict.fromkeys(("u", "undo"), "undo"),
    **dict.fromkeys(("o", "overrule"), "overrule"),
    **dict.fromkeys(("q", "quit"), "quit"),
}
_LAST_WORDS = {
    **dict.fromkeys(("", "y", "yes", "q", "quit"), "quit"),
    **dict.fromkeys(("u", "undo"), "undo"),
}
_NARROWEST = 40
_ANSWER_MENU = "[s]ame, [d]ifferent, s[k]ip"
_COMMAND_MENU = "[u]ndo, [o]verrule a pair, [q]uit"


class TerminalReview:
    """An override that asks at the keyboard. Without a terminal it never waits for input."""

    @property
    def available(self) -> bool:
        """Whether there is a keyboard to read and a screen to write on."""
        return sys.stdin is not None and sys.stdin.isatty() and self._screen.isatty()

    @property
    def _screen(self) -> TextIO:
        return sys.stderr if sys.stderr.isatty() else sys.stdout

    def __call__(self, dispute: Dispute, /) -> bool | None:
        """Ask about one close call."""
        if not self.available:
            return None
        self._show(dispute, "Close call")
        return MEANINGS.get(self._choose(_ANSWER_MENU, ANSWERS))

    def conduct(self, review: Review) -> None:
        """Go through a review's questions, until the person is done with them or quits."""
        if not self.available:
            return
        shown = set(review.contradictions())
        while self._step(review):
            for contradiction in review.contradictions():
                if contradiction not in shown:
                    shown.add(contradiction)
                    self._say(f"Careful: {contradiction}")

    def _step(self, review: Review) -> bool:
        """Ask the next question, or offer to undo the last. False means that the review is over."""
        if questions := review.questions():
            return self._ask(review, questions[0], len(questions))
        if not review.can_undo:
            return False
        self._say("", "That was the last question.")
        if undoing := self._choose("Press Enter to finish, or [u]ndo", _LAST_WORDS) == "undo":
            self._undo(review)
        return undoing

    def _undo(self, review: Review) -> None:
        self._say("Took back the last answer." if review.can_undo else "Nothing to undo.")
        review.undo()

    def _ask(self, review: Review, question: Question, left: int) -> bool:
        """Ask one question and act on the answer. False means that the person quits."""
        if isinstance(question, Dispute):
            self._show(question, f"Close call ({left} to go)")
            choice = self._choose(f"{_ANSWER_MENU}, {_COMMAND_MENU}", ANSWERS | _COMMANDS)
            if choice in MEANINGS:
                review.answer(question, MEANINGS[choice])
            category = question.category
        else:
            assert isinstance(review, SheetReview)
            choice, category = self._ask_style(review, question, left), question.prompt.category
        if choice == "skip":
            review.skip(question)
        elif choice == "undo":
            self._undo(review)
        elif choice == "overrule":
            self._overrule(review, category)
        return choice != "quit"

    def _show(self, dispute: Dispute, title: str) -> None:
        self._say("", f"{title}. {wording.prompt_of(dispute)}")
        self._say(f'  Are "{dispute.a}" and "{dispute.b}" the same?')
        self._say(
            *(f"  {line}" for line in (wording.opinion(dispute), wording.at_stake(dispute)) if line)
        )

    def _ask_style(self, review: SheetReview, outcome: Outcome, left: int) -> str:
        self._say("", f"Style point ({left} to go). {wording.prompt_of(outcome)}")
        self._say(f"  {wording.style_question(outcome)}")
        candidates = outcome.style_candidates
        # Players with names such as "2" or "Q" must not be taken for a number or a command.
        numbered = not any(player.isdigit() for player in candidates)
        players = {str(n): player for n, player in enumerate(candidates, 1)} if numbered else {}
        for number, (player, answer) in enumerate(candidates.items(), 1):
            self._say(f"  {f'{number}. ' if numbered else ''}{player}: {answer}")
        players |= {label_key(player): player for player in candidates}
        keys = _COMMANDS | {key: f"to {player}" for key, player in players.items()}
        choice = self._choose(f"A number or a name, s[k]ip, {_COMMAND_MENU}", keys)
        if choice.startswith("to "):
            review.award(outcome, choice.removeprefix("to "))
        return choice

    def _overrule(self, review: Review, category: str) -> None:
        if (a := self._read("One answer")) and (b := self._read("The other")):
            same = MEANINGS.get(self._choose(_ANSWER_MENU, ANSWERS))
            try:
                if same is not None:
                    self._say(f"  Ruled: {review.rule(a, b, same, category)}")
            except InputError as error:
                self._say(f"  {error}")

    def _choose(self, menu: str, keys: Mapping[str, str]) -> str:
        while (typed := self._read(menu)) is not None:
            if choice := keys.get(label_key(typed)):
                return choice
            self._say("  That is not one of the choices.")
        return "quit"

    def _read(self, prompt: str) -> str | None:
        """A typed line, or None once the input has ended."""
        print(f"  {prompt}: ", end="", file=self._screen, flush=True)
        try:
            line = sys.stdin.readline()
        except UnicodeDecodeError:
            return ""
        if not line:
            self._say("")
        return line.strip() if line else None

    def _say(self, *lines: str) -> None:
        width = max(_NARROWEST, shutil.get_terminal_size().columns)
        for line in map(printable, lines):
            print(textwrap.fill(line, width, subsequent_indent="    "), file=self._screen)
        self._screen.flush()
