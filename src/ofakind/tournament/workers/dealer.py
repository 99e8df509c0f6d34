"""Playing deals, inside a worker process. A bot's mistake becomes its forfeit here."""

import errno
import random
import sys
import threading
from collections.abc import Mapping, MutableSequence, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ofakind.bots.registry import Entry
from ofakind.clock import GAME, PREPARING, REFEREE, SEAT, STEP
from ofakind.errors import IllegalAction, InputError, ModelError, OfakindError
from ofakind.games.protocol import Game, Rules
from ofakind.games.registry import register
from ofakind.play.record import Fault, Record
from ofakind.play.session import Session
from ofakind.plugins import MAX_CAUSE, describe_error
from ofakind.terminal import note
from ofakind.tournament.schedule import LineUp, derive_seed, rotations
from ofakind.tournament.settings import build_matcher
from ofakind.tournament.storage.store import Played

SLOW_PREPARE_SECONDS = 60.0
_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

Batch = Sequence[tuple[int, LineUp]]  # each deal's number and line-up
Forfeits = Mapping[int, tuple[int, Fault]]  # by game: the step at which it ends, and why


@dataclass(frozen=True)
class Plan:
    """All that a worker needs to play any deal of a tournament."""

    game: Game
    rules: Rules
    entries: tuple[Entry, ...]
    seed: int
    matcher: Mapping[str, Any] | None = None  # the keywords of `Matcher`
    rulings: Sequence[Mapping[str, Any]] = ()
    ambient: int = 0  # varies the global random generators, which a bot should not depend on


class Dealer:
    """Plays the deals of one plan. Models are loaded once, and every game gets new bots."""

    def __init__(self, plan: Plan, cells: MutableSequence[int]) -> None:
        self._plan, self._cells = plan, cells
        self._prepared: set[int] = set()
        register(plan.game)

    def play(self, batch: Batch, forfeits: Forfeits) -> list[Played]:
        """Each deal in every rotation. A game in `forfeits` stops short of its hang or crash."""
        deals = []
        for deal, line_up in batch:
            seed = derive_seed(self._plan.seed, "deal", deal)
            games = enumerate(rotations(line_up), deal * len(line_up))
            records = [self._game(n, seed, seating, forfeits.get(n)) for n, seating in games]
            deals.append(Played.of(line_up, records))
        return deals

    @cached_property
    def _matcher(self) -> Any:
        settings = self._plan.matcher
        return None if settings is None else build_matcher(settings, self._plan.rulings)

    def _game(
        self, number: int, seed: int, seating: LineUp, forfeit: tuple[int, Fault] | None
    ) -> Record:
        plan, cells = self._plan, self._cells
        names = [plan.entries[bot].name for bot in seating]
        session = Session.deal(plan.game, names, seed, plan.rules, self._matcher)
        session.cells = cells
        last_step, fault = forfeit or (sys.maxsize, None)
        cells[GAME], cells[STEP] = number, 0
        try:
            if last_step > 0:
                self._seat(session, number, seating)
                session.run_bots(last_step - 1)
        except BaseException as error:  # a bot may call sys.exit, too
            fault = self._blame(error, session)
        cells[SEAT] = REFEREE
        return session.record(fault)

    def _seat(self, session: Session, number: int, seating: LineUp) -> None:
        plan = self._plan
        for index in sorted(set(seating) - self._prepared):
            self._prepare(index, seating.index(index))
        _seed_globals(derive_seed(plan.seed, "ambient", number, plan.ambient))
        for seat, index in enumerate(seating):
            self._cells[SEAT] = seat
            bot = plan.entries[index].make()
            session.seat_bot(seat, bot, derive_seed(plan.seed, "seat", number, seat))

    def _prepare(self, index: int, seat: int) -> None:
        entry = self._plan.entries[index]
        self._cells[SEAT] = seat
        try:
            bot = entry.make()
        except InputError:  # a refused parameter is the user's mistake, and not the bot's
            self._cells[SEAT] = PREPARING
            raise
        self._cells[SEAT] = PREPARING
        waiting = f"Still waiting for {entry.name} to get ready: its prepare() has not returned."
        reminder = threading.Timer(SLOW_PREPARE_SECONDS, note, [waiting])
        reminder.start()
        try:
            bot.prepare()
        except OfakindError as error:
            raise type(error)(f"{entry.name}: {error}") from error
        except (Exception, SystemExit) as error:
            raise ModelError(f"{entry.name} cannot get ready: {describe_error(error)}") from error
        finally:
            reminder.cancel()
        self._prepared.add(index)

    def _blame(self, error: BaseException, session: Session) -> Fault:
        """The bot's fault, or the error again if it is the run's."""
        seat = self._cells[SEAT]
        refused = seat == REFEREE and self._cells[STEP] > 0 and not session.hearing
        if refused or isinstance(error, IllegalAction):
            # An action that the engine cannot even weigh, such as an array for a card, is illegal.
            ruled = isinstance(error, IllegalAction)
            cause = str(error)[:MAX_CAUSE] if ruled else describe_error(error)
            return Fault(session.state.seat if seat < 0 else seat, "illegal", cause)
        disk_full = isinstance(error, OSError) and error.errno in _DISK_FULL
        if seat < 0 or disk_full or isinstance(error, ModelError):
            raise error
        return Fault(seat, "error", describe_error(error))


def _seed_globals(seed: int) -> None:
    """Make even a bot that ignores its `rng` play the same on any worker."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)
    if torch := sys.modules.get("torch"):
        torch.default_generator.manual_seed(seed)
