"""A map of one prompt's answers: similar ones lie near each other, and matches are joined."""

from collections import Counter
from itertools import count, product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from ofakind.errors import InputError
from ofakind.explore.plots import style
from ofakind.language.embeddings import embedder
from ofakind.matcher import Grouping

MOST_ANSWERS = 40  # distinct ones; more cannot be read
_DIRECTIONS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
_DISTANCES = (8, 16, 28)  # points from a dot to its label
_DOT_ROOM = 12  # points


def plot_answer_map(grouping: Grouping, title: str = "", *, ax: Axes | None = None) -> Axes:
    """The answers of `Matcher.group`, placed by the similarity of their sentence embeddings.

    Each group has its own marker and is joined by lines. A dotted line is an open close call.
    """
    if not isinstance(grouping, Grouping):
        raise InputError("plot_answer_map takes what Matcher.group returns")
    counts = Counter(answer for answer in grouping.answers if answer.strip())
    if not counts:
        raise InputError("there are no answers to map")
    shown = [answer for answer, _ in counts.most_common(MOST_ANSWERS)]
    at = dict(zip(shown, _layout(embedder().encode(shown)), strict=True))
    ax = style.new_axes(height=4.8, ax=ax)
    matches = count()
    for group in grouping:
        members = [answer for answer in dict.fromkeys(group) if answer in at]
        colour, marker = _look(next(matches)) if len(group) > 1 and members else (style.GREY, ".")
        for answer in members:
            size = 45 * counts[answer] ** 0.5
            x, y = at[answer]
            ax.scatter(x, y, s=size, c=colour, marker=marker, zorder=3)
            ax.plot(*zip(at[members[0]], at[answer], strict=True), color=colour, alpha=0.6)
    for call in grouping.disputes:
        if call.a in at and call.b in at:
            ax.plot(*zip(at[call.a], at[call.b], strict=True), ":", color=style.INK)
    left_out = f"\nthe {len(at)} commonest of {len(counts):,} answers" * (len(at) < len(counts))
    ax.set_xlabel(f"near: similar text    joined: a match    dotted: a close call{left_out}")
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    ax.margins(0.16, 0.1)
    style.set_title(ax, title)
    _write_labels(ax, {a if counts[a] == 1 else f"{a} ×{counts[a]}": at[a] for a in shown})
    return ax


def _look(match: int) -> tuple[str, str]:
    """A colour and a marker. When the colours come round again, the markers have moved on."""
    lap, place = divmod(match, len(style.COLOURS))
    return style.COLOURS[place], style.MARKERS[(place + lap) % len(style.MARKERS)]


def _layout(vectors: np.ndarray) -> np.ndarray:
    """Points in the plane whose distances follow those of the vectors."""
    from scipy.spatial.distance import cdist
    from sklearn.manifold import smacof

    distances = cdist(vectors, vectors)
    if not distances.any():
        return np.zeros((len(vectors), 2))
    return smacof(distances, n_init=8, random_state=0)[0]


def _write_labels(ax: Axes, dots: dict[str, np.ndarray]) -> None:
    """Put each label on the nearest side of its dot where it is whole and covers least."""
    ax.figure.draw_without_rendering()  # type: ignore[union-attr]
    point = ax.figure.dpi / 72
    room = _DOT_ROOM * point
    centres = ax.transData.transform(list(dots.values()))
    taken = [_box(centre, room) for centre in centres]
    lines = [ax.transData.transform_path(line.get_path()) for line in ax.lines]

    def harm(box: Bbox) -> tuple[bool, int, int]:
        cut_off = ax.bbox.count_contains(box.corners()) < 4
        crossed = sum(line.intersects_bbox(box, filled=False) for line in lines)
        return cut_off, box.count_overlaps(taken), crossed

    for (text, dot), centre in zip(dots.items(), centres, strict=True):
        note = ax.annotate(
            style.label(text),
            tuple(dot),
            (0, 0),
            textcoords="offset points",
            ha="center",
            va="center",
            fontsize=9,
            color=style.INK,
            in_layout=False,
        )
        size = np.array(note.get_window_extent().size)
        offsets = [
            np.array(direction) * (distance * point + size / 2)
            for distance, direction in product(_DISTANCES, _DIRECTIONS)
        ]
        boxes = [_box(centre + offset, size) for offset in offsets]
        best = boxes.index(min(boxes, key=harm))
        note.set_position(tuple(offsets[best] / point))
        taken.append(boxes[best])


def _box(centre: np.ndarray, size: np.ndarray | float) -> Bbox:
    return Bbox([centre - size / 2, centre + size / 2])
