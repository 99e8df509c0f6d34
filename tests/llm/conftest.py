import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from ofakind.bots.registry import make_bot
from ofakind.language import endpoint
from ofakind.language.calls import keeper


class Scripted(BaseHTTPRequestHandler):
    """Gives the script's replies in order, and the last from then on.

    A reply is a model's text, a choice's JSON, `(status, body, *headers)`, None for silence, or a
    function from the request's body to one of those.
    """

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        heard, script = self.server.heard, self.server.script
        heard.append(SimpleNamespace(path=self.path, headers=self.headers, body=body))
        reply = script[min(len(heard), len(script)) - 1]
        if (reply := reply(body) if callable(reply) else reply) is None:
            self.server.over.wait()
            return
        if isinstance(reply, str):
            reply = {"message": {"content": reply}, "finish_reason": "stop"}
        if isinstance(reply, dict):
            usage = {"prompt_tokens": 100, "completion_tokens": 5}
            reply = 200, json.dumps({"model": "tiny-2", "choices": [reply], "usage": usage})
        status, text, *headers = reply
        self.send_response(status)
        for header in (*headers, ("Content-Length", len(text.encode()))):
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    """A scripted endpoint on loopback."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as running:
        running.heard, running.over = [], threading.Event()
        running.url = f"http://127.0.0.1:{running.server_port}/v1"
        running.spec = f"url={running.url},model=tiny"
        threading.Thread(target=running.serve_forever, args=(0.005,)).start()
        yield running
        running.over.set()
        running.shutdown()


@pytest.fixture(autouse=True)
def fresh_process(monkeypatch, tmp_path):
    monkeypatch.setenv("OFAKIND_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("OFAKIND_NO_CACHE", raising=False)
    monkeypatch.setattr(endpoint, "_next_turn", {})
    monkeypatch.setattr(endpoint, "_servers", {})


@pytest.fixture
def calls():
    """Every call that is made on the record."""
    kept = []

    def keep(request, send):
        kept.append(call := send())
        return call

    token = keeper.set(keep)
    yield kept
    keeper.reset(token)


@pytest.fixture
def seated():
    """An `llm` bot with these parameters, in seat 0 of a new game."""

    def seat(parameters, seed=0, game="three-of-a-kind"):
        bot = make_bot(f"llm[{parameters}]", game)
        bot.start(0, 4, seed)
        return bot

    return seat
