"""The people and bots in a room."""

import unicodedata
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import count

from ofakind.errors import IllegalAction
from ofakind.games.protocol import Json
from ofakind.games.three_of_a_kind.scoring import is_blank
from ofakind.tables.names import label_key
from ofakind.terminal import printable
from ofakind.web import limits
from ofakind.web.rooms.actions import require

_MOST_MARKS = 3  # on one letter; a pile of them would cover its neighbours


@dataclass(eq=False)
class Player:
    id: int
    name: str
    person: bool
    key: str = ""  # a digest of the token on the person's phone; blank while any phone may claim it
    bot: str = ""  # who plays this seat, if not its person
    away: bool = False
    removed: bool = False

    @property
    def playing(self) -> bool:
        """Whether the game waits for this seat."""
        return bool(self.bot) or not self.away

    @property
    def present(self) -> bool:
        """Whether this is a person who is taking part."""
        return self.person and not self.away


class Players:
    """A room's players, in the order in which they came. Removed ones stay, but are not listed."""

    def __init__(self, stored: list[Json]) -> None:
        self._all = {player["id"]: Player(**player) for player in stored}

    def __iter__(self) -> Iterator[Player]:
        return (player for player in self._all.values() if not player.removed)

    def __getitem__(self, id: int) -> Player:
        if id not in self._all or self._all[id].removed:
            raise IllegalAction("That player is no longer in the room.")
        return self._all[id]

    def ever(self, id: int) -> Player:
        """A player who may have been removed, and whose seat a bot may still be playing."""
        return self._all[id]

    def with_key(self, key: str) -> Player | None:
        return next((player for player in self if player.key == key), None)

    def named(self, name: str) -> Player | None:
        key = label_key(name)
        return next((p for p in self._all.values() if label_key(p.name) == key), None)

    def add(self, name: str, key: str = "", bot: str = "") -> Player:
        require(len(list(self)) < limits.PLAYERS, f"The room is full: it holds {limits.PLAYERS}.")
        require(len(self._all) < limits.JOINS, "Too many have come and gone in this game.")
        player = Player(max(self._all, default=0) + 1, name, not bot, key, bot)
        self._all[player.id] = player
        return player

    def remove(self, player: Player) -> None:
        """The name goes too: it may be why the player was removed."""
        player.name = self.unused(f"Player {player.id}")
        player.key, player.bot, player.away, player.removed = "", "", True, True

    def unused(self, name: str) -> str:
        """The name, with a number after it if it is taken."""
        names = (f"{name} {number}" if number > 1 else name for number in count(1))
        return next(name for name in names if not self.named(name))

    def to_json(self) -> list[Json]:
        """Those who go on to the room's next game."""
        return [asdict(player) for player in self]


def checked_name(typed: str) -> str:
    """A name with its spaces tidied, if it can be shown."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    require(not is_blank(name), "Type a name.")
    require(len(name) <= limits.NAME_LENGTH, f"A name has {limits.NAME_LENGTH} letters at most.")
    marks = "".join("m" if unicodedata.combining(letter) else " " for letter in name)
    plain = printable(name) == name and "m" * (_MOST_MARKS + 1) not in marks
    require(plain, "That name has characters that cannot be shown.")
    return name
