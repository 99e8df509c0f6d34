"""The host's requests that belong to no room. Each carries the host's key."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from functools import partial

from pydantic import ValidationError
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ofakind.errors import OfakindError
from ofakind.games.protocol import Json
from ofakind.games.three_by_three import TRIBES, births, tribe
from ofakind.web import limits
from ofakind.web.server.guard import from_own_page
from ofakind.web.server.house import House
from ofakind.web.server.links import Links
from ofakind.web.storage import export, uploads
from ofakind.web.workers import sheets

Endpoint = Callable[[Request], Awaitable[Json]]


class TooLarge(OfakindError):
    """A request's body is past its limit."""


class Api:
    def __init__(self, house: House, links: Links) -> None:
        self._house, self._links = house, links

    def routes(self) -> list[Route]:
        hosts = [
            ("GET", "/api/house", self._overview),
            ("POST", "/api/rooms", self._new_room),
            ("GET", "/api/export", self._export),
            ("POST", "/api/sheets", self._upload),
            ("POST", "/api/sheets/{number:int}", self._settle),
        ]
        routes = [Route(path, self._guarded(end), methods=[verb]) for verb, path, end in hosts]
        return [*routes, Route("/api/tribes", _tribes)]

    def _guarded(self, endpoint: Endpoint) -> Endpoint:
        async def guarded(request: Request) -> Response:
            key = request.headers.get("authorization", "").removeprefix("Bearer ")
            if not from_own_page(request, self._links.public):
                return _refusal(403, "This page is not at the server's own address. See --url.")
            if not self._house.is_host(key):
                return _refusal(403, "This is not the host's link.")
            try:
                result = await endpoint(request)
            except ValidationError as error:
                return _refusal(400, error.errors()[0]["msg"])
            except (OfakindError, OSError) as error:
                return _refusal(413 if isinstance(error, TooLarge) else 400, str(error))
            if isinstance(result, bytes):
                return Response(result, media_type="application/octet-stream")
            return Response(json.dumps(result), media_type="application/json")

        return guarded

    async def _overview(self, request: Request) -> Json:
        rooms = [live.room for live in self._house.rooms.values()]
        return {
            "rooms": [
                {
                    "code": room.code,
                    "game": room.settings.game,
                    "players": len(list(room.players)),
                    "playing": bool(room.game and not room.game.over),
                }
                for room in rooms
            ],
            "sheets": uploads.listed(self._house.folder),
            "folder": str(self._house.folder.path),
            "loading": self._house.workers.matching.progress,
            "upload_bytes": limits.UPLOAD_BYTES,
        }

    async def _new_room(self, request: Request) -> Json:
        return {"code": self._house.new_room().room.code}

    async def _export(self, request: Request) -> bytes:
        rooms = [live.room for live in self._house.rooms.values()]
        in_play = frozenset(room.number for room in rooms if not (room.game and room.game.over))
        anonymous = "anonymous" in request.query_params
        job = partial(export.zipped, self._house.folder.path, anonymous, in_play)
        return await self._house.workers.run(job)

    async def _upload(self, request: Request) -> Json:
        content, name = await _body(request, limits.UPLOAD_BYTES), request.query_params.get("name")
        return {"number": await asyncio.to_thread(uploads.keep, self._house.folder, name, content)}

    async def _settle(self, request: Request) -> Json:
        asked = sheets.Asked.model_validate_json(await _body(request, limits.MESSAGE_BYTES))
        path = uploads.find(self._house.folder, request.path_params["number"])
        workers = self._house.workers
        return await workers.matching.run(sheets.settle, path, asked, workers.judge, home=path)


async def _tribes(request: Request) -> Response:
    tribes = [asdict(tribe(card)) for card in TRIBES]
    return JSONResponse({"tribes": tribes, "births": list(map(asdict, births()))})


async def _body(request: Request, most: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise TooLarge(f"That is larger than the limit of {most:,} bytes.")
    return bytes(body)


def _refusal(status: int, message: str) -> Response:
    return Response(json.dumps({"error": message}), status, media_type="application/json")
