"""The table of cards as text, and as HTML that needs no style sheet."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import TYPE_CHECKING

from ofakind.games.three_by_three.events import Place
from ofakind.games.three_by_three.tribes import LEVI, tribe

if TYPE_CHECKING:
    from ofakind.games.three_by_three.views import View

_CARD = (
    "display:inline-block;box-sizing:border-box;width:54px;height:58px;margin:2px;padding-top:8px;"
    "border-radius:6px;text-align:center;vertical-align:middle;font-size:10px;line-height:1.4;"
    "color:#1b1b1b;"
)
_BACK = "background:#0072b2;border:1px solid #004a75"
_HOLE = "border:1px dashed #999"
_DOWN_BORDER, _OUT_BORDER = "1px solid #777", "3px solid #d55e00"
_FACE, _LEVI_FACE = "#ffffff", "#f0e442"


def table_html(view: "View", faces: Mapping[Place, int], you: int | None = None) -> str:
    """The hands and the matrix, with only the given faces up. Cards that are out are ringed."""
    out = {shown.place for shown in view.shown}

    def card(place: Place) -> str:
        return _face(faces[place], place in out) if place in faces else _blank(_BACK)

    hands = "".join(
        f"<div>{''.join(card(Place(seat, position)) for position in range(size))}"
        f" {escape(_label(view, seat, you))}</div>"
        for seat, size in enumerate(view.hand_sizes)
    )
    matrix = "".join(
        card(Place(None, slot)) if filled else _blank(_HOLE)
        for slot, filled in enumerate(view.matrix)
    )
    return (
        f'<div style="font-family:sans-serif;font-size:13px"><p>{escape(_status(view))}</p>'
        '<div style="display:flex;flex-wrap:wrap;gap:8px 32px;align-items:start">'
        f'<div style="display:grid;grid-template-columns:repeat(3,58px)">{matrix}</div>'
        f"<div>{hands}</div></div></div>"
    )


def table_text(view: "View", faces: Mapping[Place, int]) -> str:
    """The hands and the matrix, with only the given faces up."""

    def row(seat: int | None, cards: Iterable[object]) -> str:
        return " ".join(
            f"{faces.get(Place(seat, i), '#') if card else '.':>2}" for i, card in enumerate(cards)
        )

    hands = [
        f"{row(seat, [True] * size):8}  {_label(view, seat, None)}"
        for seat, size in enumerate(view.hand_sizes)
    ]
    return "\n".join([_status(view), *hands, f"{row(None, view.matrix)}  Matrix"])


def _face(card: int, out: bool) -> str:
    colour = _LEVI_FACE if card == LEVI else _FACE
    border = _OUT_BORDER if out else _DOWN_BORDER
    return (
        f'<span style="{_CARD}background:{colour};border:{border}">'
        f'<b style="font-size:18px">{card}</b><br>{escape(tribe(card).name)}</span>'
    )


def _blank(style: str) -> str:
    return f'<span style="{_CARD}{style}"></span>'


def _label(view: "View", seat: int, you: int | None) -> str:
    label = f"Seat {seat} (you)" if seat == you else f"Seat {seat}"
    sets = ", ".join(tribe(card).name for card in view.sets[seat])
    return f"{label}: {sets}" if sets else label


def _status(view: "View") -> str:
    if view.phase == "over":
        return f"Over after {view.turn} turns. {view.pile} cards in the pile."
    verb = "vote" if view.phase == "vote" else "play"
    return f"Turn {view.turn + 1}: seat {view.acting} to {verb}. {view.pile} cards in the pile."
