"""People's rulings on pairs of answers."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field

from ofakind.errors import InputError
from ofakind.limits import check_answer
from ofakind.rulings.store import Store, current_user, now
from ofakind.terminal import printable
from ofakind.text import fold

DEFAULT_FILE = "ofakind-rulings.json"


@dataclass(frozen=True)
class Ruling:
    """A person's word on two answers. With no category it holds in all of them."""

    a: str
    b: str
    same: bool
    category: str = ""
    by: str = ""  # the logged-in user, unless given
    at: str = field(default_factory=now)

    def __post_init__(self) -> None:
        if not isinstance(self.same, bool):
            raise InputError(f"'same' must be true or false, not {self.same!r}")
        for name in ("a", "b", "category", "by", "at"):
            if not isinstance(value := getattr(self, name), str):
                raise InputError(f"{name!r} must be text, not {value!r}")
            object.__setattr__(self, name, value.strip())
        if not (check_answer(self.a) and check_answer(self.b)):
            raise InputError("a ruling needs two answers, and a blank one matches nothing")
        if self.a == self.b:
            raise InputError(f"a ruling needs two different texts, and both are {self.a!r}")
        object.__setattr__(self, "by", self.by or current_user())

    @property
    def question(self) -> tuple[frozenset[str], str]:
        """What was ruled on: the pair, in either order, and the scope."""
        pair = frozenset((fold(self.a), fold(self.b)))
        return pair if len(pair) == 2 else frozenset((self.a, self.b)), fold(self.category)

    def __str__(self) -> str:
        scope = f" in {self.category}" if self.category else ""
        return f"{self.a!r} and {self.b!r} are {'the same' if self.same else 'different'}{scope}"


class Rulings(Store[Ruling]):
    """Rulings, oldest first, kept in a file or, with no path, in memory."""

    noun, version, decision = "rulings", 1, Ruling


def warn_of_reversals(replaced: Iterable[Ruling], new: Iterable[Ruling]) -> None:
    """Say which of the rulings that `Rulings.add` replaced said the opposite of the new ones."""
    same = {ruling.question: ruling.same for ruling in new}
    for old in replaced:
        if old.same != same[old.question]:
            by = printable(old.by)
            warnings.warn(f"this contradicts and replaces {by}'s ruling that {old}", stacklevel=1)
