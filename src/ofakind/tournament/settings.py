"""A run's bots and matcher as plain data, which changes whenever they would play differently."""

import dis
import hashlib
import inspect
import json
import sys
from collections.abc import Iterator, Mapping, Set
from dataclasses import asdict
from enum import Enum
from math import isfinite
from os import PathLike
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ofakind.bots.base import Bot
from ofakind.bots.registry import Entry, parameters_of
from ofakind.errors import InputError, OfakindError, suggestion
from ofakind.tournament.play import build_matcher, describe

MAX_SHOWN = 1000  # characters of a parameter's JSON; a larger one is kept as a digest


def bot_settings(entry: Entry) -> dict[str, Any]:
    """A bot's parameters with their defaults, a digest of a user's code, and its models."""
    parameters = {**parameters_of(entry.cls), **entry.parameters}
    own = [cls for cls in entry.cls.__mro__[:-1] if not cls.__module__.startswith("ofakind.")]
    settings = {
        "parameters": {key: _brief(plain(value)) for key, value in parameters.items()},
        "code": _digest(b"".join(map(_source, own))) if own else None,
    }
    if entry.cls.model_versions is not Bot.model_versions:
        try:
            settings["models"] = plain(entry.make().model_versions())
        except OfakindError:
            raise
        except Exception as error:
            raise InputError(f"{entry.name} cannot name its models: {describe(error)}") from error
    return settings


def matcher_and_rulings(
    matcher: str | Mapping[str, Any] | None, rulings: Any
) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The matcher's keywords, and a copy of the rulings as they stand now."""
    from ofakind.matcher import Matcher
    from ofakind.matcher.rulings import Rulings

    if not isinstance(matcher, str | Mapping | None):
        raise InputError(f"matcher must be a kind's name, or keywords in a table, not {matcher!r}")
    given = {"kind": matcher} if isinstance(matcher, str) else matcher or {}
    settings = {"kind": "full", **{key: value for key, value in given.items() if value is not None}}
    if "override" in settings:
        raise InputError("a run never waits for a person: review its close calls afterwards")
    known = inspect.signature(Matcher).parameters
    for key in settings.keys() - known:
        raise InputError(f"the matcher has no setting {key!r}. {suggestion(key, known)}")
    inner = settings.pop("rulings", None)
    rulings = inner if rulings is None else rulings
    if isinstance(rulings, str | PathLike):
        if not Path(rulings).expanduser().exists():
            raise InputError(f"{rulings}: no such file of rulings")
        rulings = Rulings(rulings)
    if not isinstance(rulings, Rulings | None):
        raise InputError(f"rulings must be a file's name or Rulings, not {rulings!r}")
    return settings, [asdict(ruling) for ruling in rulings or ()]


def matcher_keywords(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The matcher's keywords that can change a verdict."""
    return {key: plain(value) for key, value in settings.items() if key != "cache"}


def matcher_versions(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The versions of the matcher's rules and models, and a digest of each of a user's files."""
    versions = build_matcher(settings, ()).describe()
    plug_ins = [settings["kind"], *settings.get("rules", ())]
    files = [name.rpartition(":")[0] for name in plug_ins if ".py:" in str(name)]
    code = [_digest(Path(file).expanduser().read_bytes()) for file in files]
    return {**versions, "code": code} if code else versions


def plain(value: Any, seen: dict[int, object] | None = None) -> Any:
    """Any value as JSON, with no address or order that would differ in the next process."""
    if isinstance(value, Enum | PathLike) or (isinstance(value, float) and not isfinite(value)):
        return str(value)
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, FunctionType | type):
        return f"{value.__qualname__} {_digest(_code(value))}"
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
        return plain(items, seen) if len(text) <= MAX_SHOWN else f"digest {_digest(text.encode())}"
    if getattr(value, "__dict__", None):
        seen[id(value)] = value  # objects may refer to each other
        return {type(value).__qualname__: plain(vars(value), seen)}
    return repr(value).partition(" at 0x")[0]


def _key(key: object) -> str:
    return key if isinstance(key, str) else json.dumps(key)


def _brief(value: object) -> object:
    text = json.dumps(value)
    return value if len(text) <= MAX_SHOWN else f"digest {_digest(text.encode())}"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _source(cls: type) -> bytes:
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
    named = tuple(value.__globals__.get(name) for name in _names(value.__code__))
    return value.__code__, value.__defaults__, named


def _names(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)
