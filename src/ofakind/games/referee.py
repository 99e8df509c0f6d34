"""What a game asks of whoever compares its answers."""

from collections.abc import Sequence
from typing import Protocol


class Judgement(Protocol):
    """A referee's word on two answers."""

    @property
    def match(self) -> bool: ...
    @property
    def sure(self) -> bool: ...


class Groups(Protocol):
    """A referee's partition of some answers, as positions in the list that it was given."""

    @property
    def positions(self) -> tuple[tuple[int, ...], ...]: ...


class Referee(Protocol):
    """Whatever decides which answers are the same. `ofakind.Matcher` is one.

    If it also has that class's `foresee`, it is shown each whole round first.
    """

    def judge(self, a: str, b: str, *, category: str, adjective: str) -> Judgement: ...
    def group(self, answers: Sequence[str], *, category: str, adjective: str) -> Groups: ...
