"""A round's answers in their groups, as HTML that needs no style sheet."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ofakind.games.three_of_a_kind.scoring import Comparison

# Tints over the page's own colours, so that light and dark themes both work.
_MATCH, _STYLE, _ALONE = "#0072b2", "#e69f00", "#888888"


def comparisons_html(comparisons: Iterable["Comparison"]) -> str:
    """A column for each adjective: its largest group first, and each group's points."""
    columns = "".join(
        f'<div style="flex:1 1 200px;min-width:0"><b>{_text(f"{c.adjective} {c.category}")}</b>'
        f"{''.join(_groups(c))}</div>"
        for c in comparisons
    )
    return f'<div style="display:flex;flex-wrap:wrap;gap:4px 12px">{columns}</div>'


def _groups(comparison: "Comparison") -> Iterator[str]:
    answers, points = comparison.answers, comparison.points
    for seats in sorted(comparison.groups, key=len, reverse=True):
        styled = seats == (comparison.style,)
        colour = _MATCH if len(seats) > 1 else _STYLE if styled else _ALONE
        written = ", ".join(dict.fromkeys(_text(answers[seat]) for seat in seats))
        who = f"seat{'s' * (len(seats) > 1)} {', '.join(map(str, seats))}"
        yield _box(colour, written, who + " · the style point" * styled, points[seats[0]])
    for seat, answer in enumerate(answers):
        if seat in comparison.void:
            yield _box(_ALONE, f"<s>{_text(answer)}</s>", f"seat {seat} · void: a repeat", 0)
        elif not answer.strip():
            yield _box(_ALONE, "", f"seat {seat} · left blank", 0)


def _box(colour: str, answers: str, detail: str, points: int) -> str:
    return (
        f'<div style="margin:3px 0;padding:3px 8px;border-radius:6px;overflow-wrap:anywhere;'
        f'background:{colour}22;border-left:4px solid {colour}">'
        f'<b style="float:right">{f"+{points}" if points else ""}</b>{answers}'
        f'<div style="opacity:.75;font-size:.85em">{detail}</div></div>'
    )


def _text(text: str) -> str:
    """A dollar sign stands alone, or a notebook would typeset mathematics."""
    return escape(text).replace("$", "<span>$</span>")
