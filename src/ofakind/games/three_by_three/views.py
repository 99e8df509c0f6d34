"""What one seat has in sight."""

from enum import StrEnum
from typing import NamedTuple

from .actions import AGREE, MAX_PLAYERS, MAX_SLOTS, PROPOSE, REFUSE, Action, End, Reveal
from .drawing import Drawing
from .events import Place, Shown
from .tribes import tribe

HAND_SIZE = 3
MATRIX_PLACES = tuple(Place(None, slot) for slot in range(MAX_SLOTS))
HAND_PLACES = tuple(
    tuple(Place(seat, position) for position in range(HAND_SIZE)) for seat in range(MAX_PLAYERS)
)


class Phase(StrEnum):
    """The choice that the game is waiting for."""

    REVEAL = "reveal"
    VOTE = "vote"
    OVER = "over"


class View(NamedTuple):
    """What one seat has in sight now. Cards shown in earlier turns are for it to remember."""

    seat: int
    players: int
    phase: Phase
    turn: int  # turns finished so far
    on_turn: int  # whose turn it is
    acting: int  # who must act: the player on turn, or a voter
    hand: tuple[int, ...]  # its own cards, lowest first
    hand_sizes: tuple[int, ...]
    matrix: tuple[bool, ...]  # whether each slot holds a card
    pile: int  # cards left to draw
    sets: tuple[tuple[int, ...], ...]  # the tribes that each seat has collected
    shown: tuple[Shown, ...]  # the cards that are out this turn
    reveals: tuple[Reveal, ...]  # those open to the player on turn
    can_propose: bool

    @property
    def scores(self) -> tuple[int, ...]:
        """How many sets each seat has."""
        return tuple(map(len, self.sets))

    def legal_actions(self) -> tuple[Action, ...]:
        """What this seat may do now: nothing, unless it must act."""
        if self.seat != self.acting:
            return ()
        if self.phase is Phase.VOTE:
            return AGREE, REFUSE
        return (*self.reveals, PROPOSE) if self.can_propose else self.reveals

    def place(self, reveal: Reveal) -> Place:
        """The place of the card that one of `reveals` would show."""
        if reveal.seat is None:
            return MATRIX_PLACES[reveal.slot]  # type: ignore[index]
        depth = 0
        for shown in self.shown:
            depth += shown.reveal.code == reveal.code
        position = depth if reveal.end == End.LOWEST else self.hand_sizes[reveal.seat] - 1 - depth
        return HAND_PLACES[reveal.seat][position]

    def in_sight(self) -> dict[Place, int]:
        """The faces that this seat can see: its own hand, and the cards that are out."""
        cards = dict(zip(HAND_PLACES[self.seat], self.hand, strict=False))
        for shown in self.shown:
            cards[shown.place] = shown.card
        return cards

    def _repr_html_(self) -> str:
        return draw(self, self.in_sight(), you=self.seat).html()


def draw(view: View, faces: dict[Place, int], you: int | None = None) -> Drawing:
    """The table of a view, with these faces up."""
    verb = "vote" if view.phase is Phase.VOTE else "play"
    status = f"Turn {view.turn + 1}: seat {view.acting} to {verb}."
    status = f"Over after {view.turn} turns." if view.phase is Phase.OVER else status
    hands = []
    for seat, size in enumerate(view.hand_sizes):
        sets = ", ".join(tribe(card).name for card in view.sets[seat])
        hands.append((f"Seat {seat}{' (you)' * (seat == you)}{sets and ': '}{sets}", size))
    out = {shown.place for shown in view.shown}
    return Drawing(f"{status} {view.pile} cards in the pile.", hands, view.matrix, faces, out)
