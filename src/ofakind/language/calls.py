"""Calls to language models, and the hook through which a run keeps every one of them."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

Request = dict[str, Any]  # as JSON: `model`, `messages` and each setting, but never a key


@dataclass
class Call:
    """One request and its reply. Whoever cannot use the reply says why in `invalid`."""

    request: Request
    reply: str
    finish_reason: str = "stop"
    model: str = ""  # the model's own name for itself
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    seconds: float = 0.0
    cost: float | None = None  # where prices are given
    cached: bool = False  # the reply was on disk, so nothing was spent on it
    invalid: str = ""
    fallback: bool = False  # the re-asks ran out, so a blank or a random legal move was played


Send = Callable[[], Call]
keeper: ContextVar[Callable[[Request, Send], Call] | None] = ContextVar("keeper", default=None)


def on_the_record(request: Request, send: Send) -> Call:
    """What `send` returns, or in a resumed run the call that was already paid for.

    In a tournament, other games go on while `send` waits, so it must be safe in several threads.
    """
    keep = keeper.get()
    return send() if keep is None else keep(request, send)
