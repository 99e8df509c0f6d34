"""A game whose seats are played in words, one reply at a time. The text environments wrap it."""

import random
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ofakind.bots.base import Bot
from ofakind.bots.text.interface import Question, TextInterface
from ofakind.errors import IllegalAction
from ofakind.games.protocol import Game, Rules
from ofakind.language.replies import InvalidReply
from ofakind.play.session import Session

if TYPE_CHECKING:
    from ofakind.matcher import Matcher


class TextTable:
    """`seat` must answer `question`. Invalid replies are treated as the `llm` bots treat them."""

    def __init__(
        self,
        game: Game,
        players: int,
        rules: Rules,
        text: TextInterface,
        rng: random.Random,
        reasks: int,
        matcher: "Matcher | None" = None,
        opponents: Mapping[int, Bot] | None = None,
    ) -> None:
        self.session = Session.deal(game, [""] * players, rng.getrandbits(63), rules, matcher)
        self.state, self._text, self._rng, self._reasks = self.session.state, text, rng, reasks
        self.invalid_replies, self.fallbacks = [0] * players, [0] * players
        self.objection = ""  # to the last reply, while its question is still open
        self.question: Question | None = None
        self.seat = self._tries = self._told = 0
        for seat, bot in (opponents or {}).items():
            bot.prepare()
            self.session.seat_bot(seat, bot, rng.getrandbits(64))
        self._go_on(None)

    def prompt(self, seat: int) -> str:
        """What a seat knows, and its question if it has one."""
        question = self.question if seat == self.seat else None
        prompt = self._text.prompt(self.session.view(seat), question)
        again = f"\nYour last reply was invalid: {self.objection}. Try again."
        return prompt + again if question and self.objection else prompt

    def answer(self, reply: str) -> None:
        """Take the reply of `seat`."""
        if self.question is None:
            raise IllegalAction("the game is over")
        if not isinstance(reply, str):
            raise IllegalAction(f"an action is a reply in words, not {reply!r}")
        try:
            step = self.question.parse(reply)
        except InvalidReply as error:
            self.invalid_replies[self.seat] += 1
            if self._tries < self._reasks:
                self.objection, self._tries = str(error), self._tries + 1
                return
            self.fallbacks[self.seat] += 1
            step = self.question.fallback(self._rng)
        self.objection, self._tries = "", 0
        self._go_on(step)

    def _go_on(self, step: Any) -> None:
        """Play until there is a question for a seat that has no bot, or the game ends."""
        session = self.session
        while not isinstance(step, Question):
            if step is not None:
                session.submit(self.seat, step)
            session.run_bots()
            for event in session.events[self._told :]:
                self._text.observe(event)
            self._told = len(session.events)
            if self.state.over:
                self.question = None
                return
            self.seat = session.awaited[0]
            step = self._text.question(session.view(self.seat))
        self.question = step
