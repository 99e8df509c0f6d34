"""Actions: who may take each, and the chores by which bots, timers and the matcher take theirs."""

from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from pydantic import ConfigDict, Field, ValidationError, validate_call

from ofakind.errors import IllegalAction
from ofakind.games.protocol import Json
from ofakind.limits import MAX_ANSWER_LENGTH

if TYPE_CHECKING:
    from ofakind.web.workers.pools import Workers

HOST, SERVER, PLAYER = "host", "server", "player"
Answer = Annotated[str, Field(max_length=MAX_ANSWER_LENGTH)]
Given = dict[str, Json]  # an action's arguments
F = TypeVar("F", bound=Callable[..., None])


def action(*roles: str) -> Callable[[F], F]:
    """Marks a method as an action that these roles may take. Its annotations are enforced.

    The method gets who takes it and then its arguments. If it refuses, it has changed nothing.
    """

    def mark(method: F) -> F:
        checked = validate_call(config=ConfigDict(strict=True, arbitrary_types_allowed=True))(
            method
        )
        vars(checked)["roles"] = roles
        return checked

    return mark


def take(owners: list[object], by: object, do: str, given: Given) -> None:
    """Call the action of this name on the first of the owners that has it."""
    methods = (getattr(owner, do, None) for owner in owners if hasattr(type(owner), do))
    method: Any = next((method for method in methods if hasattr(method, "roles")), None)
    if method is None:
        raise IllegalAction("That cannot be done now.")
    if (by if by in (HOST, SERVER) else PLAYER) not in method.roles:
        raise IllegalAction(f"Only the {method.roles[0]} can do that.")
    try:
        method(by, **given)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))
        raise IllegalAction(f"{place}: {problem['msg']}"[:200]) from None


def require(condition: object, refusal: str) -> None:
    if not condition:
        raise IllegalAction(refusal)


@dataclass(frozen=True)
class Chore:
    """Something that a room waits for. It runs for as long as the room lists an equal one.

    After a delay and any `work`, the action `do` is taken, with `given` and what the work returned.
    With no `do`, the work only prepares something. If a bot's work fails, the bot is replaced.
    """

    do: str
    key: Hashable
    after: float = field(default=0.0, compare=False)
    given: Given = field(default_factory=dict, compare=False)
    work: Callable[["Workers"], Awaitable[Any]] | None = field(default=None, compare=False)
    bot: int | None = None  # the player whose action it is
    timer: bool = False  # whether the screens count it down
