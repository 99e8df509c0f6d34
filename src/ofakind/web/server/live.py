"""A room with its journal, its connections and its running chores."""

import asyncio
import time

from ofakind.errors import IllegalAction, OfakindError
from ofakind.terminal import note
from ofakind.web import limits
from ofakind.web.rooms import view
from ofakind.web.rooms.actions import SERVER, Chore, Given
from ofakind.web.rooms.room import Entry
from ofakind.web.rooms.settings import LAST_RESORT
from ofakind.web.server.chores import Chores
from ofakind.web.server.client import CLOSED, GONE, REPLACED, Client, Parts, encode
from ofakind.web.storage.journal import Journal
from ofakind.web.workers.pools import Workers

_GATHER_SECONDS = 0.04  # changes within this time go out as one


class LiveRoom:
    """An action is in the journal before anyone hears of it."""

    def __init__(self, journal: Journal, workers: Workers) -> None:
        self.clients: list[Client] = []
        self.chores = Chores(workers, self._finish, self._fail)
        self._workers, self._seated = workers, set[Client]()
        self._public: Parts | None = None
        self._waking: asyncio.TimerHandle | None = None
        self.open(journal)

    def open(self, journal: Journal) -> None:
        """Go on from a journal: after a restart, or with the room's next game."""
        journal.mend()
        self.journal, self.room = journal, journal.replay()
        self.chores.follow(())
        self.changed()

    def act(self, by: int | str, do: str, given: Given, id: str = "", bot: str = "") -> None:
        entry = Entry(round(time.time(), 3), by, do, given, id, bot)
        try:
            self.room.apply(entry)
        except IllegalAction:
            raise
        except Exception:  # the room may be half changed, and its journal is not
            self.open(self.journal)
            raise
        try:
            self.journal.append(entry)
        except (OSError, IllegalAction) as error:
            self.journal.mend()
            self.room = self.journal.replay()
            raise OfakindError(f"That could not be saved: {error}") from error
        if do == "draft":  # the commonest action, and one that nobody else sees
            self.chores.follow(self.room.chores(self._online))
        else:
            self.changed()

    def enter(self, client: Client) -> None:
        self.clients.append(client)
        for older in [c for c in self.clients if c.key and c.key == client.key][: -limits.TABS]:
            older.dismiss(REPLACED, "This seat is open in other tabs.")
        self.changed()
        client.wake.set()

    def leave(self, client: Client) -> None:
        self.clients.remove(client)
        self._seated.discard(client)
        self.changed()

    def changed(self) -> None:
        ids = {player.key: player.id for player in self.room.players if player.key}
        self._online = {ids[client.key] for client in self.clients if client.key in ids}
        for client in self.clients:
            if self.room.closed:
                client.dismiss(CLOSED, "The host has closed this room.")
            elif client.key in ids:
                self._seated.add(client)
            elif client in self._seated:
                client.dismiss(GONE, "The host has taken this phone out of the room.")
        self.chores.follow(self.room.chores(self._online))
        self.refresh()

    def refresh(self) -> None:
        """Bring every screen up to date."""
        self._public = None
        if not self._waking:
            self._waking = asyncio.get_running_loop().call_later(_GATHER_SECONDS, self._wake)

    def parts(self, client: Client) -> Parts:
        """All that this connection may know now. A phone without a seat is told next to nothing."""
        room = self.room
        if client.host:
            answers = view.to_screen(room) if client.remote else None
            trouble = {"trouble": encode(self.chores.trouble), "screening": encode(answers)}
            return self._shared() | client.own | trouble
        if player := room.players.with_key(client.key):
            return self._shared() | client.own | {"you": encode(view.private(room, player))}
        return client.own | {"you": "null"}

    def _shared(self) -> Parts:
        if self._public is None:
            deadline = self.chores.deadline
            parts = view.public(self.room, self._online) | {
                "loading": self._workers.matching.progress,
                "stalled": bool(self.chores.trouble),
                "deadline": deadline and round(deadline, 2),
            }
            self._public = {name: encode(part) for name, part in parts.items()}
        return self._public

    def _wake(self) -> None:
        self._waking = None
        for client in self.clients:
            client.wake.set()

    def _finish(self, chore: Chore, given: Given) -> None:
        if not chore.do:
            self.refresh()
        elif chore.bot is None:
            self.act(SERVER, chore.do, given)
        else:
            self.act(chore.bot, chore.do, given, bot=self.room.players.ever(chore.bot).bot)

    def _fail(self, chore: Chore, cause: str) -> bool:
        self.refresh()
        if chore.bot is None or (player := self.room.players.ever(chore.bot)).bot == LAST_RESORT:
            return False
        try:
            self.act(SERVER, "fault", {"bot": player.bot, "cause": cause})
        except OfakindError:  # the journal is at fault, and not the bot
            return False
        note(f"warning: the bot in {player.name}'s seat failed, and was replaced: {cause}")
        return True
