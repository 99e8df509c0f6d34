"""Plots, reports, replays and the review widget."""

from importlib import import_module
from typing import Any

# Each name loads on first use, so that playing needs no matplotlib and plotting no Jupyter.
_HOMES = {
    "ReviewWidget": "widget",
    "new_axes": "plots.style",
    "plot_answer_map": "plots.answers",
    "plot_beliefs": "plots.beliefs",
    "plot_calibration": "plots.estimates",
    "plot_cross_play": "plots.standings",
    "plot_curve": "plots.estimates",
    "plot_grid": "plots.grid",
    "plot_head_to_head": "plots.standings",
    "plot_intervals": "plots.estimates",
    "plot_seat_effect": "plots.standings",
    "plot_standings": "plots.standings",
    "write_report": "report.page",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
