"""Three-by-Three as an OpenSpiel game. Importing this registers `python_three_by_three`."""

import random
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from ofakind.adapters.observations import SIZE, encode
from ofakind.adapters.redeal import redeal
from ofakind.bots.seekers import Memory, Seeker
from ofakind.errors import IllegalAction
from ofakind.games.three_by_three import (
    ACTIONS,
    PLAYERS,
    TRIBES,
    TURN_LIMIT,
    Event,
    SetTaken,
    Shown,
    ThreeByThree,
    encode_actions,
)
from ofakind.games.three_by_three.actions import action_of
from ofakind.games.three_by_three.definition import THREE_BY_THREE
from ofakind.games.three_by_three.game import check_settings
from ofakind.games.three_by_three.tribes import COPIES, DECK
from ofakind.play.session import Session

try:
    import pyspiel
except ImportError as error:
    raise ImportError("this needs OpenSpiel: pip install 'ofakind[openspiel]'") from error

__all__ = ["NAME", "SeekerBot", "SpielGame", "SpielState"]

NAME = "python_three_by_three"
_DEFAULTS = {"players": 4, "turn_limit": TURN_LIMIT}
_TYPE = pyspiel.GameType(
    short_name=NAME,
    long_name="Python Three-by-Three",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=max(PLAYERS),
    min_num_players=min(PLAYERS),
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


class SpielGame(pyspiel.Game):
    """The winner gets 1 and the others share -1. An unfinished game is 0 for all."""

    def __init__(self, params: dict[str, int] | None = None) -> None:
        params = _DEFAULTS | (params or {})
        players, turn_limit = params["players"], params["turn_limit"]
        check_settings(players, False, turn_limit)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(ACTIONS),
            max_chance_outcomes=len(TRIBES),
            num_players=players,
            min_utility=-1 / (players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            # A turn has three reveals and one failed vote at most; the pile bounds the others.
            max_game_length=turn_limit * (COPIES + players) + len(DECK) * players,
        )
        super().__init__(_TYPE, info, params)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return len(DECK)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        if iig_obs_type and (
            not iig_obs_type.public_info
            or iig_obs_type.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER
        ):
            raise ValueError("only what one player sees, public and private, can be observed")
        return _Observer(bool(iig_obs_type and iig_obs_type.perfect_recall))


class SpielState(pyspiel.State):
    """Chance lays out the deck card by card (outcome = tribe - 1), and then `table` is played."""

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self._session: Session[ThreeByThree] | None = None
        self._deck = b""
        self._public = ""  # each action's letter, and each shown card
        self._private = [""] * game.num_players()  # the hands that each seat has held

    @property
    def table(self) -> ThreeByThree | None:
        """The game, once the deck is laid out."""
        return self._session.state if self._session else None

    @property
    def events(self) -> tuple[Event, ...]:
        """All that everyone has seen."""
        return tuple(self._session.events) if self._session else ()

    def current_player(self) -> int:
        if self.table is None:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self.table.over else self.table.seat

    def is_terminal(self) -> bool:
        return self.table is not None and self.table.over

    def returns(self) -> list[float]:
        players = self.num_players()
        if self.table is None or not self.table.winners:
            return [0.0] * players
        return [1.0 if s in self.table.winners else -1 / (players - 1) for s in range(players)]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        left = Counter(DECK) - Counter(self._deck)
        return [(card - 1, count / left.total()) for card, count in left.items()]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state that `player` cannot tell from this one, drawn by its chance of being dealt."""
        rng = random.Random(sampler())
        state = self.get_game().new_initial_state()
        if self.table is None:
            history = [card - 1 for card in rng.sample(DECK, len(self._deck))]
        else:
            deck = redeal(self.table, self.events, player, rng)
            history = [card - 1 for card in deck] + self.history()[len(DECK) :]
        for action in history:
            state.apply_action(action)
        return state

    def _legal_actions(self, player: int) -> list[int]:
        assert self.table is not None
        return [action.code for action in self.table.legal_actions()]

    def _apply_action(self, code: int) -> None:
        if self._session is None:
            self._lay(code + 1)
            return
        action = action_of(code)
        events = self._session.submit(self._session.state.seat, action)
        self._public += encode_actions([action])
        for event in events:
            if isinstance(event, Shown):
                self._public += str(event.card)
            elif isinstance(event, SetTaken):
                self._note_hands(self._session.state)

    def _action_to_string(self, player: int, code: int) -> str:
        return f"Deal {code + 1}" if player == pyspiel.PlayerId.CHANCE else repr(action_of(code))

    def __str__(self) -> str:
        return f"deck {list(self._deck)} play {self._public}"

    def _lay(self, card: int) -> None:
        if card not in TRIBES or self._deck.count(card) == COPIES:
            raise IllegalAction(f"no card of tribe {card} is left to deal")
        self._deck += bytes([card])
        if len(self._deck) == len(DECK):
            settings = self.get_game().get_parameters()
            self._session = Session(THREE_BY_THREE, ThreeByThree(deck=self._deck, **settings))
            self._note_hands(self._session.state)

    def _note_hands(self, table: ThreeByThree) -> None:
        self._private = [f"{a}{list(b)}" for a, b in zip(self._private, table.hands, strict=True)]


class _Observer:
    """An information state as text, or an observation as `encode` gives it."""

    def __init__(self, perfect_recall: bool) -> None:
        self._perfect_recall = perfect_recall
        self.tensor = None if perfect_recall else np.zeros(SIZE, np.float32)
        self.dict = {} if perfect_recall else {"observation": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = _observation(state, player)

    def string_from(self, state: SpielState, player: int) -> str:
        if self._perfect_recall:
            return f"seat {player} held {state._private[player]} saw {state._public}"
        return " ".join(map(str, np.flatnonzero(_observation(state, player))))


def _observation(state: SpielState, player: int) -> np.ndarray:
    if state.table is None:
        return np.zeros(SIZE, np.int8)
    memory = Memory()
    for event in state.events:
        memory.observe(event)
    return encode(state.table.view(player), memory)


class SeekerBot(pyspiel.Bot):
    """One of our seekers as an OpenSpiel bot. It still gets only views and public events."""

    def __init__(self, seeker: Seeker, seed: int = 0) -> None:
        super().__init__()
        self.seeker, self._seeds = seeker, random.Random(seed)
        self.restart()

    def restart(self) -> None:
        self._watched: tuple[Event, ...] = ()
        self._dealt: tuple[int, tuple[int, ...]] | None = None

    def restart_at(self, state: SpielState) -> None:
        self.restart()

    def step(self, state: SpielState) -> int:
        assert state.table is not None
        view, dealt = state.table.view(), (state.table.seat, state.table.deck)
        if dealt != self._dealt or state.events[: len(self._watched)] != self._watched:
            self.seeker.start(view.seat, view.players, self._seeds.getrandbits(64))
            self._watched, self._dealt = (), dealt
        for event in state.events[len(self._watched) :]:
            self.seeker.observe(event)
        self._watched = state.events
        return self.seeker.act(view).code


pyspiel.register_game(_TYPE, SpielGame)
