"""HTML for notebooks, which needs no style sheet. Users' text stays text."""

import unicodedata
from collections.abc import Iterable
from html import escape

from ofakind.terminal import printable

# Tints over the page's own colours, so that light and dark themes both work.
MATCH, STYLE, ALONE = "#0072b2", "#e69f00", "#888888"


def text_html(text: object) -> str:
    """Users' text as HTML. Right-to-left writing is isolated, so that it moves nothing near it."""
    # A dollar sign stands alone, or a notebook would typeset mathematics.
    html = escape(printable(text)).replace("$", "<span>$</span>")
    if html.isascii() or {"R", "AL", "AN"}.isdisjoint(map(unicodedata.bidirectional, html)):
        return html
    return f'<bdi dir="ltr">{html}</bdi>'


def box(colour: str, content: str) -> str:
    """HTML in a tinted box."""
    return (
        '<div style="margin:3px 0;padding:3px 8px;border-radius:6px;overflow-wrap:anywhere;'
        f'background:{colour}22;border-left:4px solid {colour}">{content}</div>'
    )


def group_box(colour: str, answers: str, detail: str, figure: str, *, void: bool = False) -> str:
    """The texts of one group: its answers, a figure to their right, and a line under them."""
    written = f"<s>{text_html(answers)}</s>" if void else text_html(answers)
    right = f'<b style="float:right;margin-left:8px">{text_html(figure)}</b>'
    return box(colour, right + written + small_print(detail))


def small_print(text: str) -> str:
    """A faint line of text."""
    return f'<div style="opacity:.75;font-size:.85em">{text_html(text)}</div>'


def column(title: object, parts: Iterable[str]) -> str:
    """HTML under a title, as one item of a `flow`."""
    return (
        f'<div style="flex:1 1 220px;min-width:0"><b>{text_html(title)}</b>{"".join(parts)}</div>'
    )


def flow(items: Iterable[str]) -> str:
    """HTML side by side, as far as there is room."""
    style = "display:flex;flex-wrap:wrap;gap:4px 12px;margin-bottom:12px"
    return f'<div style="{style}">{"".join(items)}</div>'
