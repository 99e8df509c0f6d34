"""A chat model behind an OpenAI-compatible endpoint that the user names."""

import json
import os
import re
import time
import warnings
from collections.abc import Sequence
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any
from urllib.parse import urlsplit

from ofakind.errors import InputError, ModelError

Messages = Sequence[dict[str, str]]

MAX_REPLY = 2**20  # bytes
_FIRST_WAIT, _LONGEST_WAIT = 0.5, 60.0  # seconds before another try
_PASSING = (408, 409, 425, 429)  # statuses, beside those of 500 and up, that may go away
_next_turn: dict[str, float] = {}  # by address: when this process may send again
_refused: dict[tuple[str, ...], set[str]] = {}  # by address and model: settings that it rejects
# The word by which a server's complaint shows that it does not take a setting.
_COMPLAINTS = {"max_completion_tokens": "max_tokens", "seed": "seed", "temperature": "temperature"}


class _Failure(Exception):
    def __init__(
        self, cause: str, *, passing: bool = True, wait: float = 0.0, status: int = 0
    ) -> None:
        super().__init__(cause)
        self.passing, self.wait, self.status = passing, wait, status


def check_url(url: str) -> str:
    """The address of an endpoint's chat completions. No message repeats it: it may hold a key."""
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or not url.isprintable():
        raise InputError("url must look like http://localhost:8000/v1")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise InputError("url is stored with results, so it may hold no password and no query")
    return url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"


class Endpoint:
    """Sends chats, at most `rate` a minute, and tries again after a failure that may pass."""

    def __init__(
        self, url: str, model: str, key_variable: str, timeout: float, retries: int, rate: float
    ) -> None:
        self.url, self.model, self._key_variable = check_url(url), model, key_variable
        self._timeout, self._retries, self._rate = timeout, retries, rate

    @property
    def identity(self) -> tuple[str, ...]:
        """What the replies depend on."""
        return self.url, self.model

    def reply(self, messages: Messages, temperature: float, seed: int, max_tokens: int) -> str:
        """The text of the model's reply."""
        settings = {"temperature": temperature, "seed": seed, "max_tokens": max_tokens}
        tries = 0
        while True:
            self._wait_for_turn()
            try:
                return self._without_key(self._post(self._body(messages, settings)))
            except _Failure as failure:
                if failure.status in (400, 422) and self._give_way(str(failure)):
                    continue
                tries += 1
                if not failure.passing or tries > self._retries:
                    cause = " ".join(self._without_key(str(failure)).split())[:300]
                    times = f" ({tries} tries)" if tries > 1 else ""
                    raise ModelError(f"{self.url} {cause}{times}") from None
                time.sleep(min(max(failure.wait, _FIRST_WAIT * 2 ** (tries - 1)), _LONGEST_WAIT))

    def _body(self, messages: Messages, settings: dict[str, float]) -> dict[str, Any]:
        refused = _refused.get(self.identity, set())
        taken = {name: value for name, value in settings.items() if name not in refused}
        if "max_tokens" in refused:
            taken["max_completion_tokens"] = settings["max_tokens"]
        return {"model": self.model, "messages": messages, "stream": False, **taken}

    def _give_way(self, complaint: str) -> bool:
        """Stop sending a setting that the server complains of. False if there is no such one."""
        refused = _refused.setdefault(self.identity, set())
        for word, name in _COMPLAINTS.items():
            if name not in refused and re.search(rf"\b{word}\b", complaint):
                refused.add(name)
                if name == word:
                    message = f"{self.url} refuses the setting {name}, so it is left out"
                    warnings.warn(message, stacklevel=1)
                return True
        return False

    def _key(self) -> str:
        key = os.environ.get(self._key_variable, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise InputError(f"${self._key_variable} holds characters that no key has")
        return key

    def _without_key(self, text: str) -> str:
        return text.replace(key, "[key]") if (key := self._key()) else text

    def _wait_for_turn(self) -> None:
        if self._rate:
            time.sleep(max(_next_turn.get(self.url, 0.0) - time.monotonic(), 0.0))
            _next_turn[self.url] = time.monotonic() + 60 / self._rate

    def _post(self, body: dict[str, Any]) -> str:
        import httpx

        headers = {"Content-Type": "application/json"}
        if key := self._key():
            headers["Authorization"] = f"Bearer {key}"
        deadline, data = time.monotonic() + self._timeout, b""
        try:
            with _client().stream(
                "POST", self.url, content=json.dumps(body), headers=headers, timeout=self._timeout
            ) as response:
                for chunk in response.iter_bytes():
                    data += chunk
                    if len(data) > MAX_REPLY:
                        raise _Failure(f"sent more than {MAX_REPLY:,} bytes", passing=False)
                    if time.monotonic() > deadline:  # httpx times each read, not their sum
                        raise httpx.ReadTimeout("")
        except httpx.TimeoutException:
            raise _Failure(f"did not answer within {self._timeout:g} s") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise _Failure(f"cannot be reached: {error}") from None
        status, text = response.status_code, data.decode(errors="replace")
        if status in (401, 403):  # the body may quote part of the key
            advice = f"check ${self._key_variable}" if key else f"set ${self._key_variable}"
            raise _Failure(f"refused the request (status {status}): {advice}", passing=False)
        if status != 200:
            wait = _seconds(response.headers.get("Retry-After", "0"))
            passing = status in _PASSING or status >= 500
            cause = f"gave status {status}: {text}"
            raise _Failure(cause, passing=passing, wait=wait, status=status)
        return _content(text)


@cache
def _client() -> Any:
    """It follows no redirect, so the key goes to no other host."""
    import httpx

    return httpx.Client(follow_redirects=False)


def _seconds(retry_after: str) -> float:
    if retry_after.isdecimal():
        return float(retry_after)
    try:
        return (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds()
    except (ValueError, TypeError):
        return 0.0


def _content(text: str) -> str:
    try:
        content = json.loads(text)["choices"][0]["message"].get("content") or ""
        return content if isinstance(content, str) else "".join(p.get("text", "") for p in content)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise _Failure(f"sent something other than a chat completion: {text}") from None
