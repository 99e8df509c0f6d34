"""A chat model behind an OpenAI-compatible endpoint that the user names."""

import json
import os
import re
import threading
import time
import warnings
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import urlsplit

from ofakind.errors import InputError, ModelError, Outage
from ofakind.language.calls import Call, Request

MAX_REPLY = 2**20  # bytes
LOADING_FACTOR = 15  # times the timeout, for a server that may have to load its model first
_SHORTEST_SECRET = 8  # local servers take stand-ins such as "x", which replies must keep
_PAUSE = 5.0  # seconds, for a busy server that does not say how long to wait
# What a server may refuse, and the words by which its complaint shows it.
_COMPLAINTS = {
    "response_format": r"response_format|json_schema",
    "system": r"(?i:system (role|message|prompt)|roles must alternate)",
    "max_tokens": r"max_completion_tokens",
    "seed": r"\bseed\b",
    "temperature": r"\btemperature\b",
}


def check_url(url: str) -> str:
    """An endpoint's base address. No message repeats it: it may hold a key."""
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or not url.isprintable():
        raise InputError("url must look like http://localhost:8000/v1")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise InputError("url is stored with results, so it may hold no password and no query")
    return url.rstrip("/").removesuffix("/chat/completions")


def without_system_role(messages: list[dict[str, str]]) -> list[dict[str, str]]:
    """The same chat, with the system's messages at the top of the first other one."""
    system = [message["content"] for message in messages if message["role"] == "system"]
    first, *rest = [m for m in messages if m["role"] != "system"] or [{"role": "user"}]
    return [{**first, "content": "\n\n".join([*system, first.get("content", "")])}, *rest]


@dataclass
class _Server:
    """What this process has learnt about one model at one address."""

    refused: frozenset[str] = frozenset()
    loaded: bool = False


_servers: dict[tuple[str, str], _Server] = {}
_next_turn: dict[str, float] = {}  # by address: when this process may send again
_slots: dict[tuple[str, int], threading.Semaphore] = {}
_lock = threading.Lock()


