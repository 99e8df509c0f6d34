"""A model's work on disk, kept apart for each version of the model and each kind of device."""

import hashlib
import os
import platform
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, cached_property
from importlib import metadata
from pathlib import Path

from ofakind.language import devices, models
from ofakind.language.cache import DiskCache, caching_is_on
from ofakind.resources import cache_dir


class ModelCache:
    """A `DiskCache` for one kind of work by one model, on the device that is in use.

    Only torch knows the device, and it takes seconds to import. So the device that this machine
    last used is noted on disk, and is believed for as long as nothing has to be computed.
    """

    def __init__(self, work: str, model: str, *settings: str, enabled: bool = True) -> None:
        self._namespace = work, model, models.version(model), *settings
        self._enabled = enabled and caching_is_on()

    def fetch(
        self, keys: Sequence[str], compute: Callable[[list[str]], Sequence[bytes]]
    ) -> list[bytes]:
        """The value of each key; `compute` is given those that are not stored yet."""
        if self._enabled and "torch" not in sys.modules:
            with suppress(_NotStoredError, OSError, UnicodeError):
                return self._as_noted.fetch(keys, _refuse)
        return self._as_it_is.fetch(keys, compute)

    @cached_property
    def _as_noted(self) -> DiskCache:
        return DiskCache(*self._namespace, _note().read_text("utf-8"))

    @cached_property
    def _as_it_is(self) -> DiskCache:
        backend = devices.backend()
        if self._enabled:
            with suppress(OSError):  # the cache itself warns of a folder that it cannot use
                _note().parent.mkdir(parents=True, exist_ok=True)
                _note().write_text(backend, "utf-8")
        return DiskCache(*self._namespace, backend, enabled=self._enabled)


class _NotStoredError(Exception):
    pass


def _refuse(keys: list[str]) -> Sequence[bytes]:
    raise _NotStoredError


def _note() -> Path:
    setup = platform.node(), _torch_version(), *map(os.environ.get, devices.SETTINGS)
    return cache_dir() / f"device-{hashlib.sha256(repr(setup).encode()).hexdigest()[:16]}.txt"


@cache
def _torch_version() -> str:
    return metadata.version("torch")
