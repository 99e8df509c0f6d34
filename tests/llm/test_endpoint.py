"""The client, against a scripted server on loopback."""

import json
import pickle
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from ofakind import InputError, ModelError, Outage
from ofakind.language import endpoint
from ofakind.language.endpoint import MAX_REPLY, check_url
from ofakind.llm import LanguageModel

KEY = "sk-test-0123456789"
SOON = "retry-after-ms", "1"
HELLO = [{"role": "user", "content": "Name a pet."}]
BRIEFED = [{"role": "system", "content": "Be brief."}, *HELLO]
SCHEMA = {"type": "object"}


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """A clock that moves only when our own code sleeps, and lists those sleeps."""
    slept = []
    fake = SimpleNamespace(sleep=slept.append, monotonic=lambda: sum(slept), slept=slept)
    monkeypatch.setattr(endpoint, "time", fake)
    monkeypatch.setenv("TEST_KEY", KEY)
    return fake


def ask(server, *script, messages=HELLO, schema=None, **options):
    server.script = script
    options = {"retries": 2, "cache": False, "key_variable": "TEST_KEY"} | options
    return LanguageModel("tiny", server.url, 0.5, **options).reply(messages, seed=7, schema=schema)


def test_a_call_has_the_request_the_reply_and_what_it_cost(server, calls):
    call = ask(server, "dog", input_price=2, output_price=10)
    (request,) = server.heard
    assert request.path == "/v1/chat/completions"
    assert request.headers["Authorization"] == f"Bearer {KEY}"
    settings = {"temperature": 0.5, "seed": 7, "max_tokens": 24}
    assert request.body == call.request == {"model": "tiny", "messages": HELLO, **settings}
    assert (call.reply, call.model, call.cost) == ("dog", "tiny-2", 250e-6)
    assert (call.prompt_tokens, call.completion_tokens) == (100, 5)
    assert calls == [call]


def test_a_cached_call_is_on_the_record_and_costs_nothing(server, calls):
    first, again = (ask(server, "dog", "cat", cache=True, input_price=2) for _ in range(2))
    assert (again.reply, again.cached, again.cost, first.cached) == ("dog", True, 0, False)
    assert (len(server.heard), len(calls)) == (1, 2)


def test_no_key_is_sent_but_the_named_one(server, monkeypatch):
    monkeypatch.delenv("TEST_KEY")
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Key: ambient\nauthorization: ambient")
    with pytest.raises(ModelError, match=r"status 401\): set \$TEST_KEY"):
        ask(server, (401, "who are you?"))
    assert [request.headers["Authorization"] for request in server.heard] == [None]
    assert "ambient" not in str(server.heard[0].headers)


@pytest.mark.parametrize(
    ("message", "text"),
    [
        ({"content": None}, ""),
        ({"content": [{"type": "thinking", "text": "cat"}, {"text": "d"}, {"text": "og"}]}, "dog"),
        ({"content": "dog", "reasoning_content": "cat?"}, "<think>cat?</think>dog"),
        ({"content": "dog\ud83d"}, "dog?"),
    ],
)
def test_each_form_of_content_is_read(server, message, text):
    assert ask(server, {"message": message}).reply == text


def test_a_passing_failure_is_tried_again(server, clock):
    assert ask(server, (502, "down", SOON), (429, "", SOON), "dog").reply == "dog"
    assert clock.slept == []


def test_when_the_retries_run_out_it_is_an_outage(server):
    with pytest.raises(Outage, match="gave status 502: broken"):
        ask(server, (502, "broken", SOON))
    assert len(server.heard) == 3


@pytest.mark.parametrize("status", [429, 503])
def test_a_limit_of_a_minute_or_a_loading_model_is_waited_out(server, clock, status):
    busy = status, "not now", ("x-should-retry", "false")  # spares the test the client's own waits
    assert ask(server, lambda _: busy if clock.monotonic() < 60 else "dog").reply == "dog"


def test_a_wait_that_outlasts_its_patience_is_an_outage_that_says_how_long(server, clock):
    with pytest.raises(Outage) as raised:
        ask(server, (429, "tomorrow", ("Retry-After", "86400")))
    assert (pickle.loads(pickle.dumps(raised.value)).retry_after, clock.slept) == (86400, [])


def test_with_no_retries_a_request_is_sent_once(server):
    with pytest.raises(Outage):
        ask(server, (429, ""), "dog", retries=0)


@pytest.mark.parametrize(
    "reply",
    [(400, "no"), (403, "no"), (404, "no"), (429, '{"error": {"code": "insufficient_quota"}}')],
)
def test_what_waiting_cannot_mend_is_no_outage(server, reply):
    with pytest.raises(ModelError, match=f"status {reply[0]}") as raised:
        ask(server, reply, retries=0)
    assert not isinstance(raised.value, Outage)


def test_requests_are_spaced_by_the_rate(server, clock):
    for _ in range(3):
        ask(server, "dog", rate=20)
    assert clock.slept == [0, 3, 3]


