"""A user's own code: loading it by name, and saying where it failed."""

import hashlib
import importlib
import importlib.util
import re
import sys
import traceback
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from ofakind.errors import InputError, suggestion

MAX_CAUSE = 500  # characters
_ADDRESS = re.compile(r"( at )?\b0x[0-9a-fA-F]{7,}\b| id='\d{7,}'")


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


def describe_error(error: BaseException) -> str:
    """An exception on one line, with the place in the user's own code that raised it."""
    frames = [
        (_place(frame.f_code), line, frame.f_globals.get("__name__", ""))
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    own = [frame for frame in frames if not frame[2].startswith("ofakind.")]
    file, line, _ = [frame for frame in own if frame[2] == own[0][2]][-1] if own else frames[-1]
    text = " ".join("".join(traceback.format_exception_only(error)).split())
    return f"{steady(text)} ({file}, line {line})"


def steady(cause: str) -> str:
    """A cause cut to length, without the memory addresses that would differ in an equal run."""
    return _ADDRESS.sub("", cause)[:MAX_CAUSE]


def _place(code: CodeType) -> str:
    """The name of the code's file or, as a notebook's code has none, of its function."""
    return code.co_qualname if code.co_filename.startswith("<") else Path(code.co_filename).name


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
