"""The seeker that asks a language model."""

from ofakind.bots.seekers.base import Seeker
from ofakind.bots.text.player import TextPlayer
from ofakind.bots.text.seeking import ThreeByThreeText
from ofakind.games.three_by_three import Action, View


class LanguageModelSeeker(TextPlayer, Seeker):
    """Asks a language model: `model` at the OpenAI-compatible `url`, or a local one without `url`.

    The model reveals, proposes and votes. Its only memory is the last `history` turns, as the
    table saw them. `prompt` is a template's file, and `LanguageModel` has the other parameters.
    """

    name = "llm"

    def new_text(self) -> ThreeByThreeText:
        return ThreeByThreeText(self.history, self.prompt)

    def act(self, view: View) -> Action:
        return self.decide(view)
