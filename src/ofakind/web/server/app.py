"""The ASGI application. Every address in the pages is relative, so it runs under any path."""

from pathlib import Path
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from ofakind.web.server.api import Api
from ofakind.web.server.house import House
from ofakind.web.server.links import Links
from ofakind.web.server.sockets import Sockets

STATIC = Path(__file__).parents[1] / "static"
HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "same-origin"),
    ("Cache-Control", "no-cache"),
]


def make_app(house: House, links: Links) -> Starlette:
    routes: list[BaseRoute] = [
        Route("/", _phone),
        Route("/host", _host),
        WebSocketRoute("/socket", Sockets(house, links).serve),
        *Api(house, links).routes(),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    # A proxy may take its path off a request, or leave it on.
    path = urlsplit(links.public or "").path.rstrip("/")
    return Starlette(routes=[*routes, Mount(path, routes=routes)] if path else routes)


async def _phone(request: Request) -> Response:
    return FileResponse(STATIC / "phone.html")


async def _host(request: Request) -> Response:
    return FileResponse(STATIC / "host.html")
