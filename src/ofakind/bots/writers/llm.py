"""The writer that asks a language model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ofakind.bots.text.player import TextPlayer
from ofakind.bots.text.writing import ThreeOfAKindText
from ofakind.bots.writers.base import Writer
from ofakind.bots.writers.forecast import Forecast
from ofakind.bots.writers.ranker import deck
from ofakind.games.three_of_a_kind import Phase, RankStyle, View

_PLAYERS = 4  # at the table that it imagines for a lone prompt, until it is seated


@dataclass(eq=False)
class LanguageModelWriter(TextPlayer, Writer):
    """Asks a language model: `model` at the OpenAI-compatible `url`, or a local one without `url`.

    The model chooses cards, writes and ranks for style, seeing the last `history` rounds. Without
    `coordinate` it is told nothing of matching or points. `prompt` is a template's file, and
    `LanguageModel` has the other parameters.
    """

    name = "llm"
    coordinate: bool = True

    def new_text(self) -> ThreeOfAKindText:
        return ThreeOfAKindText(self.history, self.prompt, self.coordinate)

    def forecast(self, category: str, adjective: str) -> Forecast:
        """What the ranker expects people to answer. The model never sees it."""
        return deck.forecast(category, adjective)

    def answer(self, category: str, adjective: str) -> str:
        players = getattr(self, "players", _PLAYERS)
        opening = View(0, players, Phase.WRITE, 1, 0, (0,) * players, ())
        return self.write(replace(opening, category=category, adjectives=(adjective,)))[0]

    def write(self, view: View) -> Sequence[str]:
        return list(self.decide(replace(view, phase=Phase.WRITE)).answers)

    def choose_category(self, view: View) -> str:
        return self.decide(replace(view, phase=Phase.CATEGORY)).card

    def choose_adjective(self, view: View) -> str:
        return self.decide(replace(view, phase=Phase.ADJECTIVE)).card

    def rank_style(self, view: View) -> RankStyle:
        return self.decide(replace(view, phase=Phase.STYLE))
