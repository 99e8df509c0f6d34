"""The one game loop. Tournaments, terminal play, the adapters and the experiments drive it."""

import copy
import random
import sys
from collections.abc import MutableSequence, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self

from ofakind.clock import CELLS, REFEREE, SEAT, STEP
from ofakind.errors import IllegalAction, InputError
from ofakind.games.protocol import A, E, Game, Heard, Rules, S, S_co, State, V, needs_matcher
from ofakind.play.hearing import Hearing
from ofakind.play.record import Fault, Record

if TYPE_CHECKING:
    from ofakind.matcher import Matcher


class Player(Protocol):
    """What a session calls on a bot."""

    def start(self, seat: int, players: int, seed: int) -> None: ...
    def observe(self, event: Any) -> None: ...
    def act(self, view: Any) -> Any: ...


class Session(Generic[S_co]):
    """One game in play. Read `state`, but act through `submit` and `run_bots`.

    When the last answers of a round are in, the matcher compares them at once and its best guesses
    stand. With `waits`, the round stays open as a `hearing` instead, until `settle` is called.
    """

    def __init__(self, game: Game[S_co, Any], state: S_co) -> None:
        """Take over a game that is already dealt. Only a session that `deal` made has a record."""
        self.game, self.state = game, state
        self.bots: dict[int, Player] = {}
        self.actions: list[object] = []
        self.events: list[Any] = []  # all that everyone has seen
        self.hearing: Hearing | None = None
        self.cells: MutableSequence[int] = [0] * CELLS  # see ofakind.clock
        self._refereed = game if needs_matcher(game) else None
        self._held: dict[int, object] = {}  # answers that the state is not ready to take
        self._heard: list[Heard] = []
        self._notes: dict[int, str] = {}  # by move
        self._unplaced: dict[int, str] = {}  # by seat: notes on moves that are yet to be applied
        self._seated: dict[int, tuple[str, int]] = {}
        self._dealt: Record | None = None
        self._matcher: Matcher | None = None
        self._waits = False

    @staticmethod
    def deal(
        game: Game[S, Any],
        names: Sequence[str],
        seed: int,
        rules: Rules | None = None,
        matcher: "Matcher | None" = None,
        *,
        waits: bool = False,
        heard: Sequence[Heard] = (),
    ) -> "Session[S]":
        """A new game for the players of these names. Rounds that were `heard` need no matcher."""
        rules, heard = {**game.default_rules(), **(rules or {})}, list(heard)
        session = Session(game, game.new(len(names), seed, rules, heard))
        session._dealt = Record(game.name, rules, game.rules_version, seed, (*names,), (), (), ())
        session._heard, session._matcher, session._waits = heard, matcher, waits
        return session

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats that may act now: none during a hearing, or once the game is over."""
        if self._refereed and (writers := self._refereed.writers(self.state)):
            return tuple(seat for seat in writers if seat not in self._held)
        return () if self.state.over else (self.state.seat,)

    def view(self: "Session[State[Any, V, Any]]", seat: int) -> V:
        """What a seat knows."""
        return self.state.view(seat)

    def seat_bot(self, seat: int, bot: Player, seed: int, name: str = "") -> None:
        """Give a seat to a bot. If the game has begun, the bot is told what it missed.

        The record keeps the seed and `name`, by which the bot can be made again.
        """
        if name and not self.actions:
            self._seated[seat] = name, seed
        self.cells[SEAT] = seat
        bot.start(seat, self.state.players, seed)
        for event in self.events:
            bot.observe(event)
        self.bots[seat] = bot

    def submit(self: "Session[State[A, Any, E]]", seat: int, action: A) -> Sequence[E]:
        """Take a seat's action, and return the public events. An illegal one changes nothing."""
        self.cells[SEAT] = REFEREE
        if seat not in self.awaited:
            over = self.state.over
            raise IllegalAction("the game is over" if over else f"seat {seat!r} is not awaited")
        if game := self._refereed:
            action = game.checked(self.state, action)
        if not game or not game.writers(self.state):
            return self._apply(action)
        self._held[seat] = action
        while len(game.writers(self.state)) > 1:  # the state takes them in the order of the seats
            if self.state.seat not in self._held:
                return ()
            self._apply(self._held.pop(self.state.seat))
        if not self._held:
            return ()
        if self._matcher is None:  # the state has a referee of its own
            return self._apply(self._held.popitem()[1])
        self.hearing = Hearing(game, self.state, self._held[self.state.seat], self._matcher)
        return () if self._waits else self.settle()

    def settle(self: "Session[State[Any, Any, E]]") -> Sequence[E]:
        """Close the hearing. On the close calls that are left, the matcher's best guess stands."""
        if self.hearing is None:
            raise IllegalAction("no answers are waiting to be compared")
        self._heard.append(self.hearing.heard or self.hearing.compare())
        self.hearing = None
        return self._apply(self._held.popitem()[1])

    def run_bots(self, most: int = sys.maxsize) -> None:
        """Let the bots act until none is awaited, or for this many actions."""
        state, bots, cells = self.state, self.bots, self.cells
        for step in range(1, most + 1):
            if self._refereed is None:  # one seat at a time, which needs none of `submit`'s checks
                if state.over or (seat := state.seat) not in bots:
                    return
                cells[STEP], cells[SEAT] = step, seat
                action = self._ask(seat, state.view())
                cells[SEAT] = REFEREE
                self._apply(action)
            elif waiting := [seat for seat in self.awaited if seat in bots]:
                cells[STEP], cells[SEAT] = step, (seat := waiting[0])
                self.submit(seat, self._ask(seat, state.view(seat)))
            else:
                return

    def record(self, fault: Fault | None = None) -> Record:
        """The record of the game so far."""
        if self._dealt is None:
            raise InputError("this game was dealt outside the session, so its seed is not known")
        return replace(
            self._dealt,
            actions=tuple(self.actions),
            scores=tuple(self.state.scores),
            winners=() if fault else tuple(self.state.winners),
            fault=fault,
            rounds=self._refereed.rounds(self.state, self._heard) if self._refereed else (),
            notes=dict(self._notes),
            seated=dict(self._seated),
        )

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        memo.update({id(log): log[:] for log in (self.actions, self.events)})  # of frozen values
        vars(twin := copy.copy(self)).update(copy.deepcopy(vars(self), memo))
        return twin

    def _ask(self, seat: int, view: object) -> Any:
        bot: Any = self.bots[seat]
        action = bot.act(view)
        if note := getattr(bot, "pending_note", ""):
            self._unplaced[seat], bot.pending_note = str(note), ""
        return action

    def _apply(self, action: object) -> Sequence[Any]:
        note = self._unplaced and self._unplaced.pop(self.state.seat, "")
        events, cells = self.state.apply(action), self.cells
        if note:
            self._notes[len(self.actions)] = note
        self.actions.append(action)
        self.events += events
        for event in events:
            for seat, bot in self.bots.items():
                cells[SEAT] = seat
                bot.observe(event)
        return events


def play_out(game: Game[S, Any], state: S, bots: Sequence[Player], seed: int) -> S:
    """Seat the bots at a new game, in order, and return it played to its end."""
    if len(bots) != state.players:
        raise InputError(f"the table has {state.players} seats, not {len(bots)}")
    session, seeds = Session(game, state), random.Random(f"seats {seed}")
    for seat, bot in enumerate(bots):
        session.seat_bot(seat, bot, seeds.getrandbits(64))
    session.run_bots()
    return state
