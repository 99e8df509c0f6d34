"""A tournament in pictures."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ofakind.errors import InputError, suggestion
from ofakind.explore.plots import style
from ofakind.explore.plots.estimates import plot_intervals
from ofakind.tournament.results import Results
from ofakind.tournament.statistics.standings import Standings

_PREFIXES = {"win_rate": "", "mean_score": "score_", "rating": "rating_"}  # of `low` and `high`
_MOST_WITH_FIGURES = 10  # bots in a grid; with more, the cells are too small for text
_ROOM_FOR_NAMES = 40  # characters across a grid; with more, its columns get numbers


def plot_standings(
    results: Results | Standings, measure: str | None = None, *, ax: Axes | None = None
) -> Axes:
    """Each bot's "win_rate", "mean_score" or "rating", with its 95% interval.

    By default that is the win rate; in the 2-player challenge, each pair's mean score.
    """
    standings = _standings(results)
    if measure is None and standings.challenge:
        ax = plot_intervals(standings.pairs, "pair", "mean_score", title="Pairs", ax=ax)
        ax.set_xlabel("mean score, with 95% interval")
        return ax
    return _plot_measure(standings, standings.table, "bot", measure or "win_rate", "Standings", ax)


def plot_seat_effect(results: Results | Standings, *, ax: Axes | None = None) -> Axes:
    """How each seat fares, whoever sits in it. Seat 0 moves or deals first."""
    standings = _standings(results)
    table = standings.seat_effect.assign(seat=lambda rows: rows["seat"].map("seat {}".format))
    measure = "mean_score" if standings.challenge else "win_rate"
    return _plot_measure(standings, table, "seat", measure, "Seat effect", ax)


def plot_head_to_head(results: Results | Standings, *, ax: Axes | None = None) -> Axes:
    """The row's share of the wins of row and column. A share that may be even is in brackets."""

    def text(row: Any) -> str:
        clear = row.low > 0.5 or row.high < 0.5
        return f"{row.share:.0%}" if clear else f"({row.share:.0%})"

    standings = _standings(results)
    if standings.challenge:
        raise InputError("the 2-player challenge has no opponents: plot its cross-play")
    look = {"colours": style.DIVERGING, "vmin": 0, "vmax": 1}
    ax = _plot_grid(standings, standings.head_to_head, "opponent", "share", text, ax, **look)
    ax.set_xlabel("the row's share of the two bots' wins\n(in brackets: may be even)")
    style.set_title(ax, "Head to head")
    return ax


def plot_cross_play(results: Results | Standings, *, ax: Axes | None = None) -> Axes:
    """The row's mean score when the column is at the table."""
    standings, text = _standings(results), "{0.mean_score:.1f}".format
    pairs, look = standings.cross_play, {"colours": style.SEQUENTIAL}
    ax = _plot_grid(standings, pairs, "partner", "mean_score", text, ax, **look)
    ax.set_xlabel("the row's mean score\nwith the column at the table")
    style.set_title(ax, "Cross-play")
    return ax


def _standings(results: Results | Standings) -> Standings:
    if isinstance(results, Results):
        return results.standings
    if not isinstance(results, Standings):
        raise InputError(f"plot a tournament's results, not {type(results).__name__}")
    return results


def _plot_measure(
    standings: Standings, table: pd.DataFrame, name: str, measure: str, title: str, ax: Axes | None
) -> Axes:
    if measure not in _PREFIXES:
        raise InputError(f"there is no measure {measure!r}. {suggestion(measure, _PREFIXES)}")
    rate, prefix = measure == "win_rate", _PREFIXES[measure]
    fair = ("fair share", 1 / standings.players) if rate and not standings.challenge else None
    columns = name, measure, f"{prefix}low", f"{prefix}high"
    ax = plot_intervals(table, *columns, percent=rate, reference=fair, title=title, ax=ax)
    ax.set_xlabel(f"{ax.get_xlabel()}, with 95% interval")
    return ax


def _plot_grid(
    standings: Standings,
    pairs: pd.DataFrame,
    other: str,
    value: str,
    text: Callable[[Any], str],
    ax: Axes | None,
    **look: Any,
) -> Axes:
    bots = list(standings.table["bot"])
    count, legible = len(bots), len(bots) <= _MOST_WITH_FIGURES
    values, texts = np.full((count, count), np.nan), np.full((count, count), "", object)
    for row in pairs.dropna(subset=value).itertuples():
        cell = bots.index(row.bot), bots.index(getattr(row, other))
        values[cell], texts[cell] = getattr(row, value), text(row) if legible else ""
    ax = style.new_axes(max(4.8, 2 + 0.45 * count), style.height_for(count) + 0.4, ax=ax)
    style.heat_map(ax, values, texts, **look)
    rows = columns = list(map(style.label, bots))
    if count * (max(map(len, bots)) + 1) > _ROOM_FOR_NAMES:
        columns = [str(number) for number in range(1, count + 1)]
        rows = [f"{name} · {number}" for name, number in zip(rows, columns, strict=True)]
    ax.set_yticks(range(count), rows)
    ax.set_xticks(range(count), columns, fontsize=9)
    if not legible:
        ax.figure.colorbar(ax.images[-1], ax=ax, shrink=0.5)
    return ax
