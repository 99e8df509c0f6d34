"""Finding a bot by its name: built in, from an entry point, or in a user's file or module."""

import ast
import importlib
import inspect
import pkgutil
import re
import sys
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ofakind.bots.base import Bot
from ofakind.errors import InputError, OfakindError, suggestion
from ofakind.games.registry import GAMES, find_game
from ofakind.plugins import load_object

ENTRY_POINTS = "ofakind.bots"
_NAME = re.compile(r"(?P<base>[^\[\]]+?)\s*(?:\[(?P<parameters>.*)\])?", re.DOTALL)
# A quote opens only where a value starts, so that a bare value may hold an apostrophe.
_TOKEN = re.compile(r"""=\s*"[^"]*"|=\s*'[^']*'|.""", re.DOTALL)
_WORDS = {"true": True, "false": False, "none": None, "inf": float("inf")}


@dataclass(frozen=True)
class Entry:
    """A bot's class and parameters, under the name that results show."""

    name: str
    cls: type[Bot]
    parameters: Mapping[str, Any] = field(default_factory=dict)
    origin: str = ""  # `file.py:Class` with the whole path, for a bot that was named so

    @property
    def full_name(self) -> str:
        """What finds a built-in bot again, whatever results call it. Others get their class."""
        own = vars(self.cls).get("name") if self.cls.__module__.startswith("ofakind.") else None
        values = {k: str(v) if isinstance(v, Path) else v for k, v in self.parameters.items()}
        plain = all(isinstance(value, str | int | float | None) for value in values.values())
        if own in (None, "llm") or not plain:  # an `llm`'s parameters may hold a password
            return f"class {self.cls.__name__}"
        listed = ",".join(f"{key}={value!r}" for key, value in values.items())
        return f"{own}[{listed}]" if listed else str(own)

    def make(self) -> Bot:
        """A new instance, not yet started."""
        try:
            return self.cls(**self.parameters)
        except (TypeError, ValueError) as error:
            if self.parameters or isinstance(error, OfakindError):
                raise InputError(f"{_bare(self.name)}: {error}") from error
            raise


BotLike = str | type[Bot] | Bot | Entry


def find_bot(bot: BotLike, game: str | None = None, folder: Path | None = None) -> Entry:
    """The entry for a name such as `forgetful[capacity=5]`, a class, or an instance.

    An instance stands for its class with the parameters that its constructor stored. A file is
    looked for in `folder`, or else in the working folder.
    """
    if isinstance(bot, Entry):
        entry = bot
    elif isinstance(bot, str):
        entry = _from_name(bot.strip(), game, folder or Path())
    elif isinstance(bot, Bot):
        entry = _from_instance(bot)
    else:
        cls = _bot_class(bot, repr(bot))
        entry = Entry(_own_name(cls), cls)
    if game is not None and entry.cls.game != game:
        raise InputError(f"{_bare(entry.name)} plays {entry.cls.game}, not {game}")
    _check_parameters(entry)
    return entry


def make_bot(bot: BotLike, game: str | None = None) -> Bot:
    """A new instance of a bot. Call its `start` before it plays."""
    return find_bot(bot, game).make()


def games_of(bot: BotLike) -> list[str]:
    """The games that have a bot of this name: one, unless it is a name such as `random`."""
    name = _bare(bot) if isinstance(bot, str) else None
    return [game for game in GAMES if name in _built_in(game)] or [find_bot(bot).cls.game]


def list_bots(game: str) -> dict[str, type[Bot]]:
    """The built-in and installed bots of a game, by name. One that cannot load is reported."""
    found = {}
    for point in _entry_points():
        try:
            if (cls := _load_entry_point(point)).game == game:
                found[point.name] = cls
        except InputError as error:
            warnings.warn(str(error), stacklevel=2)
    return dict(sorted({**found, **_built_in(game)}.items()))


def parameters_of(cls: type) -> dict[str, Any]:
    """The constructor's keywords and defaults; `inspect.Parameter.empty` if there is none."""
    return {
        name: parameter.default
        for name, parameter in inspect.signature(cls).parameters.items()
        if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY)
    }


def split_names(text: str) -> list[str]:
    """The items of a list such as `a[x=1,y=2],b`: commas in brackets or quotes do not split."""
    items, depth = [""], 0
    for token in _TOKEN.findall(text):
        depth += (token in "[(") - (token in "])")
        if token == "," and depth == 0:
            items.append("")
        else:
            items[-1] += token
    if depth:
        raise InputError(f"the brackets of {_bare(items[-1])!r} do not match")
    return [item.strip() for item in items if item.strip()]


def _bare(name: str) -> str:
    """A name without its values, as errors show it: a refused value may hold a password."""
    return re.split(r"[\[=]", name)[0].strip()


def _from_name(name: str, game: str | None, folder: Path) -> Entry:
    parts = _NAME.fullmatch(name)
    if parts is None:
        raise InputError(f"{_bare(name)!r} should look like NAME or NAME[key=value,key=value]")
    base, origin = parts["base"], ""
    place, colon, attribute = base.rpartition(":")
    if place.endswith(".py"):
        path = folder / Path(place).expanduser()
        cls = _bot_class(load_object(f"{path}:{attribute}"), base)
        origin = f"{path.resolve()}:{attribute}"
    else:
        cls = _bot_class(load_object(base), base) if colon else _named(base, game)
    return Entry(name, cls, read_parameters(parts["parameters"] or "", cls, base), origin)


