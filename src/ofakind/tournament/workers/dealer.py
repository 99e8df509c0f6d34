"""Playing deals, inside a worker process. A bot's mistake becomes its forfeit here."""

import errno
import random
import sys
import threading
import time
from collections.abc import Callable, MutableSequence
from functools import cached_property
from itertools import islice
from typing import Any

from ofakind.clock import GAME, HALT, PREPARING, REFEREE, SEAT, STEP
from ofakind.errors import IllegalAction, InputError, ModelError, OfakindError, Outage
from ofakind.games.registry import register
from ofakind.play.record import Fault, Record
from ofakind.play.session import Session
from ofakind.plugins import describe_error, steady
from ofakind.terminal import note
from ofakind.tournament.schedule import LineUp, derive_seed, rotations
from ofakind.tournament.settings import build_matcher
from ofakind.tournament.storage.calls import Account, Line
from ofakind.tournament.storage.index import Played
from ofakind.tournament.workers.forks import end_if_forked
from ofakind.tournament.workers.meter import Halted, Meter, Place
from ofakind.tournament.workers.overlap import Baton
from ofakind.tournament.workers.plan import Batch, Forfeits, Plan, games_of

SLOW_PREPARE_SECONDS = 60.0
_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

OUTAGE_WAITS = (1.0, 2.0, 4.0, 8.0, 16.0, 32.0)  # seconds; together they outlast a minute's limit
LONGEST_WAIT = 600.0
_RESUME = "the games stored so far are safe, and the same command resumes the run."


class Dealer:
    """Plays the deals of one plan. Models are loaded once, and every game gets new bots."""

    def __init__(
        self,
        plan: Plan,
        cells: MutableSequence[int],
        report: Callable[[Line], None] = lambda line: None,
    ) -> None:
        """`report` is given each call to a language model."""
        self._plan, self._cells, self._report = plan, cells, report
        self._baton = Baton(plan.overlap, cells)
        self._prepared: set[int] = set()
        register(plan.game)

    def play(self, batch: Batch, forfeits: Forfeits, account: Account) -> list[Played]:
        """Each deal in every rotation, or as many as come before the run's cap.

        A game in `forfeits` stops short of its hang or crash.
        """
        failures: list[BaseException] = []
        halted = lambda: failures or self._cells[HALT]  # noqa: E731
        meter = Meter(account, self._report, halted, self._baton.waiting)

        def game(task: tuple[int, LineUp]) -> Record | None:
            try:
                return None if failures else self._game(*task, forfeits.get(task[0]), meter)
            except BaseException as error:  # the games under way store what they have paid for
                end_if_forked(error)
                failures.append(error)
                return None

        seatings = (seating for _, line_up in batch for seating in rotations(line_up))
        records = iter(self._baton.map(game, list(zip(games_of(batch), seatings, strict=True))))
        for error in (error for error in failures if not isinstance(error, Halted)):
            raise error
        played = []
        for _, line_up in batch:
            if len(deal := [record for record in islice(records, len(line_up)) if record]) < len(
                line_up
            ):
                break
            played.append(Played.of(line_up, deal))
        return played

    @cached_property
    def _matcher(self) -> Any:
        settings = self._plan.matcher
        return None if settings is None else build_matcher(settings, self._plan.rulings)

    def _game(
        self, number: int, seating: LineUp, forfeit: tuple[int, Fault] | None, meter: Meter
    ) -> Record:
        """One game. After an outage it starts again, and its calls so far are on the record."""
        furthest, waits = -1, iter(OUTAGE_WAITS)
        while True:
            try:
                return self._attempt(number, seating, forfeit, meter)
            except Outage as outage:
                if self._cells[STEP] > furthest:
                    furthest, waits = self._cells[STEP], iter(OUTAGE_WAITS)
                if (wait := next(waits, None)) is None:
                    raise ModelError(f"{outage}. It did not pass; {_RESUME}") from outage
                self._cells[SEAT] = REFEREE
                with self._baton.waiting():
                    asked = outage.retry_after
                    time.sleep(wait if asked is None else min(max(asked, 0), LONGEST_WAIT))

    def _attempt(
        self, number: int, seating: LineUp, forfeit: tuple[int, Fault] | None, meter: Meter
    ) -> Record:
        plan, cells = self._plan, self._cells
        names = [plan.entries[bot].name for bot in seating]
        seed = derive_seed(plan.seed, "deal", number // len(seating))
        session = Session.deal(plan.game, names, seed, plan.rules, self._matcher)
        session.cells = cells
        last_step, fault = forfeit or (sys.maxsize, None)
        cells[GAME], cells[STEP] = number, 0

        def place() -> Place:
            seat = max(cells[SEAT], 0)
            return {"seat": seat, "bot": names[seat], "move": len(session.actions)}

        try:
            if last_step > 0:
                self._seat(session, number, seating)
                with meter.game(number, place):
                    session.run_bots(last_step - 1)
        except BaseException as error:  # a bot may call sys.exit, too
            end_if_forked(error)
            fault = self._blame(error, session)
        cells[SEAT] = REFEREE
        return session.record(fault)

    def _seat(self, session: Session, number: int, seating: LineUp) -> None:
        plan = self._plan
        for index in sorted(set(seating) - self._prepared):
            self._prepare(index, seating.index(index))
        _seed_globals(
            derive_seed(plan.seed, "ambient", number, plan.ambient), self._baton.lanes > 1
        )
        for seat, index in enumerate(seating):
            self._cells[SEAT] = seat
            entry, seed = plan.entries[index], derive_seed(plan.seed, "seat", number, seat)
            session.seat_bot(seat, entry.make(), seed, entry.full_name)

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
        if isinstance(error, Halted):
            raise error
        seat = self._cells[SEAT]
        refused = seat == REFEREE and self._cells[STEP] > 0 and not session.hearing
        if refused or isinstance(error, IllegalAction):
            # An action that the engine cannot even weigh, such as an array for a card, is illegal.
            ruled = isinstance(error, IllegalAction)
            cause = steady(str(error)) if ruled else describe_error(error)
            return Fault(session.state.seat if seat < 0 else seat, "illegal", cause)
        disk_full = isinstance(error, OSError) and error.errno in _DISK_FULL
        if seat < 0 or disk_full or isinstance(error, ModelError):
            raise error
        return Fault(seat, "error", describe_error(error))


def _seed_globals(seed: int, overlapping: bool) -> None:
    """Make even a bot that ignores its `rng` play the same on any worker."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)
    if (torch := sys.modules.get("torch")) and not overlapping:  # a local model may be sampling
        torch.default_generator.manual_seed(seed)
