"""The one look of every plot. No meaning rests on colour alone."""

import textwrap
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import Colormap, LinearSegmentedColormap

from ofakind.errors import InputError, suggestion
from ofakind.terminal import printable

# The palette of Okabe and Ito, whose colours stay apart in each kind of colour blindness.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
MARKERS = "osD^vPX"
BLUE, RED = COLOURS[:2]
INK, GREY, FAINT = "#1c2430", "#5f6b7a", "#e3e7ec"
SEQUENTIAL = LinearSegmentedColormap.from_list("more", ["#f7fafc", "#56b4e9", "#00466e"])
DIVERGING = LinearSegmentedColormap.from_list("sides", [RED, "#f7f7f7", BLUE])

WIDTH, HEIGHT = 6.4, 3.6  # inches
_LINE = 20  # characters in a line of a label, which has at most three
_DARK = 0.5  # the brightness below which a cell takes white text


def new_axes(width: float = WIDTH, height: float = HEIGHT, *, ax: Axes | None = None) -> Axes:
    """Axes in this style, on a new figure of this size in inches unless `ax` is given."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(figsize=(width, height), layout="constrained")[1]
    if not ax.has_data():
        ax.set_prop_cycle(color=COLOURS)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[:].set_color(GREY)
    ax.tick_params(color=GREY, labelcolor=INK)
    ax.set_axisbelow(True)
    return ax


def height_for(rows: int) -> float:
    """The height in inches of a plot that has so many labelled rows."""
    return 1.2 + 0.42 * rows


def plain(text: object) -> str:
    """Users' text on one line, in a form that matplotlib does not read as mathematics."""
    return printable(text).replace("$", r"\$")


def label(text: object) -> str:
    """Users' text as a narrow label. A long one loses its middle, as names differ at the ends."""
    whole = printable(text)
    if len(whole) > _LINE and len(whole.partition("[")[0]) <= _LINE:
        whole = whole.replace("[", " [", 1).replace(",", ", ")
    lines = textwrap.wrap(whole, _LINE)
    if len(lines) > 3:
        lines = [*lines[:2], "…" + whole[1 - _LINE :]]
    return "\n".join(map(plain, lines))


def set_title(ax: Axes, title: str) -> None:
    """Give the axes a title, if there is one."""
    if title:
        ax.set_title(plain(title), loc="left", fontsize=11, fontweight="bold", color=INK)


def as_percent(axis: Axis) -> None:
    """Write an axis's shares as percentages, with no idle zeros."""
    axis.set_major_formatter(lambda share, _: f"{round(100 * share, 6):zg}%")


def require_columns(table: pd.DataFrame, *names: str | None) -> None:
    """Refuse a table that lacks one of these columns."""
    if not isinstance(table, pd.DataFrame):
        raise InputError(f"this plot takes a DataFrame, not {type(table).__name__}")
    for name in names:
        if name is not None and name not in table:
            known = map(str, table.columns)
            raise InputError(f"the table has no column {name!r}. {suggestion(name, known)}")


def heat_map(ax: Axes, values: Any, texts: Any, colours: Colormap, **limits: Any) -> None:
    """Draw a grid of shaded cells, each with its text. An unknown value stays white."""
    image = ax.imshow(values, cmap=colours, aspect="auto", interpolation="nearest", **limits)
    for (row, column), text in np.ndenumerate(texts):
        if text:
            red, green, blue, opaque = image.to_rgba(np.asarray(values[row, column]))
            dark = opaque and 0.3 * red + 0.59 * green + 0.11 * blue < _DARK
            ink = "white" if dark else INK
            ax.text(column, row, text, ha="center", va="center", fontsize=9, color=ink)
    for axis, count in zip((ax.yaxis, ax.xaxis), values.shape, strict=True):
        axis.set_ticks(np.arange(count + 1) - 0.5, minor=True)
    ax.set_axisbelow(False)
    ax.grid(which="minor", color="white", linewidth=2)
    ax.tick_params(which="both", length=0)
    ax.spines[:].set_visible(False)
