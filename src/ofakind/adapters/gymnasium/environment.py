"""The vector environment."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ofakind.adapters.observations import SIZE
from ofakind.bots.registry import BotLike, find_bot
from ofakind.bots.seekers import ExpertSeeker, Seeker
from ofakind.bots.seekers.compiled.stepping import SEAT
from ofakind.bots.seekers.features import Player
from ofakind.bots.seekers.rivals import COMPILED, compiled_seat
from ofakind.bots.seekers.tables import Tables
from ofakind.checks import in_range, whole
from ofakind.errors import IllegalAction, InputError
from ofakind.games.three_by_three import ACTIONS, TURN_LIMIT
from ofakind.games.three_by_three.game import check_settings
from ofakind.games.three_by_three.kernel import NOBODY

from .observing import STATE, observe, whole_state

MAX_TABLES = 65_536
MAX_TURN_LIMIT = 1_000_000


class ThreeByThreeVectorEnv(VectorEnv):
    """`num_envs` tables on the compiled kernel. A table whose game ends is dealt again at once.

    With no `rivals`, the agent plays every seat. Otherwise it takes a random seat in each game, and
    `rivals` is one bot for the other seats, or a list that starts at the agent's left. A win pays
    1, and each set `set_reward`. Observations and actions are the PettingZoo environment's.
    """

    metadata = {"autoreset_mode": AutoresetMode.SAME_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1024,
        players: int = 4,
        *,
        rivals: BotLike | Sequence[BotLike] | None = None,
        set_reward: float = 0.0,
        referee: bool = False,
        turn_limit: int = TURN_LIMIT,
    ) -> None:
        check_settings(players, referee, turn_limit)
        self.num_envs, self.players = whole("num_envs", num_envs, 1, MAX_TABLES), players
        self.set_reward = in_range("set_reward", set_reward, 0)
        self.referee = referee
        self.turn_limit = whole("the turn limit", turn_limit, players, MAX_TURN_LIMIT)
        self._line_up, self._expert = _seat_rivals(rivals, players)
        self._self_play = rivals is None
        self.single_observation_space = spaces.Box(0, 1, (SIZE,), np.int8)
        self.single_state_space = spaces.Box(0, 1, (STATE.itemsize,), np.int8)
        self.single_action_space = spaces.Discrete(len(ACTIONS))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._all = np.arange(num_envs)
        self._dealt: Tables | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        """Deal a new game at every table."""
        super().reset(seed=seed if seed is None else whole("the seed", seed, 0))
        infers = np.isin(self._line_up["player"], (Player.BELIEF, Player.FROZEN)).any()
        self._dealt = Tables.empty(self.num_envs, self.np_random, tracked=bool(infers))
        for setting in ("players", "referee", "turn_limit"):
            self._tables.games[setting] = getattr(self, setting)
        self._deal(self._all)
        return self._observe({})

    def step(self, actions: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, dict]:
        """Act at every table. One illegal action raises, and changes no table."""
        games, codes = self._tables.games, self._checked(actions)
        actors, before = games["seat"].copy(), games["scores"][:, : self.players].copy()
        self._tables.play(self._all, codes)
        self._tables.play_frozen(self._expert)
        over, winners = games["over"].copy(), games["winner"].copy()
        rewards = self.set_reward * (games["scores"][:, : self.players] - before).astype(np.float32)
        rewards += winners[:, None] == np.arange(self.players)
        info: dict[str, Any] = {"rewards": rewards, "winner": winners}
        if len(ended := np.flatnonzero(over)):
            info["final_obs"], info["_final_obs"] = np.full(self.num_envs, None), over
            for table, last in zip(ended, observe(games[ended], actors[ended])[0], strict=True):
                info["final_obs"][table] = last
            self._deal(ended)
        observations, info = self._observe(info)
        won = winners != NOBODY
        return observations, rewards[self._all, actors], won, over & ~won, info

    def action_masks(self) -> np.ndarray:
        """`[table, action]`: whether it is legal now."""
        return observe(self._tables.games, self._tables.games["seat"].copy())[1]

    def state(self) -> np.ndarray:
        """A row for each table with every hidden card, for a central critic. See `STATE`."""
        return whole_state(self._tables.games)

    @property
    def _tables(self) -> Tables:
        if self._dealt is None:
            raise ResetNeeded("call reset() first")
        return self._dealt

    def _deal(self, which: np.ndarray) -> None:
        """Start new games. One that the rivals end before the agent has acted is dealt again."""
        while len(which):
            if not self._self_play:
                agents = self.np_random.integers(self.players, size=(len(which), 1))
                order = (np.arange(self.players) - agents) % self.players
                self._tables.seats[which, : self.players] = self._line_up[order]
            self._tables.deal(which)
            self._tables.play_frozen(self._expert)
            which = which[self._tables.games["over"][which]]

    def _observe(self, info: dict[str, Any]) -> tuple[np.ndarray, dict[str, Any]]:
        seats = self._tables.games["seat"].copy()
        observations, self._masks = observe(self._tables.games, seats)
        info |= {"seat": seats, "action_mask": self._masks.copy()}
        every = np.ones(self.num_envs, bool)  # Gymnasium says so which tables have each key
        return observations, {f"_{key}": every for key in info if key[0] != "_"} | info

    def _checked(self, actions: Any) -> np.ndarray:
        codes = np.asarray(actions)
        if codes.shape != (self.num_envs,) or codes.dtype.kind not in "iu":
            raise IllegalAction(
                f"give {self.num_envs:,} whole numbers, one for each table, "
                f"not {codes.dtype} of shape {codes.shape}"
            )
        codes = codes.astype(np.int64)
        within = codes.clip(0, len(ACTIONS) - 1)
        if not (legal := (within == codes) & self._masks[self._all, within]).all():
            table = legal.argmin()
            raise IllegalAction(
                f"action {codes[table]} is not legal at table {table}: see the mask"
            )
        return codes


def _seat_rivals(rivals: Any, players: int) -> tuple[np.ndarray, Any]:
    """Who plays each seat from the agent's on, and the weights of any `expert` among them."""
    line_up, weights = np.zeros(players, SEAT), None
    if rivals is None:
        return line_up, weights
    named = rivals if isinstance(rivals, list | tuple) else [rivals] * (players - 1)
    if len(named) != players - 1:
        raise InputError(f"a table of {players} needs {players - 1} rivals, not {len(named)}")
    for seat, rival in enumerate(named, 1):
        entry = find_bot(rival, Seeker.game)
        if entry.cls not in COMPILED:
            raise InputError(
                f"{entry.cls.__name__} is not compiled: a rival is random, memory, belief or "
                "expert. The PettingZoo environment seats any seeker."
            )
        bot = entry.make()
        line_up[seat] = compiled_seat(bot)
        if isinstance(bot, ExpertSeeker):
            if weights is not None and weights is not bot.network:
                raise InputError("the experts at a table must have the same weights")
            weights = bot.network
    return line_up, weights
