"""What a session, a tournament and a bot check need of a game. Any game that has it will do."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias, TypeGuard, TypeVar

Json: TypeAlias = Any
Rules = Mapping[str, Json]  # the keywords of a game's engine
Heard = dict[str, Json]  # what a referee said of one round

A = TypeVar("A")  # an action
A_contra = TypeVar("A_contra", contravariant=True)
V = TypeVar("V", covariant=True)  # a view
E = TypeVar("E", covariant=True)  # a public event


class State(Protocol[A_contra, V, E]):
    """A game in progress. `apply` takes the action of `seat`, or raises `IllegalAction`."""

    players: int

    @property
    def seat(self) -> int: ...
    @property
    def over(self) -> bool: ...
    @property
    def scores(self) -> Sequence[int]: ...
    @property
    def winners(self) -> Sequence[int]: ...
    def view(self, seat: int | None = None) -> V: ...
    def apply(self, action: A_contra) -> Sequence[E]: ...


S = TypeVar("S", bound=State)
S_co = TypeVar("S_co", bound=State, covariant=True)


class Judgement(Protocol):
    """A referee's word on two answers."""

    @property
    def match(self) -> bool: ...
    @property
    def sure(self) -> bool: ...


class Groups(Protocol):
    """A referee's partition of some answers, as positions in the list that it was given.

    If it has `blanks`, those are the positions of answers that only say "I have no answer".
    """

    @property
    def positions(self) -> tuple[tuple[int, ...], ...]: ...


class Referee(Protocol):
    """Whatever decides which answers are the same. `ofakind.Matcher` is one.

    If it also has that class's `foresee`, it is shown each whole round first.
    """

    def judge(self, a: str, b: str, *, category: str, adjective: str) -> Judgement: ...
    def group(self, answers: Sequence[str], *, category: str, adjective: str) -> Groups: ...


class Game(Protocol[S_co, A]):
    """A kind of game. A subclass inherits the defaults."""

    name: str
    title: str
    rules_version: int
    players: range
    bots: str  # the module or package that holds its own bots, one of them named "random"
    games: int = 1000  # in a tournament
    time_limit: float = 10.0  # seconds for one decision
    filler: str | None = None  # the bot for spare seats, if copies of one bot must not take them

    def default_rules(self) -> dict[str, Json]:
        """Every rule that can be set, with its default."""
        return {}

    def cooperative(self, players: int) -> bool:
        """Whether a table of this size plays as one team."""
        return False

    def new(self, players: int, seed: int, rules: Rules, heard: Sequence[Heard] = ()) -> S_co:
        """Deal a game. One that has a referee takes each round's verdicts from `heard`."""

    def encode(self, actions: Sequence[A], /) -> Json:
        """The actions as a record stores them."""

    def decode(self, stored: Json, /) -> tuple[A, ...]:
        """The actions that `encode` stored."""


class RefereedGame(Game[S, A], Protocol[S, A]):
    """A game in which all seats hand in answers at once, for a matcher to compare."""

    def writers(self, state: S) -> Sequence[int]:
        """The seats whose answers the state has yet to take; none, if it is not time to write."""

    def checked(self, state: S, action: A) -> A:
        """The action in plain types. Answers that the rules forbid raise `IllegalAction`."""

    def compare(self, state: S, last: A, matcher: Referee) -> Heard:
        """What the matcher says of the round that this action completes. The state is only read."""

    def rounds(self, state: S, heard: Sequence[Heard]) -> list[Json]:
        """The finished rounds, as a record stores them."""


def needs_matcher(game: Game) -> TypeGuard[RefereedGame]:
    """Whether a game is a `RefereedGame`, of which it must then be a subclass."""
    return RefereedGame in type(game).__mro__
