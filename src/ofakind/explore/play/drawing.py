"""Scenes of both games, drawn for a terminal."""

from collections.abc import Container, Iterable, Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from ofakind.explore.play.screen import line
from ofakind.explore.replay import COLUMNS, Scene, Showing
from ofakind.games.three_by_three import LEVI, Place, tribe

_MATRIX_WIDTH, _HAND_WIDTH, _LONGEST_NAME = 20, 14, 18  # so that two sets fit in 80 columns


def draw_scene(scene: Scene, names: Sequence[str], open_hands: Container[int | None]) -> Group:
    """Three-by-Three, with the hands of these seats face up; None stands for the matrix."""
    layout = scene.layout

    def cards(seat: int | None, faces: Iterable[tuple[int, int | None]]) -> Text:
        drawn = (
            _card(card, seat in open_hands, Place(seat, at) in scene.out) for at, card in faces
        )
        return Text(" ").join(drawn)

    slots, width = list(enumerate(layout.matrix)), len(COLUMNS)
    matrix = [Text("   " + " ".join(f"{column:^4}" for column in COLUMNS))]
    for row, first in enumerate(range(0, len(slots), width), 1):
        matrix.append(Text(f"{row:2} ") + cards(None, slots[first : first + width]))
    hands, name_width = [Text("     low       high")], min(max(map(cell_len, names)), _LONGEST_NAME)
    for seat, hand in enumerate(layout.hands):
        parts = (
            Text(f"{'>' if seat == scene.on_turn else ' '} {seat + 1}"),
            _fitted(cards(seat, enumerate(hand)), _HAND_WIDTH),
            _fitted(line(names[seat]), name_width),
            line(", ".join(tribe(card).name for card in layout.sets[seat]), "bold"),
        )
        hands.append(Text("  ").join(parts))
    table = [
        Text.assemble(_fitted(left or Text(), _MATRIX_WIDTH), right or "", no_wrap=True)
        for left, right in zip_longest(matrix, hands)
    ]
    title = f"Turn {scene.turn}: {names[scene.on_turn]}. {layout.pile} cards in the pile."
    return Group(line(title, "bold"), "", *table, "")


def draw_showing(showing: Showing, names: Sequence[str]) -> Group:
    """One adjective of 3 of a Kind: its groups with their reasons, and the scores."""
    table = Table.grid(padding=(0, 2))
    for group in showing.groups:
        look = {"match": "bold", "void": "strike"}.get(group.kind, "")
        answers = [
            Text.assemble(line(answer or "-", look), line(f" ({names[seat]})"))
            for seat, answer in group.answers
        ]
        reason = [line(group.reason, "italic")] if group.reason else []
        points = f"+{group.points}" if group.points else ""
        table.add_row(points, Group(Text(", ").join(answers), *reason))
    title = line(f"Round {showing.round}: {showing.adjective} {showing.category}", "bold")
    title.append(line(f"  chosen by {names[showing.chooser]}", "not bold"))
    calls: list[RenderableType] = [line(call) for call in showing.close_calls]
    return Group(title, "", table, "", *calls, line(score_line(showing.scores, names)))


def score_line(scores: Sequence[int], names: Sequence[str]) -> str:
    """Everyone's score."""
    return "Scores: " + ", ".join(f"{n}: {score}" for n, score in zip(names, scores, strict=True))


def _fitted(text: Text, width: int) -> Text:
    text.truncate(width, overflow="ellipsis", pad=True)
    return text


def _card(card: int | None, face_up: bool, out: bool) -> Text:
    if card is None:
        return Text(" .. ", "dim")
    if out:
        return Text(f"<{card:2}>", "bold reverse")
    if face_up:
        return Text(f"[{card:2}]", "bold yellow" if card == LEVI else "bold")
    return Text("[##]", "blue")
