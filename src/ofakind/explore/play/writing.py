"""3 of a Kind with people at the table."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from ofakind.bots.base import Bot
from ofakind.errors import InputError
from ofakind.explore.play.drawing import score_line
from ofakind.explore.play.host import Host
from ofakind.explore.play.revealing import reveal
from ofakind.explore.play.screen import Screen, line
from ofakind.games.protocol import Rules
from ofakind.games.three_of_a_kind import (
    Action,
    Choose,
    Event,
    Phase,
    RankStyle,
    Round,
    ThreeOfAKind,
    View,
    Write,
)
from ofakind.games.three_of_a_kind.definition import THREE_OF_A_KIND
from ofakind.games.three_of_a_kind.game import SPACES
from ofakind.games.three_of_a_kind.scoring import repeated_spaces
from ofakind.limits import check_answer
from ofakind.matcher import Matcher
from ofakind.play.session import Session


class WritingHost(Host[ThreeOfAKind]):
    """People take the keyboard in turn. No answer is seen, or ruled on, until all are in."""

    def __init__(
        self,
        screen: Screen,
        names: Sequence[str],
        bots: Mapping[int, Bot],
        seed: int,
        rules: Rules,
        matcher: Mapping[str, Any],
    ) -> None:
        super().__init__(screen, names, bots)
        self._matcher = Matcher(**matcher)
        self.session = Session.deal(THREE_OF_A_KIND, names, seed, rules, self._matcher, waits=True)

    def prepare(self, seed: int) -> None:
        self._matcher.describe()  # fetches its models, or fails, while there is nothing to lose
        super().prepare(seed)

    def ask(self, view: View) -> Action:
        if view.phase is Phase.WRITE:
            return self._write(view)
        if view.phase is Phase.STYLE:
            return self._rank(view)
        self._head(view)
        prompt = f"{self.names[view.seat]}, choose the {view.phase}"
        return Choose(view.cards[self.screen.pick(prompt, view.cards)])

    def show(self, events: Sequence[Event]) -> None:
        if hearing := self.session.hearing:
            self._head(self.session.view(0), "All the answers are in. Comparing them…")
            for space in range(SPACES):
                reveal(self.screen, self.session, hearing, space)
            with self._blaming():
                events = self.session.settle()
        if events and isinstance(played := events[0], Round):
            self._show_style(played)

    def _show_style(self, played: Round) -> None:
        awards = [
            f"{said.adjective} {said.category}: +1 for {said.answers[said.style]} "
            f"({self.names[said.style]}), {said.style_reason}"
            for said in played.comparisons
            if said.style is not None
        ]
        if awards:
            title = line(f"Round {played.number}: the style points", "bold")
            scores = score_line(self.session.state.scores, self.names)
            self.screen.show(title, "", *awards, "", scores, "")
            self.screen.wait()

    def _head(self, view: View, *lines: str) -> None:
        """A fresh screen with the round, the scores and the cards that are face up."""
        title = (
            f"Round {view.round} of {self.session.state.rounds}. {self.names[view.dealer]} deals."
        )
        cards = [f"Category: {view.category}"] * bool(view.category)
        cards += [f"Adjectives: {', '.join(view.adjectives)}"] * bool(view.adjectives)
        scores = score_line(view.scores, self.names)
        self.screen.show(line(title, "bold"), scores, "", *cards, "", *lines)

    def _write(self, view: View) -> Write:
        name, answers = self.names[view.seat], [""] * len(view.adjectives)
        if len(self.people) > 1:
            self._head(view)
            self.screen.wait(f"Press Enter when only {name} is looking")
        self._head(view, f"{name}, write what you think the others will write.")

        def fill(space: int) -> None:
            prompt = f"{space + 1}. {view.adjectives[space]} {view.category}"
            others = answers[:space] + answers[space + 1 :]
            check = partial(self._unrepeated, others, view.category)
            answers[space] = self.screen.ask(prompt, check, free=True)

        for space in range(len(answers)):
            fill(space)
        keys: dict[str, int | None] = {"": None, **{str(n + 1): n for n in range(len(answers))}}
        prompt = "Press Enter to hand them in, or 1, 2 or 3 to change one"
        while (changed := self.screen.choose(prompt, keys)) is not None:
            fill(changed)
        self._head(view, "The others are writing…")
        return Write(tuple(answers))

    def _unrepeated(self, others: Sequence[str], category: str, answer: str) -> str:
        for other in others:
            if repeated_spaces([other, check_answer(answer)], self._matcher, category):
                raise InputError(f'That is the same answer as your "{other}"')
        return answer

    def _rank(self, view: View) -> RankStyle:
        """Ask only when the style point is due and could go to more than one answer."""
        answers, candidates = dict(view.rivals), view.style_candidates
        best, reason = next(iter(candidates), None), "the only answer that could have it"
        if len(candidates) > 1:
            name, options = self.names[view.seat], [answers[seat] for seat in candidates]
            self._head(view, f"These answers to {view.adjective} {view.category} have no match.")
            best = candidates[self.screen.pick(f"{name}, give the style point", options)]
            reason = f"the choice of {name}"
        return RankStyle(tuple(sorted(answers, key=lambda seat: seat != best)), reason)