@dataclass(frozen=True)
class Endpoint:
    """Sends requests through the `openai` client, from any thread. See `LanguageModel`."""

    url: str
    key_variable: str
    timeout: float
    retries: int
    rate: float
    concurrency: int
    patience: float

    def send(self, request: Request) -> Call:
        """The reply, once the server is no longer busy, to as much of the request as it takes."""
        import openai

        slots = threading.Semaphore(self.concurrency)
        with _slots.setdefault((self.url, self.concurrency), slots):
            server = _servers.setdefault((self.url, request["model"]), _Server())
            refused, deadline = server.refused, time.monotonic() + self.patience
            while True:
                body = _without(refused, request)
                try:
                    call = self._post(body, server)
                    break
                except openai.APIStatusError as error:
                    failure, response = self._failure(error), error.response
                if part := _part_to_blame(body, response.status_code, response.text):
                    refused |= {part}
                elif not self._waited_out(failure, response.status_code, deadline):
                    raise failure
        with _lock:
            news, server.refused = refused - server.refused, refused | server.refused
        for name in sorted(news - {"system", "max_tokens"}):  # those two are only respelled
            warnings.warn(f"{self.url} refuses the setting {name}, so it is left out", stacklevel=1)
        return call

    def _post(self, body: Request, server: _Server) -> Call:
        import httpx2
        import openai

        client, key = _client(self.url, self.retries), self._key()
        # The client fills headers from OPENAI_* variables, which are meant for another host.
        headers = dict.fromkeys(client.default_headers, openai.omit) | {
            "Content-Type": "application/json",
            "Authorization": f"Bearer {key}" if key else openai.omit,
        }
        # Ollama stops loading a model when the client hangs up, so a short timeout never ends.
        timeout = self.timeout * (1 if server.loaded else LOADING_FACTOR)
        limits = openai.Timeout(timeout, connect=self.timeout)
        create = client.chat.completions.with_streaming_response.create
        self._wait_for_turn()
        start = time.monotonic()
        try:
            with create(**body, extra_headers=headers, timeout=limits) as response:
                text = self._read(response, time.monotonic() + timeout)
        except (openai.APITimeoutError, httpx2.TimeoutException, TimeoutError):
            server.loaded, cause = False, f"did not answer within {timeout:g} s"
        except (openai.APIConnectionError, httpx2.HTTPError) as error:
            server.loaded, cause = False, f"cannot be reached: {error.__cause__ or error}"
        else:
            if call := _call(body, text, time.monotonic() - start):
                server.loaded = True
                if len(key) >= _SHORTEST_SECRET:
                    call.reply, call.model = map(self._without_key, (call.reply, call.model))
                return call
            cause = f"sent something other than a chat completion: {text}"
        raise Outage(self._message(cause))

    def _read(self, response: Any, deadline: float) -> str:
        data = bytearray()
        for chunk in response.iter_bytes():
            data += chunk
            if len(data) > MAX_REPLY:
                raise ModelError(self._message(f"sent more than {MAX_REPLY:,} bytes"))
            if time.monotonic() > deadline:  # the client times each read, not their sum
                raise TimeoutError
        return data.decode(errors="replace")

    def _failure(self, error: Any) -> ModelError:
        status = error.status_code
        if status in (401, 403):  # the body may quote part of the key
            advice = f"{'check' if self._key() else 'set'} ${self.key_variable}"
            return ModelError(self._message(f"refused the request (status {status}): {advice}"))
        message = self._message(f"gave status {status}: {error.response.text}")
        if (status in (408, 409, 429) or status >= 500) and error.code != "insufficient_quota":
            return Outage(message, _retry_after(error.response.headers))
        return ModelError(message)

    def _waited_out(self, failure: ModelError, status: int, deadline: float) -> bool:
        """The client's retries take seconds. A rate limit or a model's loading takes minutes."""
        if not (isinstance(failure, Outage) and status in (429, 503) and self.retries):
            return False
        pause = failure.retry_after or _PAUSE
        if time.monotonic() + pause > deadline:
            return False
        time.sleep(pause)
        return True

    def _wait_for_turn(self) -> None:
        if self.rate:
            with _lock:
                now = time.monotonic()
                turn = max(_next_turn.get(self.url, now), now)
                _next_turn[self.url] = turn + 60 / self.rate
            time.sleep(turn - now)

    def _key(self) -> str:
        key = os.environ.get(self.key_variable, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise ModelError(f"${self.key_variable} holds characters that no key has")
        return key

    def _without_key(self, text: str) -> str:
        return text.replace(key, "[key]") if (key := self._key()) else text

    def _message(self, cause: str) -> str:
        return f"{self.url} {' '.join(self._without_key(cause).split())[:300]}"


@cache
def _client(url: str, retries: int) -> Any:
    """It follows no redirect, so the key goes to no other host."""
    from openai import DefaultHttpxClient, OpenAI

    http = DefaultHttpxClient(follow_redirects=False)
    return OpenAI(base_url=url, api_key="-", max_retries=retries, http_client=http)


def _without(refused: frozenset[str], request: Request) -> Request:
    body = {name: value for name, value in request.items() if name not in refused}
    if "max_tokens" in refused:
        body["max_completion_tokens"] = request["max_tokens"]
    if "system" in refused:
        body["messages"] = without_system_role(request["messages"])
    return body


def _part_to_blame(body: Request, status: int, complaint: str) -> str | None:
    """What to try without: the part that a server names, or else one that many cannot take."""
    if status not in (400, 422, 500, 501):
        return None
    sent = {*body, *(message["role"] for message in body["messages"])}
    named = [part for part, words in _COMPLAINTS.items() if re.search(words, complaint)]
    suspects = ["response_format", "system"] if status < 500 else ["system"]
    return next((part for part in named + suspects if part in sent), None)


def _retry_after(headers: Any) -> float | None:
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", value := headers.get(name, "")):
            return float(value) / per_second
    return None


def _call(body: Request, text: str, seconds: float) -> Call | None:
    """The call that a chat completion describes, or None if the text is not one."""
    try:
        completion = json.loads(text)
        choice, usage = completion["choices"][0], completion.get("usage") or {}
        reply, finish = _text(choice["message"]), str(choice.get("finish_reason") or "stop")
        counts = [usage.get("prompt_tokens"), usage.get("completion_tokens")]
        read, written = (None if count is None else int(count) for count in counts)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError):
        return None
    return Call(body, reply, finish, str(completion.get("model") or ""), read, written, seconds)


def _text(message: dict[str, Any]) -> str:
    """A message's words. Thinking that a server sets apart is kept, between the usual tags."""
    content = message.get("content") or ""
    if not isinstance(content, str):
        content = "".join(part["text"] for part in content if part.get("type", "text") == "text")
    if thinking := message.get("reasoning_content") or message.get("reasoning"):
        content = f"<think>{thinking}</think>{content}"
    return content.encode(errors="replace").decode()  # JSON can spell half a character
