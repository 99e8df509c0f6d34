"""Scenes of both games, drawn for a terminal."""

from collections.abc import Container, Iterable, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from ofakind.explore.play.screen import line
from ofakind.explore.replay import COLUMNS, Scene, Showing
from ofakind.games.three_by_three import LEVI, Place, tribe


def draw_scene(scene: Scene, names: Sequence[str], open_hands: Container[int | None]) -> Group:
    """Three-by-Three, with the hands of these seats face up; None stands for the matrix."""
    layout = scene.layout

    def cards(seat: int | None, faces: Iterable[tuple[int, int | None]]) -> Text:
        drawn = (
            _card(card, seat in open_hands, Place(seat, at) in scene.out) for at, card in faces
        )
        return Text(" ").join(drawn)

    matrix, slots = Table.grid(padding=(0, 1)), list(enumerate(layout.matrix))
    matrix.add_row("", " ".join(f"{column:^4}" for column in COLUMNS))
    for row, first in enumerate(range(0, len(slots), len(COLUMNS)), 1):
        matrix.add_row(f"{row:2}", cards(None, slots[first : first + len(COLUMNS)]))
    hands = Table.grid(padding=(0, 2))
    hands.add_row("", "low       high", "", "")
    for seat, hand in enumerate(layout.hands):
        hands.add_row(
            f"{'>' if seat == scene.on_turn else ' '} {seat + 1}",
            cards(seat, enumerate(hand)),
            line(names[seat]),
            line(", ".join(tribe(card).name for card in layout.sets[seat]), "bold"),
        )
    for grid in (matrix, hands):
        grid.columns[0].no_wrap = grid.columns[1].no_wrap = True
    table = Table.grid(padding=(0, 4))
    table.add_row(matrix, hands)
    table.columns[0].no_wrap = True
    title = f"Turn {scene.turn}: {names[scene.on_turn]}. {layout.pile} cards in the pile."
    return Group(line(title, "bold"), "", table, "")


def draw_showing(showing: Showing, names: Sequence[str]) -> Group:
    """One adjective of 3 of a Kind: its groups with their reasons, and the scores."""
    table = Table.grid(padding=(0, 2))
    for group in showing.groups:
        look = {"match": "bold", "void": "strike"}.get(group.kind, "")
        answers = [Text.assemble(line(a, look), line(f" ({names[s]})")) for s, a in group.answers]
        reason = [line(group.reason, "italic")] if group.reason else []
        points = f"+{group.points}" if group.points else ""
        table.add_row(points, Group(Text(", ").join(answers), *reason))
    title = line(f"Round {showing.round}: {showing.adjective} {showing.category}", "bold")
    calls: list[RenderableType] = [line(call) for call in showing.close_calls]
    return Group(title, "", table, "", *calls, line(score_line(showing.scores, names)))


def score_line(scores: Sequence[int], names: Sequence[str]) -> str:
    """Everyone's score."""
    return "Scores: " + ", ".join(f"{n}: {score}" for n, score in zip(names, scores, strict=True))


def _card(card: int | None, face_up: bool, out: bool) -> Text:
    if card is None:
        return Text(" .. ", "dim")
    if out:
        return Text(f"<{card:2}>", "bold reverse")
    if face_up:
        return Text(f"[{card:2}]", "bold yellow" if card == LEVI else "bold")
    return Text("[##]", "blue")
