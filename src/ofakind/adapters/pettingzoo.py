"""Three-by-Three as a PettingZoo environment (the turn-based AEC interface)."""

import random
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from ofakind.adapters.observations import SIZE, encode
from ofakind.bots.base import check_seated
from ofakind.bots.seekers import Memory, Seeker
from ofakind.checks import whole
from ofakind.errors import InputError
from ofakind.games.three_by_three import TURN_LIMIT, Event, ThreeByThree
from ofakind.games.three_by_three.actions import ACTIONS, action_of
from ofakind.games.three_by_three.definition import THREE_BY_THREE
from ofakind.games.three_by_three.game import check_settings
from ofakind.play.session import Session

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError("this needs PettingZoo: pip install 'ofakind[pettingzoo]'") from error

__all__ = ["ThreeByThreeEnv", "env"]


def env(players: int = 4, **options: Any) -> AECEnv:
    """A `ThreeByThreeEnv` in PettingZoo's usual wrapper."""
    return OrderEnforcingWrapper(ThreeByThreeEnv(players, **options))


class ThreeByThreeEnv(AECEnv):
    """Every seat is an agent, but for those that `opponents` gives to a seeker.

    An action is an index into `ACTIONS`. The winner's reward is 1, and every other is 0. The turn
    limit is a truncation. `events` lists the game's public events, for agents that infer.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "three_by_three_v1",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int = 4,
        *,
        opponents: Mapping[int, Seeker] | None = None,
        referee: bool = False,
        turn_limit: int = TURN_LIMIT,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        check_settings(players, referee, turn_limit)
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
        if not isinstance(opponents, Mapping | None):
            raise InputError("opponents maps seats to seekers, as in {1: MemorySeeker()}")
        self.players, self.referee, self.turn_limit = players, referee, turn_limit
        self.render_mode = render_mode
        self.opponents = {
            whole("an opponent's seat", seat, 0, players - 1): seeker
            for seat, seeker in (opponents or {}).items()
        }
        check_seated(list(self.opponents.values()), Seeker, "MemorySeeker()")
        self._seats = {f"player_{s}": s for s in range(players) if s not in self.opponents}
        if not self._seats:
            raise InputError("the opponents take every seat; leave one for an agent")
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (SIZE,), np.int8),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self._seats
        }
        self._seeds = random.Random()

    def action_space(self, agent: str) -> spaces.Space:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict | None = None) -> None:
        """Deal a new game. `options={"deck": cards}` deals a given deck."""
        if seed is not None:
            self._seeds = random.Random(whole("the seed", seed))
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
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict] = {agent: {} for agent in self.agents}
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

    def render(self) -> str | None:
        """The table as an onlooker sees it: no hidden card is in it."""
        if self.render_mode == "human":
            print(self._game)
        return str(self._game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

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
