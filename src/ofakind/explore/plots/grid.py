"""A table of figures as shaded cells."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ofakind.errors import InputError
from ofakind.explore.plots import style

MOST_CELLS = 2500
_CELL = 0.85, 0.32  # inches
_HEADING = 10  # characters across a cell


def plot_grid(
    table: pd.DataFrame, *, percent: bool = False, title: str = "", ax: Axes | None = None
) -> Axes:
    """Each figure in a cell that is darker the greater it is, labelled by index and columns."""
    style.require_columns(table)
    if not 0 < table.size <= MOST_CELLS:
        raise InputError(f"a grid has 1 to {MOST_CELLS:,} cells, not {table.size:,}")
    try:
        values = table.to_numpy(float, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise InputError(f"a grid takes only numbers, with names in the index: {error}") from None
    whole = all(map(pd.api.types.is_integer_dtype, table.dtypes))
    write = np.vectorize(("{:.0%}" if percent else "{:,.0f}" if whole else "{:z.1f}").format)
    rows, columns = values.shape
    ax = style.new_axes(2 + _CELL[0] * columns, 1.2 + _CELL[1] * rows, ax=ax)
    style.heat_map(ax, values, np.where(np.isnan(values), "", write(values)), style.SEQUENTIAL)
    ax.set_yticks(range(rows), list(map(style.label, table.index)))
    headings = [
        textwrap.fill(style.label(name), _HEADING, break_long_words=False) for name in table.columns
    ]
    ax.set_xticks(range(columns), headings, fontsize=9)
    style.set_title(ax, title)
    return ax
