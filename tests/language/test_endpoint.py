"""The endpoint's client, against a scripted server on loopback."""

import json
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from ofakind.errors import InputError, ModelError
from ofakind.language import endpoint
from ofakind.language.endpoint import Endpoint, check_url

KEY = "sk-test-0123456789"
JSON = "Content-Type", "application/json"
SOON = "retry-after-ms", "1"
HELLO = [{"role": "user", "content": "Name a pet."}]


def said(content):
    return 200, json.dumps({"choices": [{"message": {"content": content}}]})


class Scripted(BaseHTTPRequestHandler):
    """Gives the script's replies in order, and the last from then on. None is silence."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        heard, script = self.server.heard, self.server.script
        heard.append(SimpleNamespace(path=self.path, headers=self.headers, body=body))
        if (reply := script[min(len(heard), len(script)) - 1]) is None:
            self.server.over.wait()
            return
        status, text, *headers = reply
        self.send_response(status)
        for header in (*headers, JSON, ("Content-Length", len(text.encode()))):
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as running:
        running.heard, running.over = [], threading.Event()
        running.url = f"http://127.0.0.1:{running.server_port}/v1"
        threading.Thread(target=running.serve_forever, args=(0.01,)).start()
        yield running
        running.over.set()
        running.shutdown()


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """A clock that moves only when the client sleeps, and lists those sleeps."""
    slept = []
    fake = SimpleNamespace(sleep=slept.append, monotonic=lambda: sum(slept), slept=slept)
    monkeypatch.setattr(endpoint, "time", fake)
    monkeypatch.setattr(endpoint, "_next_turn", {})
    monkeypatch.setattr(endpoint, "_refused", {})
    monkeypatch.setenv("TEST_KEY", KEY)
    return fake


def ask(server, *script, timeout=60, retries=2, rate=0):
    server.script = script
    return Endpoint(server.url, "tiny", "TEST_KEY", timeout, retries, rate).reply(HELLO, 0.5, 7, 24)


def test_a_request_has_the_settings_and_the_key(server):
    assert ask(server, said("dog")) == "dog"
    (request,) = server.heard
    assert request.path == "/v1/chat/completions"
    assert request.headers["Authorization"] == f"Bearer {KEY}"
    settings = {"temperature": 0.5, "seed": 7, "max_tokens": 24, "stream": False}
    assert request.body == {"model": "tiny", "messages": HELLO, **settings}


def test_no_key_is_sent_if_none_is_set(server, monkeypatch):
    monkeypatch.delenv("TEST_KEY")
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Key: ambient\nauthorization: ambient")
    with pytest.raises(ModelError, match=r"status 401\): set \$TEST_KEY"):
        ask(server, (401, "who are you?"))
    assert [request.headers["Authorization"] for request in server.heard] == [None]
    assert "ambient" not in str(server.heard[0].headers)


@pytest.mark.parametrize(
    ("content", "text"), [(None, ""), ("", ""), ([{"text": "d"}, {"text": "og"}], "dog")]
)
def test_each_form_of_content_is_read(server, content, text):
    assert ask(server, said(content)) == text


def test_a_passing_failure_is_tried_again(server):
    assert ask(server, (503, "busy", SOON), (429, "", SOON), said("dog")) == "dog"


def test_retries_are_bounded(server):
    with pytest.raises(ModelError, match="gave status 500: broken"):
        ask(server, (500, "broken", SOON))
    assert len(server.heard) == 3


@pytest.mark.parametrize("status", [400, 403, 404])
def test_a_lasting_failure_is_not_tried_again(server, status):
    with pytest.raises(ModelError, match=f"status {status}"):
        ask(server, (status, "no"))
    assert len(server.heard) == 1


def test_retry_after_is_obeyed(server):
    start = time.monotonic()
    assert ask(server, (429, "", ("Retry-After", "0.6")), said("dog")) == "dog"
    assert time.monotonic() - start >= 0.6


def test_requests_are_spaced_by_the_rate(server, clock):
    for _ in range(3):
        ask(server, said("dog"), rate=20)
    assert clock.slept == [0, 3, 3]


def test_a_silent_server_times_out(server):
    with pytest.raises(ModelError, match=r"did not answer within 0.05 s"):
        ask(server, None, timeout=0.05, retries=0)


@pytest.mark.parametrize("text", ["<html>", "{}", "[]", '{"choices": []}'])
def test_a_reply_that_is_no_chat_completion_is_named(server, text):
    with pytest.raises(ModelError, match="other than a chat completion"):
        ask(server, (200, text))


def test_a_closed_port_is_named():
    with socket.socket() as held:  # bound, so that nothing else takes it, but not listening
        held.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{held.getsockname()[1]}/v1"
        with pytest.raises(ModelError, match=f"{url} cannot be reached"):
            ask(SimpleNamespace(url=url), retries=0)


def test_a_redirect_is_not_followed(server):
    with pytest.raises(ModelError, match="status 307"):
        ask(server, (307, "", ("Location", f"{server.url}/elsewhere")), said("dog"))
    assert len(server.heard) == 1


def test_a_setting_that_the_server_refuses_is_renamed_or_left_out_from_then_on(server):
    renamed = (400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    unknown = (422, '{"loc": ["body", "seed"], "msg": "Extra inputs are not permitted"}')
    with pytest.warns(UserWarning, match="refuses the setting seed"):
        assert ask(server, renamed, unknown, said("dog"), retries=0) == "dog"
    assert ask(server, said("cat")) == "cat"
    settings = {"temperature": 0.5, "max_completion_tokens": 24, "stream": False}
    sent = {"model": "tiny", "messages": HELLO, **settings}
    assert [request.body for request in server.heard[2:]] == [sent, sent]


def test_a_server_that_refuses_whatever_is_sent_is_given_up_on(server):
    with pytest.warns(UserWarning, match="seed"), pytest.raises(ModelError, match="status 400"):
        ask(server, (400, "bad seed"))
    assert len(server.heard) == 2


@pytest.mark.parametrize("reply", [(400, f"bad {KEY}"), (200, KEY), (401, f"bad {KEY[:9]}...")])
def test_no_message_repeats_the_key(server, reply):
    with pytest.raises(ModelError) as raised:
        ask(server, reply)
    assert KEY[:9] not in str(raised.value)
    assert raised.value.__cause__ is None


def test_no_reply_repeats_the_key(server):
    assert ask(server, said(f"your key is {KEY}")) == "your key is [key]"


def test_a_key_that_cannot_be_sent_is_refused_and_not_shown(server, monkeypatch):
    monkeypatch.setenv("TEST_KEY", "secret\nsecond line")
    with pytest.raises(InputError, match=r"^\$TEST_KEY holds characters that no key has$"):
        ask(server, said("dog"))
    assert server.heard == []


@pytest.mark.parametrize("ending", ["", "/", "/chat/completions"])
def test_an_address_may_be_given_in_part_or_in_full(ending):
    assert check_url(f"http://localhost:8/v1{ending}") == "http://localhost:8/v1"


@pytest.mark.parametrize(
    "url",
    [
        "localhost:8000/secret",
        "ftp://localhost/secret",
        "http://localhost:secret/v1",
        "http://me:secret@localhost/v1",
        "http://localhost/v1?key=secret",
    ],
)
def test_a_bad_address_is_refused_and_not_repeated(url):
    with pytest.raises(InputError, match=r"^url ") as raised:
        check_url(url)
    assert "secret" not in str(raised.value)
