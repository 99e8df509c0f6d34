"""Engines, bots, an answer matcher and tournaments for 3 of a Kind and Three-by-Three."""

from importlib import import_module

__version__ = "0.1.0"

# Each name loads on first use, so that `ofakind --help` and Three-by-Three stay light.
_HOMES = {
    "IllegalAction": "errors",
    "InputError": "errors",
    "ModelError": "errors",
    "OfakindError": "errors",
    "Matcher": "matcher",
    "Verdict": "matcher",
    "ThreeByThree": "games.three_by_three",
    "ThreeOfAKind": "games.three_of_a_kind",
    "Seeker": "bots.seekers",
    "Writer": "bots.writers",
    "Tournament": "tournament",
    "check_bot": "tournament",
    "compare": "tournament",
    "load_results": "tournament",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'ofakind' has no attribute {name!r}")
    return getattr(import_module(f"ofakind.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
