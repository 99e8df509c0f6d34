"""Checks for the numbers that users give to the games, their bots and tournaments."""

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


def probability(name: str, value: Any) -> float:
    """The value as a `float`, if it is a probability."""
    if not isinstance(value, Real) or isinstance(value, bool) or not 0 <= float(value) <= 1:
        raise InputError(f"{name} must be a number from 0 to 1, not {value!r}")
    return float(value)
