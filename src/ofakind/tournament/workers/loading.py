"""Pausing a bot's clock while it imports, compiles with Numba or loads a transformers model."""

import builtins
import importlib
import sys
from collections.abc import Callable
from typing import Any

from ofakind.clock import off_the_clock


def pause_for_loading() -> None:
    """Wrap this process's imports, and each of those libraries once a bot has imported it."""
    waiting = {"numba": _pause_numba, "transformers.modeling_utils": _pause_transformers}

    def paused(load: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any, **options: Any) -> Any:
            absent = [name for name in waiting if name not in sys.modules]
            with off_the_clock():
                module = load(*args, **options)
            for name in absent:
                if name in sys.modules and (pause := waiting.pop(name, None)):
                    pause(sys.modules[name])
            return module

        return call

    builtins.__import__ = paused(builtins.__import__)
    importlib.import_module = paused(importlib.import_module)


def _pause_numba(numba: Any) -> None:
    dispatcher = numba.core.dispatcher.Dispatcher
    dispatcher.compile = off_the_clock()(dispatcher.compile)


def _pause_transformers(module: Any) -> None:
    model = module.PreTrainedModel
    model.from_pretrained = classmethod(off_the_clock()(model.from_pretrained.__func__))
