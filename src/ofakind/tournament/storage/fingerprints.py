"""Any value or piece of code as plain data, which is the same in every process."""

import ast
import hashlib
import inspect
import json
import sys
import textwrap
from collections.abc import Iterator, Mapping, Set
from enum import Enum
from math import isfinite
from os import PathLike
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

MAX_SHOWN = 1000  # characters of a parameter's JSON; a larger one is kept as a digest


def plain(value: Any, seen: dict[int, object] | None = None) -> Any:
    """Any value as JSON, with no address or order that would differ in the next process."""
    if isinstance(value, Enum | PathLike) or (isinstance(value, float) and not isfinite(value)):
        return str(value)
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, FunctionType | type):
        return f"{value.__qualname__} {digest(_code(value))}"
    seen = {} if seen is None else seen
    if isinstance(value, Mapping):
        return {_key(plain(key, seen)): plain(item, seen) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item, seen) for item in value]
    if isinstance(value, Set):
        return sorted((plain(item, seen) for item in value), key=repr)
    if isinstance(value, ModuleType) or id(value) in seen:
        return type(value).__qualname__
    if hasattr(value, "to_numpy"):
        return plain(value.to_numpy(), seen)
    if hasattr(value, "tolist"):  # an array or a tensor
        items = value.tolist()
        text = repr(items)
        return plain(items, seen) if len(text) <= MAX_SHOWN else f"digest {digest(text.encode())}"
    if getattr(value, "__dict__", None):
        seen[id(value)] = value  # objects may refer to each other
        return {type(value).__qualname__: plain(vars(value), seen)}
    return repr(value).partition(" at 0x")[0]


def _key(key: object) -> str:
    return key if isinstance(key, str) else json.dumps(key)


def brief(value: object) -> object:
    """JSON as it is or, if it is long, its digest."""
    text = json.dumps(value)
    return value if len(text) <= MAX_SHOWN else f"digest {digest(text.encode())}"


def digest(data: bytes) -> str:
    """Sixteen hex digits that stand for the data."""
    return hashlib.sha256(data).hexdigest()[:16]


def source(cls: type) -> bytes:
    """The file that defines a class or, in a notebook or script, the class's own code."""
    file = getattr(sys.modules.get(cls.__module__), "__file__", None)
    if file and cls.__module__ != "__main__" and Path(file).is_file():
        return Path(file).read_bytes()
    return _code(cls)


def _code(definition: type | FunctionType) -> bytes:
    return repr(list(_meaning(definition, definition.__module__, set()))).encode()


def _meaning(value: object, home: str, seen: set[int]) -> Iterator[object]:
    """What code says, with the constants, functions and classes of its module that it names.

    Line numbers are left out, and so are lists and dicts, which a notebook may be using as caches.
    """
    if isinstance(value, str | int | float):
        yield value
    elif isinstance(value, tuple | frozenset):
        for item in value if isinstance(value, tuple) else sorted(value, key=repr):
            yield from _meaning(item, home, seen)
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names
        yield from _meaning(value.co_consts, home, seen)
    elif isinstance(value, property):
        yield from _meaning(value.fget, home, seen)
    elif getattr(value, "__module__", None) == home and id(value) not in seen:
        seen.add(id(value))
        yield from _meaning(_parts(value), home, seen)


def _parts(value: object) -> tuple[object, ...]:
    if isinstance(value, type):
        return tuple(part for key, part in vars(value).items() if key != "__firstlineno__")
    if not isinstance(value, FunctionType):
        return (getattr(value, "__wrapped__", None),)  # a static, cached or compiled function
    return value.__code__, value.__defaults__, tuple(map(value.__globals__.get, _names(value)))


def _names(function: FunctionType) -> list[str]:
    """The names in a function, but not its attributes: `view.seat` is no notebook's `seat`."""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    except (OSError, SyntaxError):  # code from `exec` or a prompt has no source to tell them by
        return list(function.__code__.co_names)
    local = {*function.__code__.co_varnames, *function.__code__.co_cellvars}
    return [n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and n.id not in local]
