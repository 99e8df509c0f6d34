"""What a seeker thinks the hidden cards are."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ofakind.errors import InputError
from ofakind.explore.plots import style
from ofakind.games.three_by_three import LEVI, ThreeByThree

_LEAST_WRITTEN = 0.005
_ROW_HEIGHT = 0.24  # inches


def plot_beliefs(
    probabilities: pd.DataFrame, truth: ThreeByThree | None = None, *, ax: Axes | None = None
) -> Axes:
    """The table of `Beliefs.probabilities`, in percent. Given the game, it rings the true cards."""
    if not isinstance(probabilities, pd.DataFrame) or probabilities.index.nlevels != 2:
        raise InputError("plot_beliefs takes the table that Beliefs.probabilities returns")
    chances, places = probabilities.to_numpy(float), list(probabilities.index)
    tribes = list(probabilities.columns)
    texts = np.where(chances >= _LEAST_WRITTEN, np.char.mod("%.0f", 100 * chances), "")
    ax = style.new_axes(height=1.2 + _ROW_HEIGHT * len(places), ax=ax)
    style.heat_map(ax, chances, texts, style.SEQUENTIAL, vmin=0, vmax=1)
    ax.set_xticks(range(len(tribes)), [f"{t}\nLevi" if t == LEVI else t for t in tribes])
    ax.set_yticks(range(len(places)), [f"{source}, card {at}" for source, at in places])
    for row, (source, position) in enumerate(places):
        if row and source != places[row - 1][0]:
            ax.axhline(row - 0.5, color=style.GREY, linewidth=1, zorder=3)
        if truth is not None:
            cards = truth.matrix if source == "matrix" else truth.hands[int(source.split()[-1])]
            corner = tribes.index(cards[position]) - 0.46, row - 0.42
            ax.add_patch(Rectangle(corner, 0.92, 0.84, fill=False, ec=style.RED, lw=1.8, zorder=4))
    ax.set_xlabel("tribe" if truth is None else "tribe (the true card is ringed)")
    style.set_title(ax, "The chance of each tribe at each place, in percent")
    return ax