def test_requests_overlap_up_to_the_concurrency_and_no_further(server):
    under_way, seen, together = [], [], threading.Barrier(3, timeout=30)

    def reply(_):
        under_way.append(None)
        together.wait()
        time.sleep(0.02)
        seen.append(len(under_way))
        under_way.pop()
        return "dog"

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: ask(server, reply, concurrency=3), range(6)))
    assert max(seen) == 3


def test_a_server_gets_longer_for_a_first_reply_as_it_may_be_loading(server, monkeypatch):
    monkeypatch.setattr(endpoint, "LOADING_FACTOR", 1000)

    def loading(_):
        time.sleep(0.3)
        return "dog"

    assert ask(server, loading, timeout=0.1, retries=0).reply == "dog"
    with pytest.raises(Outage, match=r"did not answer within 0\.1 s"):
        ask(server, None, timeout=0.1, retries=0)
    assert ask(server, loading, timeout=0.1, retries=0).reply == "dog"


def test_a_reply_that_trickles_in_times_out(server, clock):
    clock.monotonic = iter(range(0, 100_000, 1000)).__next__
    with pytest.raises(Outage, match="did not answer within"):
        ask(server, "dog")


def test_an_endless_reply_is_cut_off(server):
    with pytest.raises(ModelError, match="sent more than"):
        ask(server, "a" * MAX_REPLY)


@pytest.mark.parametrize("text", ["<html>", "{}", "[]", '{"choices": []}'])
def test_a_reply_that_is_no_chat_completion_is_named(server, text):
    with pytest.raises(Outage, match="other than a chat completion"):
        ask(server, (200, text))


def test_a_closed_port_is_named():
    with socket.socket() as held:  # bound, so that nothing else takes it, but not listening
        held.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{held.getsockname()[1]}/v1"
        with pytest.raises(Outage, match=f"{url} cannot be reached"):
            ask(SimpleNamespace(url=url), retries=0)


def test_a_redirect_is_not_followed(server):
    with pytest.raises(ModelError, match="status 307"):
        ask(server, (307, "", ("Location", f"{server.url}/elsewhere")), "dog")
    assert len(server.heard) == 1


def test_a_refused_setting_is_renamed_or_left_out_from_then_on_and_the_call_shows_it(server):
    renamed = (400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    unknown = (422, '{"loc": ["body", "seed"], "msg": "Extra inputs are not permitted"}')
    with pytest.warns(UserWarning, match="refuses the setting seed"):
        assert ask(server, renamed, unknown, "dog", retries=0).reply == "dog"
    sent = {"model": "tiny", "messages": HELLO, "temperature": 0.5, "max_completion_tokens": 24}
    assert ask(server, "cat").request == sent
    assert [request.body for request in server.heard[2:]] == [sent, sent]


@pytest.mark.parametrize("refusal", [(400, "unknown field response_format"), (422, "no grammars")])
def test_structured_output_is_used_only_where_the_server_has_it(server, refusal):
    sent = ask(server, "dog", schema=SCHEMA).request
    assert sent["response_format"]["json_schema"]["schema"] == SCHEMA
    assert "response_format" not in ask(server, "dog", schema=SCHEMA, structured=False).request
    with pytest.warns(UserWarning, match="refuses the setting response_format"):
        call = ask(server, lambda b: refusal if "response_format" in b else "dog", schema=SCHEMA)
    assert call.reply == "dog"


@pytest.mark.parametrize("refusal", [(400, "System role not supported"), (500, "Server Error")])
def test_a_template_with_no_system_role_gets_it_in_the_first_message(server, refusal):
    def reply(body):
        return refusal if '"system"' in json.dumps(body) else "dog"

    sent = ask(server, reply, messages=BRIEFED, schema=SCHEMA, retries=0).request
    assert sent["messages"] == [{"role": "user", "content": "Be brief.\n\nName a pet."}]
    assert "response_format" in sent


def test_a_server_that_refuses_whatever_is_sent_teaches_nothing(server):
    with pytest.raises(ModelError, match="status 400: too long"):
        ask(server, (400, "too long"), messages=BRIEFED, schema=SCHEMA)
    sent = ask(server, "dog", messages=BRIEFED, schema=SCHEMA).request
    assert sent["messages"] == BRIEFED and "response_format" in sent


@pytest.mark.parametrize("reply", [(400, f"bad {KEY}"), (200, KEY), (401, f"bad {KEY[:9]}...")])
def test_no_message_repeats_the_key(server, reply):
    with pytest.raises(ModelError) as raised:
        ask(server, reply)
    assert KEY[:9] not in str(raised.value)
    assert raised.value.__cause__ is raised.value.__context__ is None


def test_no_reply_repeats_the_key(server):
    assert ask(server, f"your key is {KEY}").reply == "your key is [key]"


def test_a_stand_in_for_a_key_does_not_garble_replies(server, monkeypatch):
    monkeypatch.setenv("TEST_KEY", "x")
    assert ask(server, "fox").reply == "fox"


def test_a_key_that_cannot_be_sent_is_refused_and_not_shown(server, monkeypatch):
    monkeypatch.setenv("TEST_KEY", "secret\nsecond line")
    with pytest.raises(ModelError, match=r"^\$TEST_KEY holds characters that no key has$"):
        ask(server, "dog")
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
