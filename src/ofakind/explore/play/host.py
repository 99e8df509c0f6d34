"""What hosting either game takes: asking each person in turn, and naming a bot that fails."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Generic

from ofakind.bots.base import Bot
from ofakind.clock import SEAT
from ofakind.errors import OfakindError
from ofakind.explore.play.screen import Screen
from ofakind.games.protocol import S_co
from ofakind.play.session import Session
from ofakind.plugins import describe_error
from ofakind.tournament.schedule import derive_seed


class Host(Generic[S_co]):
    """Runs one session on a screen. A seat that is not in `bots` is a person's."""

    session: Session[S_co]

    def __init__(self, screen: Screen, names: Sequence[str], bots: Mapping[int, Bot]) -> None:
        self.screen, self.names, self._bots = screen, names, bots
        self.people = [seat for seat in range(len(names)) if seat not in bots]

    def prepare(self, seed: int) -> None:
        """Seat the bots, which load their models before anyone has typed."""
        with self._blaming():
            for seat, bot in self._bots.items():
                self.session.cells[SEAT] = seat
                bot.prepare()
                name = self.names[seat].partition(" ")[2]  # after its seat's "P2"
                self.session.seat_bot(seat, bot, derive_seed(seed, "seat", seat), name)

    def run(self) -> None:
        """Play to the end of the game."""
        session = self.session
        while not session.state.over:
            seat, seen = session.state.seat, len(session.events)
            if seat in self._bots:
                with self._blaming():
                    session.run_bots(1)
            else:
                action = self.ask(session.view(seat))
                with self._blaming():
                    session.submit(seat, action)
            self.show(session.events[seen:])

    def ask(self, view: Any) -> Any:
        """A person's legal action."""
        raise NotImplementedError

    def show(self, events: Sequence[Any]) -> None:
        """Show the table what came of one action."""
        raise NotImplementedError

    @contextmanager
    def _blaming(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            seat = self.session.cells[SEAT]
            name = self.names[self.session.state.seat if seat < 0 else seat]
            if not isinstance(error, OfakindError):
                raise OfakindError(f"{name} failed: {describe_error(error)}") from error
            raise OfakindError(f"{name}{' broke the rules' * (seat < 0)}: {error}") from error
