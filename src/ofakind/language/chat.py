"""The client for a language model, at an endpoint or in this process."""

import json
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any, TypeVar

from ofakind.checks import in_range, whole
from ofakind.clock import off_the_clock
from ofakind.errors import InputError
from ofakind.language import local_chat, models
from ofakind.language.cache import DiskCache
from ofakind.language.calls import Call, Request, on_the_record
from ofakind.language.endpoint import Endpoint, check_url
from ofakind.language.model_cache import ModelCache
from ofakind.language.replies import InvalidReply, without_thinking

T = TypeVar("T")
Messages = Sequence[Mapping[str, str]]
Schema = Mapping[str, Any]

MAX_CONCURRENCY = 256
_QUOTED = 500  # characters of an invalid reply that a model is shown again


@dataclass(eq=False)
class LanguageModel:
    """`model` at the OpenAI-compatible `url`, or a local transformers model without `url`.

    Args:
        max_tokens: for one reply, with any thinking.
        timeout: seconds for one request.
        retries: further tries of a request that failed in a way that may pass.
        rate: requests a minute for each process; 0 for no limit.
        cache: whether a request that was made before is answered from disk.
        key_variable: the environment variable that holds the key.
        concurrency: how many requests may be under way at once.
        patience: seconds to wait out a rate limit, or a server that is loading.
        reasks: how often `ask` asks again after an invalid reply.
        structured: whether to send a JSON schema, where one is given.
        input_price, output_price: for a million tokens.
    """

    model: str = ""
    url: str = ""
    temperature: float = 0.0
    max_tokens: int = 24
    timeout: float = 20.0
    retries: int = 3
    rate: float = 0.0
    cache: bool = True
    key_variable: str = "OFAKIND_LLM_KEY"
    concurrency: int = 1
    patience: float = 120.0
    reasks: int = 2
    structured: bool = True
    input_price: float = 0.0
    output_price: float = 0.0

    def __post_init__(self) -> None:
        if self.url and check_url(self.url) and not self.model:
            raise InputError("name the endpoint's model too, as in url=...,model=...")
        if not re.fullmatch("[A-Z_][A-Z0-9_]*", self.key_variable):
            raise InputError("key_variable is the name of an environment variable, not the key")
        in_range("temperature", self.temperature, 0, 2)
        in_range("timeout", self.timeout, 0.001, 3600)
        for name in ("rate", "patience", "input_price", "output_price"):
            in_range(name, getattr(self, name), 0)
        whole("max_tokens", self.max_tokens, 1)
        whole("retries", self.retries, 0, 20)
        whole("reasks", self.reasks, 0, 20)
        whole("concurrency", self.concurrency, 1, MAX_CONCURRENCY)

    @property
    def model_name(self) -> str:
        """`model`, or the default local one."""
        return self.model or models.model_name("chat")

    def reply(self, messages: Messages, *, seed: int = 0, schema: Schema | None = None) -> Call:
        """One call, on the record. Raises `Outage` if the endpoint stays busy or down."""
        request: Request = {
            "model": self.model_name,
            "messages": [dict(message) for message in messages],
            "temperature": float(self.temperature),
            "seed": seed,
            "max_tokens": int(self.max_tokens),
        }
        if schema and self.structured:
            named = {"name": "reply", "strict": True, "schema": schema}
            request["response_format"] = {"type": "json_schema", "json_schema": named}
        return on_the_record(request, partial(self._fetch, request))

    def ask(
        self,
        messages: Messages,
        parse: Callable[[str], T],
        *,
        seed: int = 0,
        schema: Schema | None = None,
    ) -> T | None:
        """What `parse` makes of the first valid reply, or None when the re-asks run out.

        `parse` gets a reply without its thinking, and raises `InvalidReply` with the reason. The
        model is then told that reason, under the same settings.
        """
        for _ in range(self.reasks + 1):
            call = self.reply(messages, seed=seed, schema=schema)
            said = without_thinking(call.reply)
            try:
                _check_finished(call)
                return parse(said)
            except InvalidReply as error:
                call.invalid = str(error)
            # What was cut off may be thinking that never reached its closing tag.
            shown = said[-_QUOTED:] if call.finish_reason != "length" else ""
            again = f"That reply is invalid: {call.invalid}. Try again, in the format asked for."
            messages = [
                *messages,
                {"role": "assistant", "content": shown or "..."},
                {"role": "user", "content": again},
            ]
        call.fallback = True
        advice = " If it thinks aloud, raise max_tokens." * (call.finish_reason == "length")
        warnings.warn(f"{self.model_name} gave no valid reply to a question.{advice}", stacklevel=1)
        return None

    @off_the_clock()
    def _fetch(self, request: Request) -> Call:
        fresh: list[Call] = []

        def send(_: list[str]) -> list[bytes]:
            fresh.append(self._endpoint().send(request) if self.url else local_chat.send(request))
            return [json.dumps(asdict(fresh[0])).encode()]

        if self.url:
            store: DiskCache | ModelCache = DiskCache(
                "chat", check_url(self.url), enabled=self.cache
            )
        else:
            store = ModelCache("chat", self.model_name, enabled=self.cache)
        (stored,) = store.fetch([json.dumps(request)], send)
        call = fresh[0] if fresh else Call(**json.loads(stored) | {"cached": True, "seconds": 0.0})
        call.cost = self._cost(call)
        return call

    def _cost(self, call: Call) -> float | None:
        read, written = call.prompt_tokens, call.completion_tokens
        if not (self.input_price or self.output_price) or read is None or written is None:
            return None
        return 0.0 if call.cached else (read * self.input_price + written * self.output_price) / 1e6

    def _endpoint(self) -> Endpoint:
        limits = self.timeout, self.retries, self.rate, self.concurrency, self.patience
        return Endpoint(check_url(self.url), self.key_variable, *limits)


def object_of(properties: Mapping[str, Schema]) -> Schema:
    """The JSON schema of an object with just these keys, as strict servers want it."""
    keys = {"properties": dict(properties), "required": list(properties)}
    return {"type": "object", **keys, "additionalProperties": False}


def _check_finished(call: Call) -> None:
    if call.finish_reason == "length":
        raise InvalidReply("it was too long, and was cut off")
    if call.finish_reason in ("content_filter", "abort", "error"):
        raise InvalidReply(f"the server cut it off ({call.finish_reason})")
