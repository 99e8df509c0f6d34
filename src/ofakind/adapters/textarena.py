"""Both games as TextArena environments. Importing this registers them."""

import random
import re
from typing import TYPE_CHECKING, Any

from ofakind.adapters.text_table import TextTable
from ofakind.bots.text.interface import HISTORY, TextInterface
from ofakind.bots.text.seeking import ThreeByThreeText
from ofakind.bots.text.writing import ThreeOfAKindText
from ofakind.checks import whole
from ofakind.files import FileName
from ofakind.games.protocol import Game
from ofakind.games.three_by_three.definition import THREE_BY_THREE
from ofakind.games.three_of_a_kind.definition import THREE_OF_A_KIND
from ofakind.games.three_of_a_kind.game import SPACES
from ofakind.games.three_of_a_kind.scoring import CHALLENGE_POINTS
from ofakind.language.replies import without_thinking
from ofakind.play.rules import complete_rules

try:
    import textarena as ta
    from textarena.envs.registration import register_with_versions
except ImportError as error:
    raise ImportError("this needs TextArena: pip install 'ofakind[textarena]'") from error

if TYPE_CHECKING:
    from ofakind.matcher import Matcher

__all__ = ["ThreeByThreeEnv", "ThreeOfAKindEnv"]

_BRACKETED = re.compile(r"\[([^\[\]]+)\][\s.]*\Z")  # how TextArena's agents mark a move


class _Env(ta.Env):
    game: Game
    matcher: "Matcher | None" = None

    def __init__(
        self, *, history: int | None = HISTORY, prompt: FileName = "", reasks: int = 2, **rules: Any
    ) -> None:
        self.history, self.prompt, self.reasks = history, prompt, whole("reasks", reasks, 0)
        self.rules = complete_rules(self.game, self.game.players[0], rules)

    def new_text(self) -> TextInterface:
        raise NotImplementedError

    def reset(self, num_players: int, seed: int | None = None) -> None:
        players = whole("num_players", num_players, self.game.players[0], self.game.players[-1])
        rng, text = random.Random(seed), self.new_text()
        self.table = TextTable(self.game, players, self.rules, text, rng, self.reasks, self.matcher)
        self.state = ta.MinimalMultiPlayerState(players)
        self.state.reset(game_state={})
        self.state.manually_set_current_player_id(self.table.seat)

    def step(self, action: str) -> tuple[bool, dict[str, Any]]:
        table, seat = self.table, self.table.seat
        table.answer(_BRACKETED.sub(r"\nFinal answer: \1", without_thinking(action)))
        self.state.logs.append((seat, action))  # but no observation: answers are secret
        for each, totals in self.state.game_info.items():
            totals["invalid_move"] = bool(table.fallbacks[each])
            totals["invalid_replies"] = table.invalid_replies[each]
        self.state.step_info = {"invalid": table.objection} if table.objection else {}
        if table.state.over:
            scores = ", ".join(map(str, table.state.scores))
            self.state.set_game_outcome(self._rewards(), f"The game is over. Scores: {scores}.")
        done, info = self.state.step()
        self.state.manually_set_current_player_id(table.seat)
        return done, info

    def get_observation(self) -> tuple[int, list[Any]]:
        seat = self.table.seat
        return seat, [(ta.GAME_ID, self.table.prompt(seat), ta.ObservationType.PROMPT)]

    def _rewards(self) -> dict[int, float]:
        state = self.table.state
        seats, winners = range(state.players), state.winners
        if self.game.cooperative(state.players):
            return dict.fromkeys(
                seats, state.scores[0] / (state.rounds * SPACES * CHALLENGE_POINTS)
            )
        if len(winners) in (0, state.players):
            return dict.fromkeys(seats, 0)
        return {seat: 1 if seat in winners else -1 for seat in seats}


class ThreeByThreeEnv(_Env):
    """`ThreeByThree-v0`. It takes `history`, `prompt` and `reasks` as `llm` does, and the rules."""

    game = THREE_BY_THREE

    def new_text(self) -> ThreeByThreeText:
        return ThreeByThreeText(self.history, self.prompt)

    def get_board_str(self) -> str:
        """The table as an onlooker sees it, for TextArena's renderer."""
        return str(self.table.state)


class ThreeOfAKindEnv(_Env):
    """`ThreeOfAKind-v0`. It also takes `coordinate`, and a `Matcher`; by default, the full one."""

    game = THREE_OF_A_KIND

    def __init__(
        self, *, matcher: "Matcher | str" = "full", coordinate: bool = True, **options: Any
    ) -> None:
        from ofakind.matcher import Matcher

        super().__init__(**options)
        self.matcher = matcher if isinstance(matcher, Matcher) else Matcher(matcher)
        self.coordinate = coordinate

    def new_text(self) -> ThreeOfAKindText:
        return ThreeOfAKindText(self.history, self.prompt, self.coordinate)


_WRAPPERS = {"default": [ta.wrappers.SingleTurnObservationWrapper]}  # each observation is whole
register_with_versions("ThreeByThree-v0", ThreeByThreeEnv, _WRAPPERS)
register_with_versions("ThreeOfAKind-v0", ThreeOfAKindEnv, _WRAPPERS)
