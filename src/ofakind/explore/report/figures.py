"""A run's plots as SVG images, sized to be read on a phone."""

import base64
import io
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ofakind.explore.plots import standings as plots
from ofakind.explore.plots.style import height_for
from ofakind.games.three_of_a_kind.definition import THREE_OF_A_KIND
from ofakind.tournament.results import Results

_WIDTH = 4.5  # inches
_MOST_PAIRS = 50  # of the 2-player challenge that one plot can show
# Text stays text, so that the browser's fonts serve any script; the salt makes the file repeatable.
_SVG = {"svg.fonttype": "none", "svg.hashsalt": "ofakind"}


@dataclass(frozen=True)
class Picture:
    """An image with words for those who cannot see it."""

    address: str
    description: str
    wide: bool  # too wide for a phone, so it scrolls


def pictures(results: Results) -> Iterator[Picture]:
    """The plots that say something about this run."""
    standings, bots = results.standings, len(results.bots)
    grid = max(_WIDTH, 1.8 + 0.45 * min(bots, 10), 1.8 + 0.25 * bots), height_for(bots) + 0.4

    def picture(plot: Callable[..., Axes], size: tuple[float, float], words: str) -> Picture:
        return Picture(_svg(lambda ax: plot(standings, ax=ax), size), words, size[0] > _WIDTH)

    if (rows := len(standings.pairs) if standings.challenge else bots) <= _MOST_PAIRS:
        size = _WIDTH, height_for(rows) + 0.4
        yield picture(plots.plot_standings, size, "The standings with their intervals")
    if bots > 1 and not standings.challenge:
        yield picture(plots.plot_head_to_head, grid, "Each bot's share of wins against each other")
    company_varies = standings.challenge or bots > results.players
    if results.game == THREE_OF_A_KIND.name and company_varies:
        yield picture(plots.plot_cross_play, grid, "Each bot's mean score with each other")
    if not standings.challenge:
        size = _WIDTH, height_for(results.players) + 0.4
        yield picture(plots.plot_seat_effect, size, "The win rate of each seat")


def _svg(draw: Callable[[Axes], object], size: tuple[float, float]) -> str:
    image = io.BytesIO()
    with matplotlib.style.context(["default", _SVG]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        figure = Figure(size, layout="constrained")
        draw(figure.subplots())
        figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None})
    return "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode()
