"""Three-by-Three as text."""

import re
from functools import partial

from ofakind.bots.text.interface import HISTORY, Question, TextInterface
from ofakind.files import FileName
from ofakind.games.three_by_three import (
    Action,
    CardsAdded,
    Event,
    Missed,
    Phase,
    Propose,
    Proposed,
    SetTaken,
    Shown,
    View,
    Vote,
    Voted,
)
from ofakind.language.replies import InvalidReply, word_lists

RULES = """\
You are playing Three-by-Three, a card game of memory and deduction.
- The deck has three copies of each number from 1 to 13. Each seat holds up to three cards, hidden \
from the others and sorted. More cards lie face down in numbered slots, and the rest are the pile.
- On your turn, reveal cards one at a time: the lowest or highest card of any hand, your own too, \
or the card in a slot. A revealed card stays out until the turn ends, so the same end of a hand \
then gives its next card.
- As soon as two revealed cards differ, they all go back where they were and your turn ends.
- Three equal cards are a set, which you take, ending your turn. While the pile lasts, their \
places are refilled face down, and hands are sorted again.
- Before your first reveal you may propose adding three slots from the pile, which helps if no set \
can be reached. They are added if all others agree. Either way your turn goes on.
- The first to take three sets, or the set of 7s, wins."""


class ThreeByThreeText(TextInterface):
    """Three-by-Three in words. Give it every event of one game: a view holds no past turn."""

    def __init__(self, history: int | None = HISTORY, prompt: FileName = "") -> None:
        super().__init__(history, prompt)
        self._turns: list[str] = []
        self._this_turn: list[str] = []

    def observe(self, event: Event) -> None:
        if told := _told(event):
            self._this_turn.append(told)
        if isinstance(event, Missed | SetTaken):
            turn = f"Turn {len(self._turns) + 1}, by seat {event.seat}"
            self._turns.append(f"{turn}: {'; '.join(self._this_turn)}.")
            self._this_turn = []

    def rules(self, view: View) -> str:
        return RULES

    def past(self, view: View) -> list[str]:
        return self._turns

    def situation(self, view: View) -> str:
        seats = [
            f"Seat {seat} holds {size} card{'s' * (size != 1)}. Its sets: {_listed(sets)}."
            for seat, (size, sets) in enumerate(zip(view.hand_sizes, view.sets, strict=True))
        ]
        slots = [slot for slot, filled in enumerate(view.matrix) if filled]
        so_far = "; ".join(self._this_turn) or "nothing revealed"
        now = f"Turn {view.turn + 1}, by seat {view.on_turn}, so far: {so_far}."
        lines = [
            f"You are seat {view.seat}. Your hand: {_listed(view.hand)}.",
            *seats,
            f"Slots with a card: {_listed(slots)}. The pile has {view.pile} cards.",
            "The game is over." if view.phase is Phase.OVER else now,
        ]
        return "\n".join(lines)

    def question(self, view: View) -> Question | Action:
        legal = view.legal_actions()
        if len(legal) == 1:
            return legal[0]
        if view.phase is Phase.VOTE:
            text = f"Seat {view.on_turn} proposes adding three slots. What is your vote?"
        elif view.shown:
            text = f"You need another {view.shown[0].card}. Which card do you reveal?"
        else:
            text = "What do you do?"
        moves = {name_of(action): action for action in legal}
        read = partial(_move, moves)
        return Question(text, "one option", read, lambda rng: rng.choice(legal), tuple(moves))


def name_of(action: Action) -> str:
    """An action as it is offered and told."""
    if isinstance(action, Propose):
        return "propose"
    if isinstance(action, Vote):
        return "agree" if action.agree else "refuse"
    return f"slot {action.slot}" if action.seat is None else f"seat {action.seat} {action.end}"


def _told(event: Event) -> str:
    match event:
        case Shown(_, reveal, _, card):
            return f"{name_of(reveal)} = {card}"
        case SetTaken(seat, tribe, _, refilled):
            gaps = "were refilled" if refilled else "were not refilled"
            return f"seat {seat} took the set of {tribe}s, and their places {gaps}"
        case Proposed(seat):
            return f"seat {seat} proposed adding slots"
        case Voted(seat, agree):
            return f"seat {seat} {'agreed' if agree else 'refused'}"
        case CardsAdded(slots):
            return f"slots {_listed(slots)} were added"
    return ""


def _move(moves: dict[str, Action], answer: str) -> Action:
    for name, action in moves.items():
        if _words(name) == _words(answer):
            return action
    raise InvalidReply("its final answer is not one of the options")


def _words(text: str) -> list[str]:
    words = re.findall(r"[^\W\d_]+|-?\d+", text.lower())
    return sorted(word for word in words if word not in word_lists()["idle"])


def _listed(numbers: list[int] | tuple[int, ...]) -> str:
    return ", ".join(map(str, numbers)) or "none"
