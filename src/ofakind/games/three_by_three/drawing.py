"""The table of cards as text, and as HTML that needs no style sheet."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from html import escape

from .events import Place
from .tribes import LEVI, tribe

_CARD = (
    "display:inline-block;box-sizing:border-box;width:54px;height:58px;margin:2px;padding-top:8px;"
    "border-radius:6px;text-align:center;vertical-align:middle;font-size:10px;line-height:1.4;"
    "color:#1b1b1b;"
)
_BACK = "background:#0072b2;border:1px solid #004a75"
_HOLE = "border:1px dashed #999"
_DOWN_BORDER, _OUT_BORDER = "1px solid #777", "3px solid #d55e00"
_FACE, _LEVI_FACE = "#ffffff", "#f0e442"


@dataclass(frozen=True)
class Drawing:
    """The hands and the matrix, with only the given `faces` up. Cards that are `out` are ringed."""

    status: str
    hands: Sequence[tuple[str, int]]  # each one's label and size
    matrix: Sequence[bool]
    faces: Mapping[Place, int]
    out: Container[Place]

    def html(self) -> str:
        """The table for a notebook."""
        hands = "".join(
            f"<div>{''.join(self._card(Place(seat, position)) for position in range(size))}"
            f" {escape(label)}</div>"
            for seat, (label, size) in enumerate(self.hands)
        )
        matrix = "".join(
            self._card(Place(None, slot)) if filled else _blank(_HOLE)
            for slot, filled in enumerate(self.matrix)
        )
        return (
            f'<div style="font-family:sans-serif;font-size:13px"><p>{escape(self.status)}</p>'
            '<div style="display:flex;flex-wrap:wrap;gap:8px 32px;align-items:start">'
            f'<div style="display:grid;grid-template-columns:repeat(3,58px)">{matrix}</div>'
            f"<div>{hands}</div></div></div>"
        )

    def __str__(self) -> str:
        hands = [f"{self._row(s, [True] * n):8}  {name}" for s, (name, n) in enumerate(self.hands)]
        return "\n".join([self.status, *hands, f"{self._row(None, self.matrix)}  Matrix"])

    def _card(self, place: Place) -> str:
        return _face(self.faces[place], place in self.out) if place in self.faces else _blank(_BACK)

    def _row(self, seat: int | None, filled: Sequence[bool]) -> str:
        shown = (self.faces.get(Place(seat, i), "#") if f else "." for i, f in enumerate(filled))
        return " ".join(f"{card:>2}" for card in shown)


def _face(card: int, out: bool) -> str:
    colour = _LEVI_FACE if card == LEVI else _FACE
    border = _OUT_BORDER if out else _DOWN_BORDER
    return (
        f'<span style="{_CARD}background:{colour};border:{border}">'
        f'<b style="font-size:18px">{card}</b><br>{escape(tribe(card).name)}</span>'
    )


def _blank(style: str) -> str:
    return f'<span style="{_CARD}{style}"></span>'
