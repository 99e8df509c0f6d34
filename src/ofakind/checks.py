"""Checks for the numbers that users give to the games, their bots and tournaments."""

import math
from numbers import Integral, Real
from typing import Any, TypeGuard

from ofakind.errors import InputError


def among(value: object, numbers: range) -> TypeGuard[int]:
    """Whether the value is a whole number in the range. `4.0 in range(5)` is too kind."""
    return isinstance(value, Integral) and not isinstance(value, bool) and value in numbers


def whole(name: str, value: Any, least: int | None = None, most: int | None = None) -> int:
    """The value as an `int`, if it is a whole number in the range."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if (least is None or number >= least) and (most is None or number <= most):
            return number
    span = ("" if least is None else f" from {least:,}") + ("" if most is None else f" to {most:,}")
    raise InputError(f"{name} must be a whole number{span}, not {value!r}")


def in_range(name: str, value: Any, low: float, high: float = math.inf) -> float:
    """The value, if it is a finite number within these bounds."""
    number = isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
    if not (number and low <= value <= high):
        bounds = f"{low:g} or more" if high == math.inf else f"a number from {low:g} to {high:g}"
        raise InputError(f"{name} must be {bounds}, not {value!r}")
    return value


def probability(name: str, value: Any) -> float:
    """The value as a `float`, if it is a probability."""
    return float(in_range(name, value, 0, 1))
