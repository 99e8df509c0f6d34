"""A page's WebSocket: one greeting that says who it is, then requests and their replies."""

import asyncio
import hashlib
import time
from contextlib import suppress

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from ofakind.errors import OfakindError
from ofakind.web import limits
from ofakind.web.server.client import CLOSED, GONE, Client, encode
from ofakind.web.server.guard import Allowance, Guesses, from_own_page
from ofakind.web.server.house import House
from ofakind.web.server.links import Links
from ofakind.web.server.live import LiveRoom
from ofakind.web.server.requests import Request, Stale, serve

BAD_MESSAGE, TOO_MUCH = 1008, 1013  # close codes
_GREETING_SECONDS = 10


class Greeting(BaseModel):
    """A phone makes up its own `token`, so that a join whose reply is lost can be sent again."""

    model_config = ConfigDict(strict=True, extra="forbid")

    room: str = Field(max_length=40)
    token: str = Field("", min_length=20, max_length=100)
    host_key: str = ""
    remote: bool = False
    seen_at: str = Field("", max_length=500, pattern=r"^https?://[^\s#?]+/$")


class Refused(Exception):
    """Ends a connection, with a close code and a reason."""


class Sockets:
    def __init__(self, house: House, links: Links) -> None:
        self._house, self._links, self._guesses, self._open = house, links, Guesses(), 0

    async def serve(self, socket: WebSocket) -> None:
        if not from_own_page(socket, self._links.public):
            return await socket.close()  # HTTP 403
        self._open += 1
        try:
            with suppress(WebSocketDisconnect, ConnectionError):
                await socket.accept()
                try:
                    await self._converse(socket, *await self._admit(socket))
                except Refused as refusal:
                    await socket.close(*refusal.args)
        finally:
            self._open -= 1

    async def _admit(self, socket: WebSocket) -> tuple[LiveRoom, Client]:
        if self._open > limits.CONNECTIONS:
            raise Refused(TOO_MUCH, "The server has too many connections.")
        try:
            text = await asyncio.wait_for(_receive(socket), _GREETING_SECONDS)
            greeting = Greeting.model_validate_json(text)
        except (TimeoutError, ValidationError):
            raise Refused(BAD_MESSAGE, "The first message must name a room and a token.") from None
        live, rules = self._house.find(greeting.room), self._house.rules
        if not greeting.token:
            if not self._house.is_host(greeting.host_key):
                raise Refused(GONE, "This is not the host's link.")
            if live is None:
                raise Refused(CLOSED, "This room is closed.")
            menu = {game: list(bots) for game, bots in rules.bots.items()}
            links = self._links.for_screen(live.room.code, greeting.seen_at)
            fixed = [rule for given in rules.rules.values() for rule in given]
            house = encode({"bots": menu, "fixed": fixed, **links})
            return live, Client(remote=greeting.remote, own={"house": house})
        key = hashlib.sha256(greeting.token.encode()).hexdigest()
        # A class may share one address, so a phone that has a seat is never kept out.
        if not (live and live.room.players.with_key(key)) and self._guesses.too_many(socket):
            raise Refused(CLOSED, "Too many wrong codes. Wait a minute, and try again.")
        if live is None:
            self._guesses.add(socket)
            raise Refused(CLOSED, "There is no room with that code.")
        return live, Client(key, own={"notice": encode(rules.notice)})

    async def _converse(self, socket: WebSocket, live: LiveRoom, client: Client) -> None:
        client.own["clock"] = encode(time.monotonic())  # for reading deadlines by
        live.enter(client)
        tasks = [asyncio.create_task(each(socket, live, client)) for each in (self._listen, _tell)]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for error in [task.exception() for task in done]:
                if error:
                    raise error
        finally:
            for task in tasks:
                task.cancel()
            live.leave(client)

    async def _listen(self, socket: WebSocket, live: LiveRoom, client: Client) -> None:
        allowance = Allowance()
        while text := await _receive(socket):
            if not allowance.spend():
                raise Refused(TOO_MUCH, f"More than {limits.MESSAGES_A_SECOND} messages a second.")
            try:
                request = Request.model_validate_json(text)
            except ValidationError:
                raise Refused(BAD_MESSAGE, "A message needs an id and something to do.") from None
            try:
                serve(self._house, live, client, request)
                client.reply(request.id)
            except Stale:
                client.reply(request.id, "The game has moved on.", stale=True)
            except OfakindError as error:
                client.reply(request.id, str(error))


async def _tell(socket: WebSocket, live: LiveRoom, client: Client) -> None:
    """A phone that reads slowly skips states, and holds up nobody."""
    while await client.wake.wait():
        client.wake.clear()
        if message := client.message(live.parts(client)):
            await socket.send_text(message)
        if client.farewell:
            raise Refused(*client.farewell)


async def _receive(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or "null"
