"""What both games have in common at the table."""

from collections.abc import Awaitable, Callable, Container, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Protocol

from ofakind.games.protocol import Json, Rules
from ofakind.play.record import Record
from ofakind.play.session import Session
from ofakind.tournament.schedule import derive_seed
from ofakind.web.rooms.actions import Chore, Given
from ofakind.web.rooms.players import Player, Players
from ofakind.web.rooms.settings import Settings
from ofakind.web.workers.bots import BotSeat

if TYPE_CHECKING:
    from ofakind.web.workers.pools import Workers

ABSENCE_SECONDS = 60.0  # that a table waits for a phone that is off the network


class Table(Protocol):
    """What a game needs of its room."""

    players: Players
    settings: Settings
    now: float  # the time of the action in hand


class Play:
    """A game in a room. A subclass adds its actions."""

    session: Session[Any]

    def __init__(self, table: Table, seats: list[Player], seed: int, rules: Rules) -> None:
        self.table, self.seats, self.seed, self.rules = table, seats, seed, rules

    @property
    def over(self) -> bool:
        return self.session.state.over

    @property
    def step(self) -> str:
        """Names the moment, so that a tap that was meant for an earlier one can be refused."""
        raise NotImplementedError

    @property
    def awaited(self) -> list[Player]:
        """Those without whom the game cannot go on."""
        raise NotImplementedError

    def parts(self) -> list[object]:
        """The objects whose actions are open now."""
        return [self]

    def settle(self) -> None:
        """Do what follows by itself from an action, or from a change among the players."""
        raise NotImplementedError

    def chores(self, online: Container[int]) -> Iterator[Chore]:
        """What the game waits for, but for people. `online` holds those who are connected."""
        awaited = self.awaited
        missing = all(not player.bot and player.id not in online for player in awaited)
        if missing and any(player.present and player.id in online for player in self.seats):
            for player in awaited:
                yield Chore("away", (self.step, player.id), ABSENCE_SECONDS, {"player": player.id})

    def seat_of(self, player: object) -> int | None:
        return self.seats.index(player) if player in self.seats else None

    def record(self) -> Record:
        return replace(self.session.record(), bots=tuple(player.name for player in self.seats))

    def asking(
        self, bot: str, seat: int, view: Callable[[], Any], given: Callable[[Json], Given]
    ) -> Callable[["Workers"], Awaitable[Given]]:
        """The work of asking a bot about a seat's view. `given` reads its stored action."""

        async def work(workers: "Workers") -> Given:
            session, seed = self.session, derive_seed(self.seed, "seat", seat)
            place = BotSeat(session.game.name, bot, seat, session.state.players, seed)
            return given(await workers.bots.act(place, session.events, view()))

        return work
