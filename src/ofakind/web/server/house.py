"""All the rooms of one server."""

import secrets
import time

from ofakind.errors import InputError
from ofakind.games.protocol import Json
from ofakind.terminal import note
from ofakind.web import limits
from ofakind.web.rooms.actions import HOST, require
from ofakind.web.rooms.settings import HouseRules
from ofakind.web.server.live import LiveRoom
from ofakind.web.storage.folder import Folder
from ofakind.web.storage.journal import Journal
from ofakind.web.workers.pools import Workers

# No vowels, so no words; 20 ** 8 is 25 billion codes.
_LETTERS, _CODE_LENGTH = "BCDFGHJKLMNPQRSTVWXZ", 8


class House:
    """Opening it resumes every room that the host has not closed."""

    def __init__(self, folder: Folder, key: str, rules: HouseRules, workers: Workers) -> None:
        self.folder, self._key, self.rules, self.workers = folder, key, rules, workers
        self.rooms: dict[str, LiveRoom] = {}
        journals = folder.journals()
        self._games = max(journals, default=0)
        for code, journal in dict(journals.values()).items():  # each room's last
            try:
                if not journal.closed:
                    self.rooms[code] = LiveRoom(journal, workers)
            except InputError as error:
                note(f"warning: a room is not resumed, and its file is left as it is: {error}")

    def is_host(self, key: str) -> bool:
        return secrets.compare_digest(key.encode(errors="replace"), self._key.encode())

    def find(self, typed: str) -> LiveRoom | None:
        """The room of a code, in any letter case and with any spaces or dashes."""
        return self.rooms.get("".join(filter(str.isalpha, typed.upper())))

    def new_room(self) -> LiveRoom:
        require(len(self.rooms) < limits.ROOMS, f"{limits.ROOMS} rooms are open. Close one first.")
        code = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
        opening = {"settings": self.rules.settings.model_dump(), "players": [], "taken": []}
        self.rooms[code] = LiveRoom(self._begin(code, opening), self.workers)
        return self.rooms[code]

    def next_game(self, live: LiveRoom, id: str) -> None:
        """Take a room back to its lobby, with the same players."""
        require(live.room.game, "No game has begun.")
        opening = live.room.next_opening()
        opening["taken"].append((HOST, id))
        live.open(self._begin(live.room.code, opening))

    def close_room(self, live: LiveRoom, id: str) -> None:
        live.act(HOST, "close", {}, id)
        del self.rooms[live.room.code]

    def _begin(self, code: str, opening: Json) -> Journal:
        self._games += 1
        journal = self.folder.journal(self._games, code)
        journal.begin({"at": round(time.time(), 3), "room": code, "game": self._games, **opening})
        return journal
