"""The terminal as a table top: a screen that can be wiped, and questions that forgive a slip."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from rich.console import Console, RenderableType
from rich.text import Text

from ofakind.errors import InputError
from ofakind.terminal import printable

T = TypeVar("T")
_LEAVING = ("q", "quit")


class Leave(Exception):
    """A person has left the table, or the input has ended."""


class Screen:
    """All that people see and type during a game."""

    def __init__(self) -> None:
        self._console = Console()

    @property
    def can_wipe(self) -> bool:
        """Whether what has been shown can be taken away again."""
        return self._console.is_terminal and not self._console.is_dumb_terminal

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Use the terminal's second screen, which has no history to scroll back through."""
        try:
            self._console.set_alt_screen(self.can_wipe)
            yield
        finally:
            self._console.clear()
            self._console.set_alt_screen(False)

    def show(self, *parts: RenderableType) -> None:
        """Wipe the screen, and draw these on it."""
        self._console.clear() if self.can_wipe else self._console.line()
        self.say(*parts)

    def say(self, *parts: RenderableType) -> None:
        """Draw these under what is there. A string is a line of plain text."""
        for part in parts:
            self._console.print(line(part) if isinstance(part, str) else part)

    def ask(self, prompt: str, understand: Callable[[str], T], *, free: bool = False) -> T:
        """Ask until `understand` raises no `InputError`. In `free` text, "q" is not a command."""
        while True:
            self._console.print(line(f"{prompt}: ", "bold"), end="", soft_wrap=True)
            try:
                typed = self._read()
                if not free and typed.lower() in _LEAVING:
                    raise Leave
                return understand(typed)
            except InputError as error:
                self.say(f"  {error}. Try again.")

    def choose(self, prompt: str, keys: Mapping[str, T]) -> T:
        """Ask until one of the keys is typed, in any letter case."""
        known = {key.casefold(): value for key, value in keys.items()}

        def understand(typed: str) -> T:
            if typed.casefold() not in known:
                raise InputError("That is not one of the choices")
            return known[typed.casefold()]

        return self.ask(prompt, understand)

    def pick(self, prompt: str, options: Sequence[str]) -> int:
        """List the options, and return the index of the one whose number or text is typed."""
        self.say(*(f"  {number}. {option}" for number, option in enumerate(options, 1)))
        texts = {option: index for index, option in enumerate(options)}
        numbers = {str(index + 1): index for index in range(len(options))}
        return self.choose(f"{prompt} (1-{len(options)}, or q to quit)", texts | numbers)

    def wait(self, prompt: str = "Press Enter to go on") -> None:
        """Leave the screen as it is until Enter is pressed."""
        self.ask(prompt, str)

    def _read(self) -> str:
        typed = sys.stdin.buffer.readline() if sys.stdin else b""
        if not typed or not sys.stdin.isatty():
            self._console.line()
        if not typed:
            raise Leave
        try:
            text = typed.decode(sys.stdin.encoding).replace("\t", " ").strip()
        except UnicodeDecodeError:
            raise InputError(f"That is not {sys.stdin.encoding} text") from None
        if printable(text) != text:
            raise InputError("Arrow and control keys do not work here, but Backspace does")
        return text


def line(text: object, style: str = "") -> Text:
    """Users' text, which is never read as markup or as an escape code."""
    return Text(printable(text), style)
