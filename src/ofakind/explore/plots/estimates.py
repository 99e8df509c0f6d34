"""Figures with their uncertainty: in rows, along a curve, and against what came true."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator

from ofakind.errors import InputError
from ofakind.explore.plots import style

_Z = 1.96  # standard errors in a 95% interval


def plot_intervals(
    table: pd.DataFrame,
    name: str,
    value: str,
    low: str = "low",
    high: str = "high",
    *,
    percent: bool = False,
    reference: tuple[str, float] | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """A dot for each row of a table, on its interval if the table has one.

    `name`, `value`, `low` and `high` are columns. `reference` is a labelled line to compare with.
    """
    style.require_columns(table, name, value)
    ax = style.new_axes(height=style.height_for(len(table)), ax=ax)
    rows, values = np.arange(len(table)), table[value].to_numpy(float)
    if low in table and high in table:
        ax.hlines(rows, table[low], table[high], color=style.BLUE, linewidth=5, alpha=0.35)
    ax.plot(values, rows, "o", color=style.BLUE, clip_on=False)
    form = ".1%" if percent else "z,.0f" if (np.abs(values) >= 100).any() else "z.2f"
    figures = ["no result" if np.isnan(figure) else format(figure, form) for figure in values]
    ax.set_yticks(rows, list(map(style.label, table[name])))
    beside = ax.secondary_yaxis("right")
    beside.set_yticks(rows, figures, color=style.INK, fontweight="bold")
    beside.tick_params(length=0)
    beside.spines[:].set_visible(False)
    if reference:
        _reference(ax, *reference)
    ax.set_ylim(max(len(table), 1) - 0.5, -0.8 if reference else -0.5)
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    if percent:
        style.as_percent(ax.xaxis)
    ax.set_xlabel(style.plain(value.replace("_", " ")))
    ax.grid(axis="y", color=style.FAINT)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    style.set_title(ax, title)
    return ax


def plot_curve(
    table: pd.DataFrame,
    x: str,
    y: str,
    low: str = "low",
    high: str = "high",
    *,
    by: str | None = None,
    percent: bool = False,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Column `y` against column `x`, a line for each value of `by`, in its interval if any."""
    style.require_columns(table, x, y, by)
    ax = style.new_axes(ax=ax)
    for name, rows in table.groupby(by, sort=False) if by else [("", table)]:
        (line,) = ax.plot(rows[x], rows[y], marker=_next_marker(ax), label=style.plain(name))
        if low in table and high in table:
            ax.fill_between(rows[x], rows[low], rows[high], color=line.get_color(), alpha=0.2, lw=0)
    if by:
        ax.legend(title=style.plain(by.replace("_", " ")), frameon=False)
    if percent:
        style.as_percent(ax.yaxis)
    if pd.api.types.is_integer_dtype(table[x]):
        ax.xaxis.set_major_locator(MaxNLocator(14, integer=True))
    ax.set(xlabel=style.plain(x.replace("_", " ")), ylabel=style.plain(y.replace("_", " ")))
    ax.grid(axis="y", color=style.FAINT)
    style.set_title(ax, title)
    return ax


def plot_calibration(
    probabilities: Iterable[float],
    outcomes: Iterable[float],
    *,
    bins: int = 10,
    counts: Iterable[int] | None = None,
    name: str = "",
    ax: Axes | None = None,
) -> Axes:
    """How often things came true, against the chance that was given them, with 95% intervals.

    With `counts`, the forecasts are binned already: each outcome is the share that came true of
    so many. Call it again with `ax` and another `name` to compare forecasters.
    """
    said, found = _numbers(probabilities, "probabilities"), _numbers(outcomes, "outcomes")
    if len(said) != len(found) or not len(said):
        raise InputError(f"got {len(said)} probabilities and {len(found)} outcomes")
    if not all(((given >= 0) & (given <= 1)).all() for given in (said, found)):
        raise InputError("probabilities and outcomes run from 0 to 1")
    if counts is None:
        said, found, sizes = _binned(said, found, bins)
    elif len(sizes := _numbers(counts, "counts")) != len(said) or not (sizes >= 1).all():
        raise InputError(f"each of the {len(said)} probabilities needs a count of at least 1")
    ax = style.new_axes(4.4, 4.2, ax=ax)
    (line,) = ax.plot(said, found, marker=_next_marker(ax), label=style.plain(name), clip_on=False)
    ax.vlines(said, *_wilson(found, sizes), line.get_color(), lw=5, alpha=0.3)
    ax.add_collection(LineCollection([[(0, 0), (1, 1)]], colors=style.GREY, ls="--", lw=1))
    ax.set(xlim=(0, 1), ylim=(0, 1), xlabel="predicted chance", ylabel="share that came true")
    for axis in (ax.xaxis, ax.yaxis):
        style.as_percent(axis)
    if name:
        ax.legend(frameon=False, loc="upper left")
    style.set_title(ax, "Calibration")
    return ax


def _numbers(given: Iterable[float], what: str) -> np.ndarray:
    try:
        return np.fromiter(given, float)
    except (TypeError, ValueError) as error:
        raise InputError(f"{what} must be a series of numbers: {error}") from None


def _binned(said: np.ndarray, found: np.ndarray, bins: int) -> np.ndarray:
    """Each bin's mean forecast, its share that came true, and its size."""
    if not np.isin(found, (0, 1)).all():
        raise InputError("outcomes are true or false; shares need their `counts`")
    if not isinstance(bins, int) or bins < 1:
        raise InputError(f"bins must be a whole number of at least 1, not {bins!r}")
    places = np.minimum((said * bins).astype(int), bins - 1)
    binned = pd.DataFrame({"said": said, "found": found}).groupby(places)
    return np.array([*binned.mean().to_numpy().T, binned.size()])


def _wilson(share: np.ndarray, count: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Wilson's interval, which stays sensible for a share near 0 or 1."""
    pull = _Z**2 / count
    spread = _Z * np.sqrt((share * (1 - share) + pull / 4) / count)
    return (share + pull / 2 - spread) / (1 + pull), (share + pull / 2 + spread) / (1 + pull)


def _next_marker(ax: Axes) -> str:
    return style.MARKERS[len(ax.lines) % len(style.MARKERS)]


def _reference(ax: Axes, name: str, value: float) -> None:
    ax.axvline(value, color=style.GREY, linestyle="--", linewidth=1, zorder=1)
    box = {"facecolor": "white", "edgecolor": "none", "pad": 1}
    place: dict[str, Any] = {"transform": ax.get_xaxis_transform(), "ha": "center", "va": "top"}
    ax.text(value, 1, style.plain(name), color=style.GREY, fontsize=9, bbox=box, **place)
