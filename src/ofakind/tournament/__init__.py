"""Tournaments of either game: scheduled fairly, played in isolation, stored and summed up."""

from ofakind.lazy import lazy_names

# Each name loads on first use, so that a worker process starts without pandas.
_HOMES = {
    "Decision": "comparison",
    "Fault": "record",
    "Record": "record",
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
__all__, __getattr__, __dir__ = lazy_names(__name__, _HOMES)
