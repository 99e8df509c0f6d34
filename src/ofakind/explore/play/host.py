"""What hosting either game takes: asking each seat in turn, and telling the bots what happened."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from ofakind.bots.base import Bot
from ofakind.errors import IllegalAction, OfakindError
from ofakind.explore.play.screen import Screen
from ofakind.plugins import describe_error
from ofakind.tournament.recorder import Recorder
from ofakind.tournament.schedule import derive_seed


class Host:
    """Runs one game on a screen. A seat that is not in `bots` is a person's."""

    recorder: Recorder

    def __init__(self, screen: Screen, names: Sequence[str], bots: Mapping[int, Bot]) -> None:
        self.screen, self.names, self._bots = screen, names, bots
        self.people = [seat for seat in range(len(names)) if seat not in bots]

    def prepare(self, seed: int) -> None:
        """Seat the bots, which load their models before anyone has typed."""
        for seat, bot in self._bots.items():
            with self._blaming(seat):
                bot.prepare()
                bot.start(seat, len(self.names), derive_seed(seed, "seat", seat))

    def run(self) -> None:
        """Play to the end of the game."""
        game = self.recorder.game
        while not game.over:
            seat = game.seat
            if seat in self._bots:
                with self._blaming(seat):
                    action = self._bots[seat].act(game.view())
            else:
                action = self.ask(game.view())
            try:
                events = self.apply(action)
            except IllegalAction as error:
                raise OfakindError(f"{self.names[seat]} broke the rules: {error}") from error
            for watcher, bot in self._bots.items():
                with self._blaming(watcher):
                    for event in events:
                        bot.observe(event)

    def ask(self, view: Any) -> Any:
        """A person's legal action."""
        raise NotImplementedError

    def apply(self, action: Any) -> Sequence[Any]:
        """Record an action, show the table what comes of it, and return its events."""
        raise NotImplementedError

    @contextmanager
    def _blaming(self, seat: int) -> Iterator[None]:
        try:
            yield
        except OfakindError as error:
            raise OfakindError(f"{self.names[seat]}: {error}") from error
        except Exception as error:
            raise OfakindError(f"{self.names[seat]} failed: {describe_error(error)}") from error