def read_parameters(
    listed: str, cls: type, base: str, others: Mapping[str, Any] = {}
) -> dict[str, Any]:
    """The keywords of a class in a list such as `key=value,key=value`. Errors begin with `base`.

    `others` are keywords that were given before.
    """
    defaults, parameters = parameters_of(cls), {}
    for number, item in enumerate(split_names(listed), 1):
        key, equals, text = (part.strip() for part in item.partition("="))
        if not (key.isidentifier() and equals and text):
            raise InputError(f"{base}: parameter {number} should look like key=value")
        if key in parameters:
            raise InputError(f"{base}: {key!r} is given twice")
        parameters[key] = _value(text, defaults.get(key), f"{base}: {key}")
    _check_parameters(Entry(base, cls, {**others, **parameters}))
    return parameters


def _value(text: str, default: object, place: str) -> object:
    """A parameter's value: a Python literal or a word, of the same sort as its default."""
    try:
        value = _WORDS[text.lower()] if text.lower() in _WORDS else ast.literal_eval(text)
    except (ValueError, TypeError, SyntaxError):
        value = text
    if isinstance(default, str) and not isinstance(value, str):
        return text
    if isinstance(default, int | float) and not isinstance(value, int | float | None):
        wanted = "true or false" if isinstance(default, bool) else "a number"
        raise InputError(f"{place} must be {wanted}, not {text!r}")
    return value


def _from_instance(bot: Bot) -> Entry:
    cls = _bot_class(type(bot), type(bot).__name__)
    name, given = _own_name(cls), {}
    for key, default in parameters_of(cls).items():
        if not hasattr(bot, key):
            raise InputError(f"{name} must store its parameter {key!r} as self.{key}")
        if repr(value := getattr(bot, key)) != repr(default):
            given[key] = value
    shown = ",".join(f"{key}={_short(value)}" for key, value in given.items())
    return Entry(f"{name}[{shown}]" if given else name, cls, given)


def _own_name(cls: type[Bot]) -> str:
    return vars(cls).get("name", cls.__name__)


def _short(value: object) -> str:
    if isinstance(value, str | int | float | tuple | Path | None):
        return str(value)
    return getattr(value, "__name__", type(value).__name__)


def _bot_class(found: Any, name: str) -> type[Bot]:
    if not (isinstance(found, type) and issubclass(found, Bot) and hasattr(found, "game")):
        raise InputError(f"{name} is not a bot: it must be a subclass of Seeker or Writer")
    return found


def _check_parameters(entry: Entry) -> None:
    name = _bare(entry.name)
    signature, known = inspect.signature(entry.cls), parameters_of(entry.cls)
    open_ended = any(p.kind is p.VAR_KEYWORD for p in signature.parameters.values())
    for key in entry.parameters:
        if key not in known and not open_ended:
            advice = suggestion(key, known) if known else "It takes none."
            raise InputError(f"{name}: there is no parameter {key!r}. {advice}")
    for key, default in known.items():
        if default is inspect.Parameter.empty and key not in entry.parameters:
            raise InputError(f"{name} needs the parameter {key!r}, as in {name}[{key}=...]")


def _named(name: str, game: str | None) -> type[Bot]:
    games = tuple(GAMES) if game is None else (game,)
    found = [_built_in(each)[name] for each in games if name in _built_in(each)]
    if not found:
        installed = [_load_entry_point(point) for point in _entry_points() if point.name == name]
        found = [cls for cls in installed if cls.game in games] or installed
    if len({cls.game for cls in found}) > 1:
        raise InputError(f"both games have a bot named {name!r}: say which game")
    if found:
        return found[0]
    if name.endswith(".py"):
        raise InputError(f"name the class too, as in {name}:MyBot")
    if other := [each for each in GAMES if name in _built_in(each)]:
        raise InputError(f"{name} plays {other[0]}, not {game}")
    if isinstance(getattr(sys.modules["__main__"], name, None), type):
        raise InputError(f"pass the class {name} itself, or name it as '__main__:{name}'")
    known = {known for each in games for known in list_bots(each)}
    raise InputError(f"there is no bot named {name!r}. {suggestion(name, known)}")


def _built_in(game: str) -> dict[str, type[Bot]]:
    package = importlib.import_module(home := find_game(game).bots)
    inside = pkgutil.iter_modules(getattr(package, "__path__", ()), f"{home}.")
    modules = [package, *(importlib.import_module(module.name) for module in inside)]
    return {
        cls.name: cls
        for module in modules
        for cls in vars(module).values()
        if isinstance(cls, type) and issubclass(cls, Bot) and "name" in vars(cls)
        if cls.game == game
    }


def _entry_points() -> Iterable[Any]:
    from importlib.metadata import entry_points

    return entry_points(group=ENTRY_POINTS)


def _load_entry_point(point: Any) -> type[Bot]:
    try:
        found = point.load()
    except Exception as error:
        raise InputError(f"the installed bot {point.name!r} cannot load: {error!r}") from error
    return _bot_class(found, point.value)
