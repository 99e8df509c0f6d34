"""The writer that asks a language model."""

import json
import re
import warnings
from collections.abc import Mapping, Sequence
from functools import cache

from ofakind.bots.writers.forecast import Candidate
from ofakind.bots.writers.informed import InformedWriter
from ofakind.bots.writers.ranker.wording import answer_key, question
from ofakind.bots.writers.replies import extract_answer
from ofakind.checks import in_range, whole
from ofakind.errors import InputError
from ofakind.games.three_of_a_kind import View
from ofakind.language import models
from ofakind.language.cache import DiskCache
from ofakind.language.chat import LocalChat
from ofakind.language.endpoint import Endpoint, Messages, check_url
from ofakind.language.fingerprints import fingerprint

_TASK = "Give the answer that most people would give. Reply with one to three words."
_EXAMPLE = ("Name the tallest zoo animal.", "giraffe")
_ASKS = 3  # for one space, if the replies are empty, rambling or repeats
_RETRY_TEMPERATURE = 0.7


class LanguageModelWriter(InformedWriter):
    """Asks a language model: `model` at the OpenAI-compatible `url`, or a local one without `url`.

    The key is read from the environment variable that `key_variable` names. `timeout` is in
    seconds for one request, and `rate` in requests a minute for each process, 0 for no limit.
    With `cache`, a question that was asked before costs nothing.
    """

    name = "llm"

    def __init__(
        self,
        model: str = "",
        url: str = "",
        temperature: float = 0.0,
        max_tokens: int = 24,
        timeout: float = 20.0,
        retries: int = 3,
        rate: float = 0.0,
        cache: bool = True,
        key_variable: str = "OFAKIND_LLM_KEY",
    ) -> None:
        if url and check_url(url) and not model:
            raise InputError("name the endpoint's model too, as in llm[url=...,model=...]")
        if not re.fullmatch("[A-Z_][A-Z0-9_]*", key_variable):
            raise InputError("key_variable is the name of an environment variable, not the key")
        self.model, self.url, self.cache, self.key_variable = model, url, cache, key_variable
        self.temperature = in_range("temperature", temperature, 0, 2)
        self.max_tokens = whole("max_tokens", max_tokens, 1)
        self.timeout = in_range("timeout", timeout, 0.001, 3600)
        self.retries = whole("retries", retries, 0, 20)
        self.rate = in_range("rate", rate, 0)

    def prepare(self) -> None:
        super().prepare()
        _replies(self._chat().identity, self.cache)

    def model_versions(self) -> Mapping[str, str]:
        own = {} if self.url else {"chat": fingerprint(models.model_name("chat", self.model))}
        return {**super().model_versions(), **own}

    def candidates(self, category: str, adjective: str, count: int = 5) -> list[Candidate]:
        return []  # a chat gives no probabilities, and the ranker's are not this writer's

    def answer(self, category: str, adjective: str) -> str:
        return self._ask(category, adjective, [])

    def write(self, view: View) -> Sequence[str]:
        card: list[str] = []
        for adjective in view.adjectives:
            card.append(self._ask(view.category, adjective, card))
        return card

    def _ask(self, category: str, adjective: str, card: list[str]) -> str:
        """An answer that is neither on the card nor a word of the prompt, or else a blank."""
        barred = {answer_key(text) for text in (*card, category, adjective)}
        asked = question(category, adjective)
        for attempt in range(_ASKS):
            heat = max(self.temperature, _RETRY_TEMPERATURE) if attempt else self.temperature
            seed = self.rng.getrandbits(31) if self.temperature else attempt
            answer = extract_answer(self._reply(_messages(asked), heat, seed))
            if answer and answer_key(answer) not in barred:
                return answer
            asked += f" Do not say {answer}." if answer else " No sentence, please."
        warnings.warn(
            f"llm left a space blank after {_ASKS} replies with no new answer. "
            "If the model reasons before it replies, raise max_tokens.",
            stacklevel=1,
        )
        return ""

    def _reply(self, messages: Messages, temperature: float, seed: int) -> str:
        chat, request = self._chat(), (messages, float(temperature), seed, self.max_tokens)
        (stored,) = _replies(chat.identity, self.cache).fetch(
            [json.dumps(request)], lambda _: [chat.reply(*request).encode(errors="replace")]
        )
        return stored.decode()

    def _chat(self) -> Endpoint | LocalChat:
        if not self.url:
            return LocalChat(models.model_name("chat", self.model))
        limits = self.timeout, self.retries, self.rate
        return Endpoint(self.url, self.model, self.key_variable, *limits)


def _messages(asked: str) -> Messages:
    return [
        {"role": "system", "content": _TASK},
        {"role": "user", "content": _EXAMPLE[0]},
        {"role": "assistant", "content": _EXAMPLE[1]},
        {"role": "user", "content": asked},
    ]


@cache
def _replies(identity: tuple[str, ...], enabled: bool) -> DiskCache:
    return DiskCache("chat", *identity, enabled=enabled)
