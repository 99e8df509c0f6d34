"""Tournaments of either game: scheduled fairly, played in isolation, stored and summed up."""

from importlib import import_module

# Each name loads on first use, so that a worker process starts without pandas.
_HOMES = {
    "Decision": "comparison",
    "Fault": "record",
    "Record": "record",
    "Recorder": "record",
    "Results": "results",
    "Standings": "standings",
    "Tournament": "tournament",
    "check_bot": "check",
    "compare": "comparison",
    "disputes": "review",
    "load_results": "results",
    "load_tournament": "config",
    "rescore": "review",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
