"""Starting and stopping the server."""

import asyncio
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

import psutil
import uvicorn
from filelock import FileLock, Timeout

from ofakind.errors import InputError
from ofakind.web import limits
from ofakind.web.rooms.settings import HouseRules
from ofakind.web.server.app import HEADERS, make_app
from ofakind.web.server.house import House
from ofakind.web.server.links import Links
from ofakind.web.storage.folder import Folder
from ofakind.web.workers.pools import Workers

LOOPBACK = "127.0.0.1"
# Homes and schools use these. Containers and VPNs more often have the other private ranges.
_USUAL_NETWORKS = IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8")
_ROUNDS_SECONDS = 0.5


@dataclass(frozen=True)
class Address:
    """Where to listen. `url` is where a reverse proxy shows the server."""

    port: int
    lan: bool = False
    url: str | None = None


def serve(
    folder: Folder,
    address: Address,
    rules: HouseRules,
    workers: Workers,
    ready: Callable[[Links, list[str]], None],
) -> None:
    """Serve until interrupted. `ready` gets the links, and the codes of the open rooms."""
    with _claimed(folder):
        kept = folder.server()
        with _listening(address, kept["port"]) as listener:
            port = listener.getsockname()[1]
            folder.keep_server(kept["key"], port)
            lan = f"http://{_lan_address()}:{port}/" if address.lan else None
            links = Links(f"http://{LOOPBACK}:{port}/", kept["key"], lan, address.url)
            asyncio.run(_serve(folder, listener, links, rules, workers, ready))


async def _serve(
    folder: Folder,
    listener: socket.socket,
    links: Links,
    rules: HouseRules,
    workers: Workers,
    ready: Callable[[Links, list[str]], None],
) -> None:
    with closing(workers):
        await workers.matching.start()
        house = House(folder, links.key, rules, workers)
        if not house.rooms:
            house.new_room()
        config = uvicorn.Config(
            make_app(house, links),
            ws="websockets-sansio",
            ws_max_size=limits.MESSAGE_BYTES,
            ws_per_message_deflate=False,
            headers=HEADERS,
            server_header=False,
            log_level="error",
            lifespan="off",
            timeout_graceful_shutdown=2,
        )
        rounds = asyncio.create_task(_do_the_rounds(house))
        ready(links, list(house.rooms))
        await uvicorn.Server(config).serve([listener])
        rounds.cancel()


async def _do_the_rounds(house: House) -> None:
    """Tell the screens how the models are loading, and let idle workers go."""
    told = None
    while True:
        await asyncio.sleep(_ROUNDS_SECONDS)
        house.workers.shrink()
        if (progress := house.workers.matching.progress) != told:
            told = progress
            for live in house.rooms.values():
                live.refresh()


@contextmanager
def _claimed(folder: Folder) -> Iterator[None]:
    folder.games.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder.path / ".lock").acquire(timeout=1)
    except Timeout:
        raise InputError(f"{folder.path}: another server is using it; name another --out") from None
    with lock:
        yield


def _listening(address: Address, last_port: int) -> socket.socket:
    host = "0.0.0.0" if address.lan else LOOPBACK
    if not address.port:
        with suppress(OSError):  # phones still have the last one
            return socket.create_server((host, last_port))
    try:
        return socket.create_server((host, address.port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise InputError(f"port {address.port}: {cause}; name another with --port") from None


def _lan_address() -> str:
    """This machine's address on its own network."""
    up = [name for name, status in psutil.net_if_stats().items() if status.isup]
    listed = [each for name in up for each in psutil.net_if_addrs().get(name, ())]
    found = [IPv4Address(each.address) for each in listed if each.family == socket.AF_INET]
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    if not usable:
        raise InputError("--lan needs a network, and this computer is on none")
    return str(min(usable, key=lambda address: [address not in net for net in _USUAL_NETWORKS]))
