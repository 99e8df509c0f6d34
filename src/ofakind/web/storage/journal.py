"""One game's journal: a line of JSON for how the room stood, then one for each action."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from ofakind.errors import IllegalAction, InputError
from ofakind.files import replacing
from ofakind.formats import DAMAGE, check_format
from ofakind.games.protocol import Json
from ofakind.web import limits
from ofakind.web.rooms.room import Entry, Room

FORMAT = "ofakind table"
VERSION = 1


class Journal:
    """A line counts once its line end is written. A killed process may leave half of one."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def begin(self, opening: Json) -> None:
        with replacing(self.path) as draft:
            draft.write_bytes(_line({"format": FORMAT, "version": VERSION, **opening}))

    def append(self, entry: Entry) -> None:
        """Hand the entry to the operating system, where it outlasts this process."""
        stored = {key: value for key, value in vars(entry).items() if value}
        with self.path.open("ab") as file:
            if file.tell() > limits.JOURNAL_BYTES and entry.do != "close":
                raise IllegalAction("This game has had too many actions. Start a new one.")
            file.write(_line(stored))

    def mend(self) -> None:
        """Drop half a line at the end, so that more can be added."""
        os.truncate(self.path, self.path.read_bytes().rfind(b"\n") + 1)

    def replay(self) -> Room:
        """The room after its last action."""
        steps = self.steps()
        room, _ = next(steps)
        for _ in steps:
            pass
        return room

    def steps(self) -> Iterator[tuple[Room, Entry | None]]:
        """The room as it opened, and the same room again after each entry."""
        opening, *lines = self.path.read_bytes().split(b"\n")
        number = 1
        try:
            room = Room(check_format(json.loads(opening), FORMAT, VERSION))
            yield room, None
            for number, line in enumerate(lines[:-1], 2):  # noqa: B007
                room.apply(entry := Entry(**json.loads(line)))
                yield room, entry
        except InputError as error:
            raise InputError(f"{self.path}, line {number}: {error}") from None
        except DAMAGE as error:
            raise InputError(f"{self.path}, line {number}: damaged ({error!r})") from None

    @property
    def closed(self) -> bool:
        """Whether the host closed the room, found without playing the game again."""
        return b'"by":"host","do":"close"' in b"".join(self.path.read_bytes().split(b"\n")[-2:-1])


def _line(value: Json) -> bytes:
    return json.dumps(value, separators=(",", ":"), allow_nan=False).encode() + b"\n"
