"""Engines, bots, an answer matcher and tournaments for 3 of a Kind and Three-by-Three."""

import lazy_loader

__version__ = "0.1.0"

# Each name loads on first use, so that `ofakind --help` and Three-by-Three stay light.
_NAMES = {
    "errors": ["IllegalAction", "InputError", "ModelError", "OfakindError", "Outage"],
    "clock": ["off_the_clock"],
    "matcher": ["Matcher", "Verdict"],
    "games.three_by_three": ["ThreeByThree"],
    "games.three_of_a_kind": ["ThreeOfAKind"],
    "bots.seekers": ["Seeker"],
    "bots.writers": ["Writer"],
    "tournament": ["Tournament", "check_bot", "compare", "load_results"],
}
__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs=_NAMES)
