"""The real `ofakind serve`, and clients that speak to it as its pages do."""

import json
import secrets
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psutil
import pytest
from websockets.sync.client import connect

PLUGINS = Path(__file__).parent / "samples" / "plugins.py"
KNOWN_MATCHER = "--matcher", "lexical", "--match-rule", f"{PLUGINS}:doubt"
PATIENCE = 90
HTTP = httpx.Client(timeout=PATIENCE, trust_env=False)


class Refused(Exception):
    pass


class Client:
    """`traffic` holds every message that it was sent, and `state` what they add up to."""

    def __init__(self, server, **greeting):
        self.server, self.greeting, self.traffic = server, greeting, []
        self.reconnect()

    def reconnect(self):
        self.state, self.replies = {}, {}
        self.socket = self.server.socket()
        self.socket.send(json.dumps(self.greeting))
        return self.until(lambda: "clock" in self.state)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.traffic.append(self.socket.recv(deadline - time.monotonic()))
            self.state.update(json.loads(self.traffic[-1]))
            self.replies.update({reply["id"]: reply for reply in self.state.pop("replies", ())})
        return self

    def do(self, action, /, *, id=None, step=None, **given):
        id = id or secrets.token_hex(4)
        self.socket.send(json.dumps({"id": id, "do": action, "given": given, "step": step}))
        if error := self.until(lambda: id in self.replies).replies.pop(id)["error"]:
            raise Refused(error)
        return self

    def fresh(self):
        return self.do("ping")

    def at(self, *stages):
        return self.fresh().until(lambda: self.game and self.game["stage"] in stages)

    game = property(lambda self: self.state.get("game"))
    you = property(lambda self: self.state["you"])
    awaited = property(lambda self: self.you["id"] in self.state["awaited"])


class Server:
    Refused = Refused

    def __init__(self, folder, *options):
        self.folder, self._sockets = folder, []
        self._command = [sys.executable, "-m", "ofakind", "serve", "--json", "--port", "0"]
        self._command += ["--out", str(folder), *map(str, options)]
        self._log = folder.with_suffix(".log")
        self.start()

    def start(self):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(self._command, stdout=subprocess.PIPE, stderr=log)
        line = self.process.stdout.readline()
        assert line, self.log
        self.links = json.loads(line)
        kept = json.loads((self.folder / "server.json").read_text())
        self.url, self.key = f"http://127.0.0.1:{kept['port']}/", kept["key"]
        self.first_room = urlsplit(self.links["join_url"]).query.removeprefix("room=")

    def kill(self):
        """As `kill -9` does. No worker may be left behind, and nothing more have been printed."""
        workers = psutil.Process(self.process.pid).children(recursive=True)
        self.process.kill()
        assert self.process.communicate(timeout=PATIENCE)[0] == b""
        for socket in self._sockets:
            socket.close()
        self._sockets, deadline = [], time.monotonic() + PATIENCE
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                while worker.status() != psutil.STATUS_ZOMBIE:
                    assert time.monotonic() < deadline
                    time.sleep(0.02)
        assert "Traceback" not in self.log

    @property
    def log(self):
        return self._log.read_text()

    def socket(self, **options):
        url = self.url.replace("http", "ws") + "socket"
        self._sockets.append(connect(url, proxy=None, max_queue=None, **options).__enter__())
        return self._sockets[-1]

    def api(self, path, method="POST", key=None, **options):
        headers = {"Authorization": f"Bearer {key or self.key}", **options.pop("headers", {})}
        return HTTP.request(method, f"{self.url}api/{path}", headers=headers, **options)

    def host(self, room=None, **greeting):
        room = room or self.api("rooms").json()["code"]
        return Client(self, room=room, host_key=self.key, **greeting)

    def phone(self, host, name=None):
        phone = Client(self, room=host.greeting["room"], token=secrets.token_hex(16))
        return phone.do("join", name=name, agreed=True) if name else phone

    def table(self, names, bots=(), start=True, **settings):
        """A host and phones in a new room, where nothing waits for the sake of the show."""
        host = self.host().do("set", **{"pace": 0, **settings})
        phones = [self.phone(host, name) for name in names]
        for bot in bots:
            host.do("add_bot", bot=bot)
        return host.do("start") if start else host, *phones


@pytest.fixture(scope="session")
def launch(tmp_path_factory):
    """Starts a server, whose matcher is the known one."""
    return lambda *options: Server(tmp_path_factory.mktemp("web") / "out", *KNOWN_MATCHER, *options)


@pytest.fixture(scope="session")
def server(launch):
    """One server for the tests that need only a room of their own."""
    bots = ",".join(f"{PLUGINS}:{bot}" for bot in ("Fixed", "Hangs", "Crashes", "Cheats"))
    yield (running := launch("--bots", bots))
    running.kill()


@pytest.fixture
def own_server(launch):
    started = []
    yield lambda *options: started.append(launch(*options)) or started[-1]
    for running in started:
        if running.process.poll() is None:
            running.kill()


@pytest.fixture(scope="session")
def write():
    """Has the host pick the round's cards, and each phone hand in its answers."""

    def play(host, cards):
        while host.at("choose", "write").game["stage"] == "choose":
            with suppress(Refused):  # a bot may choose first
                host.do("advance", step=host.state["step"])
        for phone, answers in cards.items():
            phone.do("hand_in", answers=answers.split("/"))

    return play


@pytest.fixture(scope="session")
def finish_round():
    """Has the host hurry through what is left of a round."""

    def play(host):
        waits, number = ("rest", "vote", "style", "scores"), host.fresh().game["round"]

        def ended():
            return host.game["round"] > number or host.game["stage"] == "over"

        while host.until(lambda: host.game["stage"] in waits or ended()) and not ended():
            with suppress(Refused):
                host.do("advance", step=host.state["step"])

    return play
