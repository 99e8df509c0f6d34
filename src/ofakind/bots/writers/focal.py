"""A writer that models its rivals' answers."""

import os
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from ofakind.bots.writers.audience import check_audience
from ofakind.bots.writers.blend import blended, is_familiar
from ofakind.bots.writers.forecast import Forecast, assign
from ofakind.bots.writers.habits import Habits, after_clashes
from ofakind.bots.writers.informed import InformedWriter
from ofakind.bots.writers.opinion import ask, model_name
from ofakind.bots.writers.ranker import deck
from ofakind.bots.writers.ranker.boards import AMERICAN
from ofakind.bots.writers.tastes import leanings
from ofakind.errors import InputError, suggestion
from ofakind.games.three_of_a_kind import Event, Round, View

_CONSULT = ("unfamiliar", "always", "never")
_MODEL_BYTES = 4 * 2**30


class FocalWriter(InformedWriter):
    """Works out what each of the others will write, and writes what should score most.

    It asks a local language `model` about the prompts that `consult` names: "unfamiliar" ones
    (not from the shipped decks, and not labelled), "always" or "never". With `adapt` it learns the
    others' habits from the answers that they show. `audience` is whom it expects at the table:
    "american", "british", or a file from `ofakind teach`.
    """

    name = "focal"

    def __init__(
        self,
        consult: str = "unfamiliar",
        model: str = "",
        adapt: bool = True,
        audience: str | os.PathLike[str] = AMERICAN,
    ) -> None:
        if consult not in _CONSULT:
            raise InputError(f"consult cannot be {consult!r}. {suggestion(str(consult), _CONSULT)}")
        self.consult, self.model, self.adapt = consult, model, adapt
        self.audience = check_audience(audience)

    def prepare(self) -> None:
        super().prepare()
        leanings(("dog",))

    def model_versions(self) -> Mapping[str, str]:
        # Only the name, as a game on the shipped decks must not wait for a download.
        own = {} if self.consult == "never" else {"completion": model_name(self.model)}
        return {**super().model_versions(), **own}

    def model_bytes(self, rules: Mapping[str, Any]) -> int:
        table = deck.deck_table(AMERICAN)
        prompts = [*product(rules["categories"], rules["adjectives"][:1])]
        prompts += product(rules["categories"][:1], rules["adjectives"])
        prompts += ((cards[0], card) for cards in rules.get("prompts", ()) for card in cards[1:])
        unfamiliar = self.consult == "unfamiliar" and not all(table.has(*p) for p in prompts)
        return _MODEL_BYTES if unfamiliar or self.consult == "always" else 0

    def reset(self) -> None:
        self._habits = Habits([seat for seat in range(self.players) if seat != self.seat])

    def forecast(self, category: str, adjective: str) -> Forecast:
        if not self._consults(category, adjective):
            return self.ranked(category, adjective)
        both = blended(category, adjective, self.people.dialect, model_name(self.model))
        return self.people.adjust(both, category, adjective)

    def foresee(self, prompts: Sequence[tuple[str, str]]) -> None:
        if asked := [prompt for prompt in prompts if self._consults(*prompt)]:
            ask(asked, self.people.dialect, model_name(self.model))

    def observe(self, event: Event) -> None:
        if self.adapt and isinstance(event, Round):
            shown = [(c, self.forecast(c.category, c.adjective)) for c in event.comparisons]
            self._habits.learn(shown)

    def answer(self, category: str, adjective: str) -> str:
        return self._plan(category, [(adjective, self.forecast(category, adjective))])[0][0]

    def write(self, view: View) -> Sequence[str]:
        self.foresee([(view.category, card) for card in view.adjectives])
        spaces = [(card, self.forecast(view.category, card)) for card in view.adjectives]
        return self._plan(view.category, spaces)[0]

    def choose_adjective(self, view: View) -> str:
        """The card with which the whole round should agree most, clashes and habits included."""

        def worth(card: str) -> float:
            spaces = [(a, self.ranked(view.category, a)) for a in (*view.adjectives, card)]
            return self._plan(view.category, spaces)[1]

        return max(view.cards, key=worth)

    def _consults(self, category: str, adjective: str) -> bool:
        if self.consult == "unfamiliar":
            return not is_familiar(category, adjective, self.people.dialect)
        return self.consult == "always"

    def _plan(self, category: str, spaces: list[tuple[str, Forecast]]) -> tuple[list[str], float]:
        """The best card to write, and the points expected of it."""
        expected = [self._habits.expect(category, *space) for space in spaces]
        answers = list(dict.fromkeys(answer for options, _ in expected for answer in options))
        places = {answer: place for place, answer in enumerate(answers)}
        thoughts = np.zeros((len(spaces), self.players - 1, len(answers)))
        for space, (options, chances) in enumerate(expected):
            thoughts[space][:, [places[answer] for answer in options]] = chances
        written = after_clashes(thoughts)
        # A point for each rival who matches, and one for itself if any does.
        points = written.sum(axis=1) + 1 - (1 - written).prod(axis=1)
        return assign([dict(zip(answers, row, strict=True)) for row in points.tolist()])
