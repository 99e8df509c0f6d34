"""Rulings on pairs of answers, by people and by language models."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from ofakind.errors import InputError
from ofakind.limits import check_answer
from ofakind.rulings.store import Store, current_user, now
from ofakind.terminal import printable
from ofakind.text import fold

DEFAULT_FILE = "ofakind-rulings.json"


@dataclass(frozen=True)
class Ruling:
    """A person's or a model's word on two answers. With no category it holds in all of them."""

    a: str
    b: str
    same: bool
    category: str = ""
    by: str = ""  # the model or the logged-in user, unless given
    at: str = field(default_factory=now)
    model: str = ""  # the name of the model that ruled; blank for a person

    def __post_init__(self) -> None:
        if not isinstance(self.same, bool):
            raise InputError(f"'same' must be true or false, not {self.same!r}")
        for name in ("a", "b", "category", "by", "at", "model"):
            if not isinstance(value := getattr(self, name), str):
                raise InputError(f"{name!r} must be text, not {value!r}")
            object.__setattr__(self, name, value.strip())
        if not (check_answer(self.a) and check_answer(self.b)):
            raise InputError("a ruling needs two answers, and a blank one matches nothing")
        if self.a == self.b:
            raise InputError(f"a ruling needs two different texts, and both are {self.a!r}")
        object.__setattr__(self, "by", self.by or self.model or current_user())

    @cached_property
    def question(self) -> tuple[frozenset[str], str]:
        """What was ruled on: the pair, in either order, and the scope."""
        pair = frozenset((fold(self.a), fold(self.b)))
        return pair if len(pair) == 2 else frozenset((self.a, self.b)), fold(self.category)

    @property
    def author(self) -> str:
        """Who ruled, in words that tell a model from a person."""
        return f"the model {self.model}" if self.model else self.by

    @property
    def claim(self) -> str:
        """What was ruled."""
        scope = f" in {self.category}" if self.category else ""
        return f"{self.a!r} and {self.b!r} are {'the same' if self.same else 'different'}{scope}"

    def to_json(self) -> dict[str, Any]:
        """The keyword arguments that make this ruling. A person's has no `model`."""
        names = (key.name for key in fields(self) if key.name != "model" or self.model)
        return {name: getattr(self, name) for name in names}

    def __str__(self) -> str:
        return f"{self.claim} (says {self.author})" if self.model else self.claim


class Rulings(Store[Ruling]):
    """Rulings, oldest first, kept in a file or, with no path, in memory.

    A model's ruling is not added where a person has ruled on the same question.
    """

    noun, version, decision = "rulings", 2, Ruling

    def _replaces(self, new: Ruling, old: Ruling) -> bool:
        return bool(old.model or not new.model)

    def _version_for(self, decisions: Iterable[Ruling]) -> int:
        return 2 if any(ruling.model for ruling in decisions) else 1


def warn_of_reversals(replaced: Iterable[Ruling], new: Iterable[Ruling]) -> None:
    """Say which of the rulings that `Rulings.add` replaced said the opposite of the new ones."""
    same = {ruling.question: ruling.same for ruling in new}
    for old in replaced:
        if old.same != same[old.question]:
            replaced_one = f"{printable(old.author)}'s ruling that {old.claim}"
            warnings.warn(f"this contradicts and replaces {replaced_one}", stacklevel=1)
