"""Loading a user's own class or function by name."""

import hashlib
import importlib
import importlib.util
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from ofakind.errors import InputError, suggestion


def load_object(spec: str) -> Any:
    """The object that `file.py:Name` or `module:Name` names. This runs the user's code."""
    place, _, name = spec.rpartition(":")
    if not place or not name:
        raise InputError(f"{spec!r} should look like file.py:Name or module:Name")
    try:
        module = _load_file(Path(place)) if place.endswith(".py") else _load_module(place)
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"{place}: cannot be imported: {type(error).__name__}: {error}") from error
    if not hasattr(module, name):
        own = [
            key
            for key, value in vars(module).items()
            if getattr(value, "__module__", None) == module.__name__
        ]
        raise InputError(f"{place} has no {name!r}. {suggestion(name, own)}")
    return getattr(module, name)


def _load_module(name: str) -> ModuleType:
    # A console script, unlike `python -m`, does not look in the working folder.
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    return importlib.import_module(name)


def _load_file(path: Path) -> ModuleType:
    if not path.expanduser().is_file():
        raise InputError(f"{path}: no such file")
    path = path.expanduser().resolve()
    name = f"ofakind_plugin_{hashlib.sha256(bytes(path) + path.read_bytes()).hexdigest()[:16]}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, path)
        assert spec is not None and spec.loader is not None
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        if str(path.parent) not in sys.path:
            sys.path.append(str(path.parent))  # for the file's own neighbours
        try:
            spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]
