"""A small real model: behind a real server on loopback, and in this process."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

from ofakind import Outage, ThreeByThree
from ofakind.language import local_chat, models
from ofakind.llm import LanguageModel, ModelJudge

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
KEY = "sk-test-0123456789"
HELLO = [{"role": "user", "content": "Name a pet."}]
COLOURS = ("red", "blue", "green", "yellow", "black", "white")

pytestmark = pytest.mark.xdist_group("chat")


@pytest.fixture
def real_server(tmp_path_factory):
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


def test_it_plays_through_a_real_server_and_reruns_without_it(
    real_server, cli, seated, calls, monkeypatch, tmp_path
):
    process, url, model = real_server
    monkeypatch.setenv("OFAKIND_LLM_KEY", KEY)
    spec = f"url={url},model={model},max_tokens=12,timeout=200,retries=0,reasks=0"
    answer = seated(spec).answer("Colors", "Most Obvious")
    assert answer.lower() in COLOURS
    assert calls[0].prompt_tokens > 100 and 0 < calls[0].completion_tokens <= 12
    assert LanguageModel(model, url, max_tokens=1).reply(HELLO).finish_reason == "length"

    deal = "three-by-three", "--games", 2, "--turn-limit", 1, "--jobs", 1
    done = cli("tournament", *deal, "--table", f"llm[{spec}],random", "--out", "run", "--json")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["faults"] == 0

    process.kill()
    process.wait()
    again = cli("write", "Colors", "Most Obvious", "--bot", f"llm[{spec}]")
    assert (again.returncode, again.stdout) == (0, f"{answer}\n")
    with pytest.raises(Outage, match="cannot be reached"):
        seated(spec).answer("Tools", "Loudest")

    stored = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert stored and not any(KEY.encode() in data for data in stored)
    assert KEY not in done.stdout + done.stderr


def test_a_local_model_keeps_to_each_schema(seated, calls):
    assert (
        seated(f"model={SMALL},max_tokens=12").answer("Colors", "Most Obvious").lower() in COLOURS
    )
    game = ThreeByThree(4, 0)
    game.apply(seated(f"model={SMALL}", game="three-by-three").act(game.view()))
    ModelJudge(SMALL).compare([("sofa", "couch", "Furniture"), ("sofa", "lamp", "Furniture")])
    assert [call.invalid for call in calls] == ["", "", ""]


def test_a_local_reply_depends_on_its_seed_and_not_on_the_call_before():
    model = LanguageModel(SMALL, temperature=1.5, max_tokens=3, cache=False)
    story = [{"role": "user", "content": "Once upon a time there was a cat. " * 5 + "Go on."}]
    model.reply(HELLO)
    first, other, again = (model.reply(story, seed=seed) for seed in (1, 2, 1))
    assert first.reply == again.reply != other.reply
    assert (first.finish_reason, first.completion_tokens) == ("length", 3)


def test_a_local_template_with_no_system_role_gets_it_in_the_first_message(monkeypatch):
    tokenizer = local_chat._model(SMALL).tokenizer
    refusal = "{% if messages[0].role == 'system' %}{{ raise_exception('no') }}{% endif %}"
    monkeypatch.setattr(tokenizer, "chat_template", refusal + tokenizer.chat_template)
    call = LanguageModel(SMALL, max_tokens=1).reply([{"role": "system", "content": "Hi."}, *HELLO])
    assert call.request["messages"] == [{"role": "user", "content": "Hi.\n\nName a pet."}]
