"""Three-by-Three for PettingZoo."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces

from ofakind.adapters.observations import SIZE, encode
from ofakind.bots.seekers import Memory, Seeker
from ofakind.games.three_by_three import TURN_LIMIT, Event, ThreeByThree
from ofakind.games.three_by_three.actions import ACTIONS, action_of
from ofakind.games.three_by_three.definition import THREE_BY_THREE
from ofakind.games.three_by_three.game import check_settings
from ofakind.play.session import Session

from .base import TableEnv


class ThreeByThreeEnv(TableEnv):
    """Every seat is an agent, but for those that `opponents` gives to a seeker.

    An action is an index into `ACTIONS`. The winner's reward is 1, and every other is 0. The turn
    limit is a truncation. `events` lists the game's public events, for agents that infer.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "three_by_three_v1",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    bot, example = Seeker, "MemorySeeker()"

    def __init__(
        self,
        players: int = 4,
        *,
        opponents: Mapping[int, Seeker] | None = None,
        referee: bool = False,
        turn_limit: int = TURN_LIMIT,
        render_mode: str | None = None,
    ) -> None:
        check_settings(players, referee, turn_limit)
        super().__init__(players, opponents, render_mode)
        self.referee, self.turn_limit = referee, turn_limit
        self.action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (SIZE,), np.int8),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self._seats
        }

    def reset(self, seed: int | None = None, options: dict | None = None) -> None:
        """Deal a new game. `options={"deck": cards}` deals a given deck."""
        self._start(seed)
        deck = (options or {}).get("deck")
        self._game = ThreeByThree(
            self.players,
            self._seeds.getrandbits(64) if deck is None else None,
            deck=deck,
            referee=self.referee,
            turn_limit=self.turn_limit,
        )
        self._session = Session(THREE_BY_THREE, self._game)
        for seat, seeker in self.opponents.items():
            self._session.seat_bot(seat, seeker, self._seeds.getrandbits(64))
        self.events: list[Event] = []
        self._memory = Memory()  # it holds only what was shown to all, so one serves every agent
        self._advance()

    def observe(self, agent: str) -> dict[str, np.ndarray]:
        view = self._game.view(self._seats[agent])
        mask = np.zeros(len(ACTIONS), np.int8)
        mask[[action.code for action in view.legal_actions()]] = 1
        return {"observation": encode(view, self._memory), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self._game.over:
            self._was_dead_step(action)
        else:
            self._session.submit(self._game.seat, action_of(action))
            self._advance()
            if self.render_mode == "human":
                self.render()

    def _picture(self) -> str:
        return str(self._game)

    def _advance(self) -> None:
        """Let the opponents play until an agent must act or the game ends."""
        game = self._game
        self._session.run_bots()
        for event in self._session.events[len(self.events) :]:
            self.events.append(event)
            self._memory.observe(event)
        self.agent_selection = self.agents[0] if game.over else f"player_{game.seat}"
        self.rewards = {agent: float(seat in game.winners) for agent, seat in self._seats.items()}
        self.terminations = dict.fromkeys(self.agents, bool(game.winners))
        self.truncations = dict.fromkeys(self.agents, game.over and not game.winners)
        self._accumulate_rewards()
