"""Tournaments of either game: scheduled fairly, played in isolation, stored and summed up."""

import lazy_loader

# Each name loads on first use, so that a worker process starts without pandas.
_NAMES = {
    "check": ["check_bot"],
    "comparison": ["Decision", "compare"],
    "config": ["load_tournament"],
    "exploitation": ["BestResponse", "exploit"],
    "guests": ["seat_beside"],
    "league": ["add_bot"],
    "results": ["Fault", "Record", "Results", "load_results"],
    "review": ["consult", "disputes", "rescore"],
    "statistics.standings": ["Standings"],
    "tournament": ["Tournament"],
}
__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs=_NAMES)
