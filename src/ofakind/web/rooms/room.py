"""A room during one game: its players, its settings, and the actions that any game has."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from ofakind.games.protocol import Json, Rules
from ofakind.web.rooms.actions import HOST, PLAYER, SERVER, Chore, Given, action, require, take
from ofakind.web.rooms.players import Player, Players, checked_name
from ofakind.web.rooms.seeking import ADVISER, Seeking
from ofakind.web.rooms.settings import LAST_RESORT, RULES, SEEKING, WRITING, Settings
from ofakind.web.rooms.writing.chores import chores as writing_chores
from ofakind.web.rooms.writing.game import Writing

if TYPE_CHECKING:
    from ofakind.web.workers.pools import Workers

_CARRIED = 200  # ids of actions, into the next game
_FIXED = {"game", *RULES[WRITING], *RULES[SEEKING]}
_WHILE_AWAY = ("back", "away")


@dataclass(frozen=True)
class Entry:
    """One action, as a journal stores it."""

    at: float  # seconds since 1970
    by: int | str  # a player's id, "host" or "server"
    do: str
    given: Given = field(default_factory=dict)
    id: str = ""  # the sender's, by which a message that is sent again is known
    bot: str = ""  # the bot that took it for the player


class Room:
    """`opening` is the first line of a journal, and `apply` takes each of the others."""

    def __init__(self, opening: Json) -> None:
        self.code: str = opening["room"]
        self.number: int = opening["game"]
        self.opened = self.now = float(opening["at"])
        self.settings = Settings(**opening["settings"])
        self.players = Players(opening["players"])
        self.taken: dict[tuple[int | str, str], None] = dict.fromkeys(map(tuple, opening["taken"]))
        self.game: Writing | Seeking | None = None
        self.started: float | None = None
        self.closed = False
        self.news = ""

    @property
    def step(self) -> str:
        return f"{self.number}.{self.game.step if self.game else 'lobby'}"

    def apply(self, entry: Entry) -> None:
        """Take an action, or raise `IllegalAction` and change nothing."""
        require(not self.closed, "This room is closed.")
        by = self.players.ever(entry.by) if isinstance(entry.by, int) else entry.by
        if isinstance(by, Player) and not entry.bot and entry.do not in _WHILE_AWAY:
            require(by.present, "You have stepped away. Come back first.")
        self.now = entry.at
        take([self, *(self.game.parts() if self.game else ())], by, entry.do, entry.given)
        if entry.id:
            self.taken[entry.by, entry.id] = None
        if self.game:
            self.game.settle()

    def chores(self, online: Container[int]) -> Iterator[Chore]:
        """All that the room waits for, but for people."""
        game, kind = self.game, self.settings.game
        if self.closed or (game and game.over):
            return
        if kind == WRITING and any(self.players):
            yield Chore("", "matcher", work=lambda workers: workers.matching.load())
        bots = {player.bot: player.id for player in self.players if player.bot}
        if kind == SEEKING and self.settings.hints:
            yield Chore("", "hints", work=partial(_prepare, kind, ADVISER))
        for bot, player in bots.items():
            yield Chore("", (kind, bot), work=partial(_prepare, kind, bot), bot=player)
        if game:
            yield from game.chores(online)
        if isinstance(game, Writing):
            yield from writing_chores(game, online)

    def next_opening(self) -> Json:
        """What the room takes along to its next game. A stand-in stays behind."""
        players = self.players.to_json()
        return {
            "settings": self.settings.model_dump(),
            "players": [player | {"bot": ""} if player["person"] else player for player in players],
            "taken": list(self.taken)[-_CARRIED:],
        }

    @action(SERVER)
    def join(self, by: str, name: str, key: str, notice: str) -> None:
        """Seat a phone: anew, or in a seat that the host has opened to a new phone."""
        name = checked_name(name)
        if (known := self.players.named(name)) and known.person and not known.key:
            require(not known.removed, "That name is taken.")
            known.key = key
            return
        advice = "If that is you on another phone, ask the host to move your seat."
        require(not known, f"{name} is here already. {advice}")
        require(not self.settings.locked, "The host has locked this room.")
        self.players.add(name, key)

    @action(SERVER)
    def add_bot(self, by: str, bot: str, label: str) -> None:
        self.players.add(self.players.unused(f"{label[:16].strip()} bot"), bot=bot)

    @action(SERVER)
    def stand_in(self, by: str, player: int, bot: str) -> None:
        """Give a seat to a bot. Its person can take it back."""
        seat = self.players[player]
        seat.bot, seat.away = bot, seat.person

    @action(SERVER)
    def fault(self, by: str, bot: str, cause: str) -> None:
        failed = [player for player in (self.game.seats if self.game else ()) if player.bot == bot]
        for player in dict.fromkeys([*failed, *(p for p in self.players if p.bot == bot)]):
            player.bot = LAST_RESORT
            self.news = f"The bot in {player.name}'s seat failed, so a random bot plays there now."

    @action(SERVER)
    def deal(self, by: str, seed: int, rules: Rules) -> None:
        require(self.game is None, "The game has begun.")
        seats = [player for player in self.players if player.playing]
        require(len(seats) > 1, "A game takes two players. Add a bot, or wait for someone.")
        kind = Writing if self.settings.game == WRITING else Seeking
        self.game, self.started = kind(self, seats, seed, rules), self.now

    @action(HOST)
    def set(self, by: str, **changes: Json) -> None:
        require(not (self.game and _FIXED & changes.keys()), "That is fixed once a game begins.")
        settings = Settings(**self.settings.model_dump() | changes)
        if settings.game != self.settings.game:  # a bot plays only one of the games
            for player in list(self.players):
                player.bot = ""
                if not player.person:
                    self.players.remove(player)
        self.settings = settings

    @action(HOST)
    def rename(self, by: str, player: int, name: str) -> None:
        renamed, name = self.players[player], checked_name(name)
        require(self.players.named(name) in (None, renamed), f"{name} is here already.")
        renamed.name = name

    @action(HOST)
    def remove(self, by: str, player: int) -> None:
        self.players.remove(self.players[player])

    @action(HOST)
    def release(self, by: str, player: int) -> None:
        """Let the next phone that joins with this player's name have the seat."""
        self.players[player].key = ""

    @action(PLAYER, HOST, SERVER)
    def away(self, by: Player | str, player: int | None = None) -> None:
        """Stop waiting for someone, until they come back."""
        absent = by if isinstance(by, Player) else self.players[player or 0]
        require(player in (None, absent.id), "Nobody can act for another seat.")
        require(absent.person, "A bot does not step away.")
        absent.away = True

    @action(PLAYER)
    def back(self, by: Player) -> None:
        by.away, by.bot = False, ""

    @action(HOST)
    def close(self, by: str) -> None:
        self.closed = True


async def _prepare(game: str, bot: str, workers: "Workers") -> None:
    await workers.bots.prepare(game, bot)
