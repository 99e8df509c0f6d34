"""A round's answers in their groups, for notebooks."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ofakind.markup import ALONE, MATCH, STYLE, column, flow, group_box

if TYPE_CHECKING:
    from ofakind.games.three_of_a_kind.scoring import Comparison


def comparisons_html(comparisons: Iterable["Comparison"]) -> str:
    """A column for each adjective: its largest group first, and each group's points."""
    return flow(column(f"{c.adjective} {c.category}", _groups(c)) for c in comparisons)


def _groups(comparison: "Comparison") -> Iterator[str]:
    answers, points = comparison.answers, comparison.points
    for seats in sorted(comparison.groups, key=len, reverse=True):
        styled = seats == (comparison.style,)
        colour = MATCH if len(seats) > 1 else STYLE if styled else ALONE
        written = ", ".join(dict.fromkeys(answers[seat] for seat in seats))
        who = f"seat{'s' * (len(seats) > 1)} {', '.join(map(str, seats))}"
        figure = f"+{points[seats[0]]}" if points[seats[0]] else ""
        yield group_box(colour, written, who + " · the style point" * styled, figure)
    for seat, answer in enumerate(answers):
        if seat in comparison.void:
            yield group_box(ALONE, answer, f"seat {seat} · void: a repeat", "", void=True)
        elif not any(seat in group for group in comparison.groups):
            yield group_box(ALONE, "", f"seat {seat} · left blank", "")
