"""The errors that a user can cause. The command line prints them without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class OfakindError(Exception):
    """A failure whose message is meant for the user."""


class InputError(OfakindError, ValueError):
    """A file, option or argument is wrong. The message names the place and the cause."""


class IllegalAction(InputError):
    """The rules do not allow this action now. The game is left as it was."""


class ModelError(OfakindError):
    """A pretrained or trained model cannot be loaded or reached."""


class Outage(ModelError):
    """A rate limit or an outage, which may pass. A bot that raises it never forfeits.

    `retry_after` is how many seconds to wait, if the service said.
    """

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the known name nearest to a mistyped one, or lists them all."""
    names = sorted(known)
    spellings = {each.casefold(): each for each in names}
    if close := get_close_matches(name.casefold(), spellings, n=1):
        return f"Did you mean {spellings[close[0]]!r}?"
    return f"Choose from: {', '.join(names)}." if names else "There is none to choose from."
