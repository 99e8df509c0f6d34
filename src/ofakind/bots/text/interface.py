"""What the two games' text interfaces share: a question, and the prompt that puts it."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from ofakind.checks import whole
from ofakind.errors import InputError, ModelError, suggestion
from ofakind.files import FileName
from ofakind.language.chat import Messages, Schema, object_of
from ofakind.language.replies import final_answer, quoted
from ofakind.resources import resource
from ofakind.text import decode

HISTORY = 50  # rounds or turns
MAX_TEMPLATE = 100_000  # bytes
VARIABLES = ("rules", "history", "situation", "question", "options", "format", "view")


@dataclass(frozen=True)
class Question:
    """One thing that a seat is asked. Its answer leads to an action, or to the next question."""

    text: str
    wanted: str  # what the final answer should be
    read: Callable[[str], Any]  # takes a final answer, and raises InvalidReply
    fallback: Callable[[random.Random], Any]  # what is played for want of a valid reply
    options: tuple[str, ...] = ()  # the legal answers, where they can be listed
    pattern: str = ""  # or a regular expression that they fit
    example: tuple[str, str] | None = None  # a like question and its reply, for small models

    def parse(self, reply: str) -> Any:
        """The action or next question that a whole reply leads to, or else `InvalidReply`."""
        return self.read(final_answer(reply, self.options))

    @property
    def format(self) -> str:
        """How to reply."""
        return f'Reply with JSON alone, whose key "answer" holds {self.wanted}.'

    @property
    def schema(self) -> Schema:
        """The reply's JSON schema, for structured output."""
        limits = {"enum": list(self.options), "pattern": self.pattern}
        return object_of({"answer": {"type": "string", **{k: v for k, v in limits.items() if v}}})


class TextInterface:
    """A game in words. It is given views and public events, and never the game itself.

    `history` is how many past rounds or turns it tells, or None for all. `prompt` is the file of a
    Jinja template.
    """

    def __init__(self, history: int | None = HISTORY, prompt: FileName = "") -> None:
        self._most = None if history is None else whole("history", history, 0)
        self.template = _source(Path(prompt or resource("data", "llm", "prompt.jinja")))
        self._with_example = not prompt
        self._name = f"the prompt {Path(prompt).name}"
        _compiled(self.template, self._name)

    def observe(self, event: Any) -> None:
        """See something that everyone at the table saw."""

    def rules(self, view: Any) -> str:
        """The rules for this table."""
        raise NotImplementedError

    def past(self, view: Any) -> list[str]:
        """What the table saw in each finished round or turn."""
        raise NotImplementedError

    def situation(self, view: Any) -> str:
        """What the seat has in sight."""
        raise NotImplementedError

    def question(self, view: Any) -> Any:
        """The `Question` for the seat that must act, or the action itself if it has no choice."""
        raise NotImplementedError

    def messages(self, view: Any, question: Question) -> Messages:
        """The prompt as a chat. It has no system message, which some chat templates refuse."""
        if question.example and self._with_example:
            asked, reply = question.example
            practice = replace(question, text=f"First, for practice: {asked}")
            said = [self.prompt(view, practice), reply, question.text]
        else:
            said = [self.prompt(view, question)]
        return [{"role": ("user", "assistant")[n % 2], "content": c} for n, c in enumerate(said)]

    def prompt(self, view: Any, question: Question | None = None) -> str:
        """All that a player needs to answer a question, or to look on if there is none."""
        past = self.past(view)
        kept = past if self._most is None else past[max(len(past) - self._most, 0) :]
        parts = dict.fromkeys(VARIABLES, "") | {
            "rules": self.rules(view),
            "history": "\n".join(kept),
            "situation": self.situation(view),
        }
        if question:
            options = ", ".join(map(quoted, question.options))
            parts |= {"question": question.text, "options": options, "format": question.format}
        try:
            return _compiled(self.template, self._name).render(parts, view=view).strip()
        except Exception as error:  # a ModelError stops a run, where another would be a forfeit
            raise ModelError(f"{self._name} cannot be filled in: {error}") from error


def _source(path: Path) -> str:
    try:
        with path.expanduser().open("rb") as file:
            data = file.read(MAX_TEMPLATE + 1)
    except OSError as error:
        raise InputError(f"the prompt {path} cannot be read: {error.strerror}") from None
    if len(data) > MAX_TEMPLATE:
        raise InputError(f"the prompt {path} has more than {MAX_TEMPLATE:,} bytes")
    return _decoded(data, str(path))


_decoded = lru_cache(64)(decode)


@lru_cache(64)
def _compiled(source: str, name: str) -> Any:
    from jinja2 import StrictUndefined, TemplateSyntaxError, meta
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    jinja = ImmutableSandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True)
    try:
        used, template = (
            meta.find_undeclared_variables(jinja.parse(source)),
            jinja.from_string(source),
        )
    except TemplateSyntaxError as error:
        raise InputError(f"{name}, line {error.lineno}: {error.message}") from None
    if unknown := sorted(used - set(VARIABLES)):
        raise InputError(f"{name} has no {unknown[0]!r}. {suggestion(unknown[0], VARIABLES)}")
    if not used:
        raise InputError(f"{name} shows nothing of the game: add, say, {{{{ question }}}}")
    return template
