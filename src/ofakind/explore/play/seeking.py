"""Three-by-Three with people at the table."""

import re
from collections.abc import Mapping, Sequence

from ofakind.bots.base import Bot
from ofakind.errors import InputError
from ofakind.explore.play.drawing import draw_scene
from ofakind.explore.play.host import Host
from ofakind.explore.play.screen import Screen
from ofakind.explore.replay import Scene, scenes_after, slot_name
from ofakind.games.protocol import Rules
from ofakind.games.three_by_three import (
    LEVI,
    Action,
    Event,
    Missed,
    Phase,
    Propose,
    Reveal,
    SetTaken,
    ThreeByThree,
    View,
    Vote,
    Voted,
)
from ofakind.games.three_by_three.definition import THREE_BY_THREE
from ofakind.play.session import Session

_PEEK = "hand"
_AIM = f"Show three alike in one turn for a set. Three sets win, or Levi's ({LEVI}) alone."


class SeekingHost(Host[ThreeByThree]):
    """Cards stay on the screen until their turn ends, and are then for people to remember.

    One person's hand is always face up. Several people each look at theirs when they ask to.
    """

    def __init__(
        self, screen: Screen, names: Sequence[str], bots: Mapping[int, Bot], seed: int, rules: Rules
    ) -> None:
        super().__init__(screen, names, bots)
        self.session = Session.deal(THREE_BY_THREE, names, seed, rules)
        self._scene = Scene.of(self.session.state)  # before the next action
        self._alone = len(self.people) == 1
        self._told: list[str] = []  # this turn

    def ask(self, view: View) -> Action:
        while True:
            self._draw(self._scene)
            self.screen.say("", *self._help(view))
            prompt = (
                f"{self.names[view.seat]}, your {'vote' if view.phase is Phase.VOTE else 'move'}"
            )
            if action := self.screen.ask(prompt, lambda typed: self._understand(typed, view)):
                return action
            self._peek(view.seat)

    def show(self, events: Sequence[Event]) -> None:
        scenes = scenes_after(self._scene, events, self.session.state, self.names)
        self._scene = Scene.of(self.session.state)
        if isinstance(events[0], Voted) and len(events) == 1:
            self._told[-1] += f" {scenes[0].text}"
        else:
            self._told += [scene.text for scene in scenes]
        if any(isinstance(event, Missed | SetTaken) for event in events):
            self._draw(scenes[0])
            self._told = []
            self.screen.say("")
            self.screen.wait("Press Enter to end the turn")

    def _draw(self, scene: Scene) -> None:
        open_hands = self.people if self._alone else ()
        self.screen.show(draw_scene(scene, self.names, open_hands), *self._told)

    def _peek(self, seat: int) -> None:
        self.screen.wait(f"Press Enter when only {self.names[seat]} is looking")
        self.screen.show(draw_scene(self._scene, self.names, [seat]))
        self.screen.wait("Press Enter to hide your hand")

    def _help(self, view: View) -> list[str]:
        others = [f"{_PEEK}: look at your cards"] * (not self._alone) + ["q: quit"]
        if view.phase is Phase.VOTE:
            return ["   ".join(["y: agree to add cards", "n: refuse", *others])]
        return [
            *[_AIM] * (view.turn < view.players),
            "b2: flip that card   2l, 2h: show the lowest or highest card of hand 2",
            "   ".join(["add: propose adding three cards"] * view.can_propose + others),
        ]

    def _understand(self, typed: str, view: View) -> Action | None:
        """The action that was typed, or None for a look at one's own hand."""
        word = re.sub(r"\s", "", typed.lower())
        if word == _PEEK and not self._alone:
            return None
        moves = {word: action for action in view.legal_actions() for word in _words(action)}
        if word in moves:
            return moves[word]
        if view.phase is Phase.VOTE:
            raise InputError("Type y or n")
        if word == "add":
            raise InputError("You cannot propose after a card or a refusal, or with no pile")
        if re.fullmatch(r"[a-c]\d+|\d+[a-clh]", word):
            raise InputError(f"There is no card left to show at {word}")
        raise InputError("Type a place such as b2, or a hand's end such as 2h")


def _words(action: Action) -> list[str]:
    """The ways to type an action."""
    match action:
        case Vote(agree):
            return ["y", "yes"] if agree else ["n", "no"]
        case Propose():
            return ["add"]
        case Reveal(seat=int(seat), end=end):
            ends = (str(end)[0], str(end).removesuffix("est"), str(end))
            return [word for e in ends for word in (f"{seat + 1}{e}", f"{e}{seat + 1}")]
    place = slot_name(action.slot or 0)
    return [place, place[1:] + place[0]]
