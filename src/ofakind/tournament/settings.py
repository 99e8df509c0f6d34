"""A run's bots and matcher as plain data, which changes whenever they would play differently."""

import inspect
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from ofakind.bots.base import Bot
from ofakind.bots.registry import Entry, parameters_of
from ofakind.errors import InputError, OfakindError, suggestion
from ofakind.plugins import describe_error
from ofakind.tournament.storage.fingerprints import brief, digest, plain, source


def bot_settings(entry: Entry) -> dict[str, Any]:
    """A bot's parameters with their defaults, a digest of a user's code, and its models."""
    parameters = {**parameters_of(entry.cls), **entry.parameters}
    own = [cls for cls in entry.cls.__mro__[:-1] if not cls.__module__.startswith("ofakind.")]
    revision = getattr(entry.cls, "_revision", None)
    settings = {
        "parameters": {key: brief(plain(value)) for key, value in parameters.items()},
        "code": digest(b"".join(map(source, own))) if own else revision,
    }
    if entry.cls.model_versions is not Bot.model_versions:
        try:
            settings["models"] = plain(entry.make().model_versions())
        except OfakindError:
            raise
        except Exception as error:
            raise InputError(
                f"{entry.name} cannot name its models: {describe_error(error)}"
            ) from error
    return settings


def matcher_and_rulings(
    matcher: str | Mapping[str, Any] | None, rulings: Any
) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The matcher's keywords, and a copy of the rulings as they stand now."""
    from ofakind.matcher import Matcher
    from ofakind.rulings.ruling import Rulings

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
    return settings, [ruling.to_json() for ruling in rulings or ()]


def build_matcher(settings: Mapping[str, Any], rulings: Sequence[Mapping[str, Any]]) -> Any:
    """A matcher that asks nobody, under rulings that cannot change while it is in use."""
    from ofakind.matcher import Matcher
    from ofakind.rulings.ruling import Ruling, Rulings

    return Matcher(**settings, rulings=Rulings.of(Ruling(**ruling) for ruling in rulings))


def matcher_keywords(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The matcher's keywords that can change a verdict."""
    return {key: plain(value) for key, value in settings.items() if key != "cache"}


def matcher_versions(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The versions of the matcher's rules and models, and a digest of each of a user's files."""
    versions = build_matcher(settings, ()).describe()
    plug_ins = [settings["kind"], *settings.get("rules", ())]
    files = [name.rpartition(":")[0] for name in plug_ins if ".py:" in str(name)]
    code = [digest(Path(file).expanduser().read_bytes()) for file in files]
    return {**versions, "code": code} if code else versions
