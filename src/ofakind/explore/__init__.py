"""Plots, reports, replays and the review widget."""

import lazy_loader

# Each name loads on first use, so that playing needs no matplotlib and plotting no Jupyter.
_NAMES = {
    "analysis": ["analyse"],
    "asking": ["ask_again"],
    "widget": ["ReviewWidget"],
    "plots.answers": ["plot_answer_map"],
    "plots.beliefs": ["plot_beliefs"],
    "plots.estimates": ["plot_calibration", "plot_curve", "plot_intervals"],
    "plots.grid": ["plot_grid"],
    "plots.standings": [
        "plot_cross_play",
        "plot_head_to_head",
        "plot_seat_effect",
        "plot_standings",
    ],
    "report.page": ["write_report"],
}
__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs=_NAMES)
