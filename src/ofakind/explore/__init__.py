"""Plots, reports, replays and the review widget."""

from ofakind.lazy import lazy_names

# Each name loads on first use, so that playing needs no matplotlib and plotting no Jupyter.
_HOMES = {
    "ReviewWidget": "widget",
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
__all__, __getattr__, __dir__ = lazy_names(__name__, _HOMES)
