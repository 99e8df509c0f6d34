"""What the two environments share: who sits where, the spaces and the seeds."""

import random
from collections.abc import Mapping
from typing import Any

from gymnasium import spaces
from pettingzoo import AECEnv

from ofakind.bots.base import Bot, check_seated
from ofakind.checks import whole
from ofakind.errors import InputError


class TableEnv(AECEnv):
    """Every seat is an agent, but for those that `opponents` gives to a bot."""

    bot: type[Bot]
    example: str  # of such a bot

    def __init__(
        self, players: int, opponents: Mapping[int, Any] | None, render_mode: str | None
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
        if not isinstance(opponents, Mapping | None):
            bots = f"{self.bot.__name__.lower()}s"
            raise InputError(f"opponents maps seats to {bots}, as in {{1: {self.example}}}")
        self.players, self.render_mode = players, render_mode
        self.opponents = {
            whole("an opponent's seat", seat, 0, players - 1): bot
            for seat, bot in (opponents or {}).items()
        }
        check_seated(list(self.opponents.values()), self.bot, self.example)
        self._seats = {f"player_{s}": s for s in range(players) if s not in self.opponents}
        if not self._seats:
            raise InputError("the opponents take every seat; leave one for an agent")
        self.possible_agents = list(self._seats)
        self._seeds = random.Random()

    def action_space(self, agent: str) -> spaces.Space:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space:
        return self.observation_spaces[agent]

    def render(self) -> str | None:
        """The table as an onlooker sees it: nothing hidden is in it."""
        if self.render_mode == "human":
            print(self._picture())
        return self._picture() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _picture(self) -> str:
        raise NotImplementedError

    def _start(self, seed: int | None) -> None:
        if seed is not None:
            self._seeds = random.Random(whole("the seed", seed))
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict] = {agent: {} for agent in self.agents}
