"""3 of a Kind for PettingZoo, in words."""

from collections.abc import Mapping
from typing import Any, ClassVar

from gymnasium import spaces

from ofakind.adapters.text_table import TextTable
from ofakind.bots.text.interface import HISTORY
from ofakind.bots.text.writing import ThreeOfAKindText
from ofakind.bots.writers import Writer
from ofakind.checks import whole
from ofakind.files import FileName
from ofakind.games.three_of_a_kind.definition import THREE_OF_A_KIND
from ofakind.matcher import Matcher
from ofakind.play.rules import complete_rules

from .base import TableEnv


class AnyText(spaces.Text):
    """Text of any length, in any script. Its samples are a few letters and digits."""

    def __init__(self) -> None:
        super().__init__(max_length=12)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)

    @property
    def is_np_flattenable(self) -> bool:
        return False


class ThreeOfAKindEnv(TableEnv):
    """An observation is `{"prompt": text}`, an action is the reply, and the reward is points.

    `history`, `prompt`, `coordinate` and `reasks` are as for `llm`, and the rest are the rules.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "three_of_a_kind_v1",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    bot, example = Writer, "CrowdWriter()"

    def __init__(
        self,
        players: int = 4,
        *,
        matcher: Matcher | str = "full",
        opponents: Mapping[int, Writer] | None = None,
        history: int | None = HISTORY,
        prompt: FileName = "",
        coordinate: bool = True,
        reasks: int = 2,
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        self.rules = complete_rules(THREE_OF_A_KIND, players, rules)
        super().__init__(players, opponents, render_mode)
        self.matcher = matcher if isinstance(matcher, Matcher) else Matcher(matcher)
        self.text = ThreeOfAKindText(history, prompt, coordinate)
        self.reasks = whole("reasks", reasks, 0)
        self.action_spaces = {agent: AnyText() for agent in self._seats}
        self.observation_spaces = {agent: spaces.Dict(prompt=AnyText()) for agent in self._seats}

    def reset(self, seed: int | None = None, options: dict | None = None) -> None:
        """Deal a new game."""
        self._start(seed)
        game = THREE_OF_A_KIND, self.players, self.rules
        self.table = TextTable(
            *game, self.text, self._seeds, self.reasks, self.matcher, self.opponents
        )
        self._account((0,) * self.players)

    def observe(self, agent: str) -> dict[str, str]:
        return {"prompt": self.table.prompt(self._seats[agent])}

    def step(self, action: str | None) -> None:
        if self.table.state.over:
            return self._was_dead_step(action)
        before = self.table.state.scores
        self.table.answer(action)  # type: ignore[arg-type]  # which refuses None
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._account(before)
        if self.render_mode == "human":
            self.render()

    def _picture(self) -> str:
        view = self.table.state.view(0)
        return "\n".join([*self.text.past(view)[-1:], f"Scores: {view.scores}"])

    def _account(self, before: tuple[int, ...]) -> None:
        table, state = self.table, self.table.state
        self.agent_selection = self.agents[0] if state.over else f"player_{table.seat}"
        self.terminations = dict.fromkeys(self.agents, state.over)
        self.truncations = dict.fromkeys(self.agents, False)
        self.rewards = {}
        for agent, seat in self._seats.items():
            self.rewards[agent] = float(state.scores[seat] - before[seat])
            self.infos[agent] = {
                "options": table.question.options if table.question and seat == table.seat else (),
                "invalid_replies": table.invalid_replies[seat],
                "fallbacks": table.fallbacks[seat],
            }
        self._accumulate_rewards()
