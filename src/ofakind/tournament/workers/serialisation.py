"""Sending a plan, bots and all, to a fresh process that may be on another machine."""

import hashlib
import io
import os
import pickle
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from ofakind.bots.registry import Entry
from ofakind.errors import InputError, OfakindError
from ofakind.plugins import load_object
from ofakind.resources import cache_dir
from ofakind.tournament.workers.plan import Plan

_CACHED = type(lru_cache(len))  # which pickle would send by name, even from a notebook
_ADVICE = "Put it in a file and name it as file.py:Class."


def serialise(plan: Plan) -> bytes:
    """The plan as a pickle: a bot's file goes as its text, and a notebook's class by value."""
    import cloudpickle

    class Pickler(cloudpickle.Pickler):
        def reducer_override(self, value: object) -> Any:
            if isinstance(value, Entry) and value.origin:
                text = Path(value.origin.rpartition(":")[0]).read_bytes()
                return _from_file, (value.name, value.origin, text, value.parameters)
            if isinstance(value, _CACHED) and value.__module__ in own_modules:
                return _cached, (value.__wrapped__, value.cache_parameters())
            return super().reducer_override(value)

    homes = {entry.cls.__module__ for entry in plan.entries if not entry.origin} - {"__main__"}
    by_value = [sys.modules[name] for name in homes & sys.modules.keys() if not _importable(name)]
    own_modules = {"__main__", *(module.__name__ for module in by_value)}
    payload = io.BytesIO()
    pickle.dump((str(Path.cwd()), [str(Path(folder).absolute()) for folder in sys.path]), payload)
    try:
        for module in by_value:
            cloudpickle.register_pickle_by_value(module)
        Pickler(payload).dump(plan)
    except Exception as error:
        raise InputError(f"a bot cannot be sent to the workers: {error}. {_ADVICE}") from error
    finally:
        for module in by_value:
            cloudpickle.unregister_pickle_by_value(module)
    return payload.getvalue()


def deserialise(payload: bytes) -> Plan:
    """The plan again. Where the sender's folders exist, files are found as there."""
    contents = io.BytesIO(payload)
    working_folder, folders = pickle.load(contents)
    sys.path += [folder for folder in folders if folder not in sys.path]
    with suppress(OSError):
        os.chdir(working_folder)
    try:
        return pickle.load(contents)
    except OfakindError:
        raise
    except Exception as error:
        raise InputError(f"a worker cannot load a bot: {error!r}. {_ADVICE}") from error


def _cached(function: Callable[..., Any], options: Mapping[str, Any]) -> Callable[..., Any]:
    return lru_cache(**options)(function)


def _importable(module: str) -> bool:
    """Whether a new process could import a module, which this one may have got in another way."""
    top = module.partition(".")[0]
    return any(finder.find_spec(top, None) for finder in sys.meta_path)


def _from_file(name: str, origin: str, text: bytes, parameters: Mapping[str, Any]) -> Entry:
    """The entry from its own file or, if that is elsewhere or has been edited, from a copy."""
    place, _, attribute = origin.rpartition(":")
    path = Path(place)
    if not path.is_file() or path.read_bytes() != text:
        from filelock import FileLock

        sys.path.append(str(path.parent))
        path = cache_dir() / "bots" / hashlib.sha256(text).hexdigest()[:16] / path.name
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not path.is_file() or path.read_bytes() != text:
                path.write_bytes(text)
    return Entry(name, load_object(f"{path}:{attribute}"), parameters, origin)
