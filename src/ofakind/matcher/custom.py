"""Researchers' own rules and whole matchers."""

import inspect
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

import numpy as np

from ofakind.errors import InputError
from ofakind.matcher.answer_pair import AnswerPair
from ofakind.matcher.verdict import Verdict
from ofakind.plugins import load_object


class _Plugin:
    """A user's function of two answers and, if it has such a parameter, their `category`."""

    def __init__(self, given: Any) -> None:
        found = load_object(given) if isinstance(given, str) else given
        own_name = getattr(found, "__name__", type(found).__name__)
        self.name = given if isinstance(given, str) else own_name
        found = self._guarded(found) if inspect.isclass(found) else found
        self._function = getattr(found, "judge", found)
        if not callable(self._function):
            raise InputError(f"{self.name} is neither a function nor has it a judge() method")
        self._takes_category = "category" in inspect.signature(self._function).parameters

    def _call(self, a: object, b: object, category: str) -> object:
        extra = {"category": category} if self._takes_category else {}
        return self._guarded(lambda: self._function(a, b, **extra))

    def _guarded(self, call: Callable[[], object]) -> Any:
        try:
            return call()
        except Exception as error:
            raise InputError(f"{self.name} failed: {type(error).__name__}: {error}") from error


class CustomRule(_Plugin):
    """A rule that is given two `Answer`s, and returns a `Verdict` or passes with None."""

    def decide(self, pair: AnswerPair) -> Verdict | None:
        """The rule's verdict. It is tried both ways round, so it need not be symmetric."""
        for a, b in ((pair.a, pair.b), (pair.b, pair.a)):
            verdict = self._call(a, b, pair.category)
            if isinstance(verdict, Verdict):
                return verdict
            if verdict is not None:
                raise InputError(f"{self.name} must return a Verdict or None, not {verdict!r}")
        return None


class CustomMatcher(_Plugin):
    """A matcher that is given two texts, and returns a `Verdict`, a bool or a probability."""

    def describe(self) -> dict[str, object]:
        """Its name."""
        return {"kind": self.name}

    def weigh(self, pairs: Sequence[AnswerPair]) -> list[Verdict]:
        """Its verdict on each pair."""
        return [self._verdict(self._call(p.a.text, p.b.text, p.category)) for p in pairs]

    def _verdict(self, result: object) -> Verdict:
        if isinstance(result, Verdict):
            return result
        if not isinstance(result, Real | np.bool_) or not 0 <= (chance := float(result)) <= 1:
            raise InputError(
                f"{self.name} must return a Verdict, a bool or a probability, not {result!r}"
            )
        return Verdict(chance >= 0.5, True, chance, "custom", f"the word of {self.name}")
