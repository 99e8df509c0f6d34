"""A chat model behind an OpenAI-compatible endpoint that the user names."""

import json
import os
import re
import time
import warnings
from collections.abc import Sequence
from functools import cache
from typing import Any
from urllib.parse import urlsplit

from ofakind.errors import InputError, ModelError

Messages = Sequence[dict[str, str]]

_next_turn: dict[str, float] = {}  # by address: when this process may send again
_refused: dict[tuple[str, ...], set[str]] = {}  # by address and model: settings that it rejects
# The word by which a server's complaint shows that it does not take a setting.
_COMPLAINTS = {"max_completion_tokens": "max_tokens", "seed": "seed", "temperature": "temperature"}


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


class Endpoint:
    """Sends chats, at most `rate` a minute, through the `openai` client, which retries."""

    def __init__(
        self, url: str, model: str, key_variable: str, timeout: float, retries: int, rate: float
    ) -> None:
        self.url, self.model, self._key_variable = check_url(url), model, key_variable
        self._timeout, self._retries, self._rate = timeout, retries, rate

    @property
    def identity(self) -> tuple[str, ...]:
        """What the replies depend on."""
        return f"{self.url}/chat/completions", self.model

    def reply(self, messages: Messages, temperature: float, seed: int, max_tokens: int) -> str:
        """The text of the model's reply."""
        import openai

        settings = {"temperature": temperature, "seed": seed, "max_tokens": max_tokens}
        while True:
            self._wait_for_turn()
            try:
                return self._without_key(self._post(self._body(messages, settings)))
            except openai.APITimeoutError:
                cause = f"did not answer within {self._timeout:g} s"
            except openai.APIConnectionError as error:
                cause = f"cannot be reached: {error.__cause__}"
            except (openai.AuthenticationError, openai.PermissionDeniedError) as error:
                advice = f"{'check' if self._key() else 'set'} ${self._key_variable}"
                cause = f"refused the request (status {error.status_code}): {advice}"
            except openai.APIStatusError as error:
                if error.status_code in (400, 422) and self._give_way(error.response.text):
                    continue
                cause = f"gave status {error.status_code}: {error.response.text}"
            except (json.JSONDecodeError, LookupError, TypeError, AttributeError):
                cause = "sent something other than a chat completion"
            raise ModelError(f"{self.url} {' '.join(self._without_key(cause).split())[:300]}")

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
        from openai import omit

        client, key = _client(self.url, self._timeout, self._retries), self._key()
        # The client fills headers from OPENAI_* variables, which are meant for another host.
        headers = dict.fromkeys(client.default_headers, omit) | {
            "Content-Type": "application/json",
            "Authorization": f"Bearer {key}" if key else omit,
        }
        reply = client.chat.completions.create(**body, extra_headers=headers)
        content = reply.choices[0].message.content or ""
        return content if isinstance(content, str) else "".join(p.get("text", "") for p in content)


@cache
def _client(url: str, timeout: float, retries: int) -> Any:
    """It follows no redirect, so the key goes to no other host."""
    from openai import DefaultHttpxClient, OpenAI

    http = DefaultHttpxClient(follow_redirects=False)
    return OpenAI(base_url=url, api_key="-", timeout=timeout, max_retries=retries, http_client=http)
