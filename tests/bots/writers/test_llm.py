"""The `llm` writer: against a real server, with a local model, and with scripted replies."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

from ofakind.bots.writers import llm
from ofakind.errors import ModelError
from ofakind.language import models
from ofakind.language.endpoint import Endpoint

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SCRIPTED = "llm[url=http://127.0.0.1:1/v1,model=scripted{}]"
KEY = "sk-test-0123456789"


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("OFAKIND_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("OFAKIND_NO_CACHE", raising=False)
    llm._replies.cache_clear()
    yield
    llm._replies.cache_clear()


@pytest.fixture
def script(monkeypatch):
    """Has the endpoint give these replies, and returns the list of what it gets asked."""

    def start(*replies):
        asked, left = [], iter(replies)

        def reply(_, messages, *settings):
            asked.append(messages[-1]["content"])
            return next(left)

        monkeypatch.setattr(Endpoint, "reply", reply)
        return asked

    return start


@pytest.fixture
def server(tmp_path_factory):
    """`transformers serve` on loopback. Returns the process, its address and its model."""
    model, log = str(models.locate(SMALL)), tmp_path_factory.mktemp("server") / "log"
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [Path(sys.executable).with_name("transformers"), "serve", model, "--dtype", "float32"]
    command += ["--device", "cpu", "--host", "127.0.0.1", "--port", str(port)]
    with log.open("w") as output:
        offline = os.environ | {"HF_HUB_OFFLINE": "1"}
        process = subprocess.Popen(command, stdout=output, stderr=output, env=offline)
    try:
        for _ in range(3000):
            assert process.poll() is None, log.read_text()
            try:
                httpx.get(f"http://127.0.0.1:{port}/health", timeout=60).raise_for_status()
                break
            except httpx.ConnectError:
                time.sleep(0.2)
        yield process, f"http://127.0.0.1:{port}/v1", model
    finally:
        process.kill()
        process.wait()


def test_it_plays_a_tournament_through_a_real_server_and_reruns_without_it(
    server, cli, seated, monkeypatch, tmp_path
):
    process, url, model = server
    monkeypatch.setenv("OFAKIND_LLM_KEY", KEY)
    bot = f"llm[url={url},model={model},max_tokens=12,timeout=300,retries=0]"
    deal = "three-of-a-kind", "--games", 2, "--rounds", 1, "--jobs", 1, "--time-limit", 900
    matcher = "--matcher", "ofakind.tournament.check:same_text"
    done = cli("tournament", *deal, *matcher, "--table", f"{bot},random", "--out", "run", "--json")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["faults"] == 0
    answer = seated(bot).answer("Colors", "Most Obvious")
    assert answer.lower() in ("red", "blue", "green", "yellow", "black", "white")

    process.kill()
    process.wait()
    again = cli("write", "Colors", "Most Obvious", "--bot", bot)
    assert (again.returncode, again.stdout) == (0, f"{answer}\n")
    with pytest.raises(ModelError, match="cannot be reached"):
        seated(bot).answer("Tools", "Loudest")

    stored = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert stored and not any(KEY.encode() in data for data in stored)
    assert KEY not in done.stdout + done.stderr


def test_without_a_url_it_asks_a_local_model(seated):
    answer = seated(f"llm[model={SMALL},max_tokens=12]").answer("Colors", "Most Obvious")
    assert answer.lower() in ("red", "blue", "green", "yellow", "black", "white")


def test_it_asks_again_after_an_empty_reply_an_echo_or_a_repeat(seated, view, script):
    asked = script("", "Zoo animals", "Elephant.", "elephants", "Hippo", "Cheetah")
    card = seated(SCRIPTED.format("")).write(view("Zoo Animals", "Biggest", "Heaviest", "Fastest"))
    assert card == ["Elephant", "Hippo", "Cheetah"]
    assert asked[1] == "Name the biggest zoo animal. No sentence, please."
    assert asked[4] == "Name the heaviest zoo animal. Do not say elephants."


def test_it_leaves_a_blank_with_a_warning_if_the_model_only_rambles(seated, script):
    asked = script(*["There once lived many curious creatures in a faraway land"] * 9)
    with pytest.warns(UserWarning, match="left a space blank after 3 replies"):
        assert seated(SCRIPTED.format("")).answer("Pets", "Best") == ""
    assert len(asked) == 3


@pytest.mark.parametrize(
    ("parameters", "answers"),
    [("", "dog dog dog"), (",temperature=1", "dog cat dog"), (",cache=false", "dog cat rat")],
)
def test_the_cache_answers_what_was_asked_before(seated, script, parameters, answers):
    script("dog", "cat", "rat")
    writers = (seated(SCRIPTED.format(parameters), seed) for seed in (0, 1, 0))
    assert [writer.answer("Pets", "Best") for writer in writers] == answers.split()
