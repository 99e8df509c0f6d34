"""What a connection asks for, turned into a room's actions."""

import secrets

from pydantic import BaseModel, ConfigDict, Field

from ofakind.games.protocol import Json
from ofakind.games.registry import find_game
from ofakind.web.rooms.actions import HOST, SERVER, Given, action, require, take
from ofakind.web.rooms.settings import RULES
from ofakind.web.server.client import Client
from ofakind.web.server.house import House
from ofakind.web.server.live import LiveRoom


class Request(BaseModel):
    """One message. It may be sent again with the same `id`, and is then not done twice."""

    model_config = ConfigDict(strict=True, extra="forbid")

    id: str = Field(min_length=1, max_length=40)
    do: str = Field(max_length=40)
    given: Given = {}
    step: str | None = None  # the moment that the sender was looking at


class Stale(Exception):
    """The game has moved on since the sender looked."""


def serve(house: House, live: LiveRoom, client: Client, request: Request) -> None:
    """Who acts is decided by the connection, and never by the message."""
    room, do, given = live.room, request.do, request.given
    player = None if client.host else room.players.with_key(client.key)
    by = player.id if player else HOST
    if do == "ping" or (player and do == "join"):
        return
    if not (client.host or player):
        require(do == "join", "Join the room first.")
        notice = house.rules.notice
        require(not notice or given.get("agreed") is True, "Read the notice, and agree to it.")
        live.act(SERVER, do, {"name": given.get("name"), "key": client.key, "notice": notice})
    elif {(by, request.id), (SERVER if client.host else by, request.id)} & room.taken.keys():
        return
    elif request.step not in (None, room.step):
        raise Stale
    elif hasattr(_HostRequests, do):
        take([_HostRequests(house, live, request.id)], player or HOST, do, given)
    else:
        live.act(by, do, given, request.id)


class _HostRequests:
    """Those that need more than the room knows: a seed, the house's rules, or a new journal."""

    def __init__(self, house: House, live: LiveRoom, id: str) -> None:
        self._house, self._live, self._id = house, live, id

    @action(HOST)
    def start(self, by: str) -> None:
        settings = self._live.room.settings
        chosen = {rule: getattr(settings, rule) for rule in RULES[settings.game]}
        fixed = self._house.rules.rules.get(settings.game, {})
        rules = find_game(settings.game).default_rules() | chosen | fixed
        self._act("deal", seed=secrets.randbits(63), rules=rules)

    @action(HOST)
    def add_bot(self, by: str, bot: str) -> None:
        self._act("add_bot", bot=self._offered(bot), label=bot)

    @action(HOST)
    def stand_in(self, by: str, player: int, bot: str) -> None:
        self._act("stand_in", player=player, bot=self._offered(bot))

    @action(HOST)
    def again(self, by: str) -> None:
        self._house.next_game(self._live, self._id)

    @action(HOST)
    def close(self, by: str) -> None:
        self._house.close_room(self._live, self._id)

    def _offered(self, label: str) -> str:
        """A page picks from a list, as a bot's name can load any file."""
        bots = self._house.rules.bots[self._live.room.settings.game]
        require(label in bots, "There is no such bot. The command's --bots adds your own.")
        return bots[label]

    def _act(self, do: str, **given: Json) -> None:
        self._live.act(SERVER, do, given, self._id)
