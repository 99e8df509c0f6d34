"""Engines, bots, an answer matcher and tournaments for 3 of a Kind and Three-by-Three."""

from ofakind.lazy import lazy_names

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
__all__, __getattr__, __dir__ = lazy_names(__name__, _HOMES)
