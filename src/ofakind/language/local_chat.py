"""A chat model that runs in this process."""

import threading
import time
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import islice, takewhile
from operator import eq
from typing import Any

from ofakind.errors import ModelError
from ofakind.language import models
from ofakind.language.calls import Call, Request
from ofakind.language.endpoint import without_system_role
from ofakind.language.quantisation import widen_if_slow

# A prompt is always read in the same blocks, so that a reply does not depend on how many of them
# were kept from the prompt before.
_BLOCK = 64  # tokens
_one_at_a_time = threading.Lock()


def send(request: Request) -> Call:
    """The reply of the transformers model that a request names. It loads when first asked."""
    with _one_at_a_time:
        model = _model(request["model"])
        try:
            return model.reply(request)
        except (RuntimeError, ValueError, TypeError) as error:  # no fault of the bot's play
            raise ModelError(f"the model {model.name!r} cannot run: {error}") from error


class _Model:
    def __init__(self, name: str) -> None:
        self.name = name
        self.tokenizer, self.network = models.load_pretrained(
            name, "AutoModelForCausalLM", dtype="bfloat16"
        )
        if not self.tokenizer.chat_template:
            raise ModelError(f"the model {name!r} has no chat template; name an instruct model")
        widen_if_slow(self.network)
        ends = self.network.generation_config.eos_token_id
        ends = {self.tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        self.ends = sorted(ends - {None})
        self._kept: tuple[list[int], Any] = [], None  # the last prompt, and its keys and values

    def reply(self, request: Request) -> Call:
        import torch
        from jinja2 import TemplateError

        start, most = time.monotonic(), request["max_tokens"]
        try:
            prompt = self._tokens(request["messages"])
        except TemplateError:
            request = request | {"messages": without_system_role(request["messages"])}
            with models.loading(self.name):
                prompt = self._tokens(request["messages"])
        room = getattr(self.network.config, "max_position_embeddings", None)
        if room and len(prompt) >= room:
            raise ModelError(
                f"the prompt has {len(prompt):,} tokens, and the model {self.name!r} reads "
                f"{room:,}; lower history"
            )
        with torch.inference_mode():
            written = list(islice(self._generate(prompt, request), most))
        ended = written[-1] in self.ends
        text = self.tokenizer.decode(written[:-1] if ended else written)
        counts, seconds = (len(prompt), len(written)), time.monotonic() - start
        return Call(request, text, "stop" if ended else "length", self.name, *counts, seconds)

    def _tokens(self, messages: list[dict[str, str]]) -> list[int]:
        plain = [{**message, "content": self._as_text(message["content"])} for message in messages]
        chat = self.tokenizer.apply_chat_template(
            plain, add_generation_prompt=True, return_dict=True
        )
        return list(chat["input_ids"])

    def _as_text(self, content: str) -> str:
        """A card must not be able to end the turn that it is quoted in."""
        for token in self.tokenizer.all_special_tokens:
            content = content.replace(token, " ")
        return content

    def _generate(self, prompt: list[int], request: Request) -> Iterator[int]:
        """Tokens up to the end of the turn."""
        import torch

        rng = torch.Generator().manual_seed(request["seed"])
        grammar, state = self._grammar(request), self._read(prompt)
        unread: list[int] = []
        while not unread or unread[-1] not in self.ends:
            if grammar and grammar.is_stopped():
                yield self.ends[0]
                return
            if not (tokens := grammar.compute_ff_tokens() if grammar else []):  # none is forced
                if unread:
                    state, unread = self._forward(unread, state.cache), []
                tokens = [_sample(state.logits[0, -1], grammar, request["temperature"], rng)]
            if grammar and not grammar.consume_tokens(tokens):
                raise ModelError(
                    f"the schema cannot be used: {grammar.get_error().splitlines()[0]}"
                )
            unread += tokens
            yield from tokens

    def _read(self, prompt: list[int]) -> Any:
        """The network's output for a prompt. Prompts of one game start alike, so blocks recur."""
        from transformers.cache_utils import DynamicLayer

        (last, past), self._kept = self._kept, ([], None)
        done = sum(takewhile(bool, map(eq, last, prompt[:-1]))) // _BLOCK * _BLOCK
        if done and all(type(layer) is DynamicLayer for layer in past.layers):
            past.crop(done - past.get_seq_length())
        else:
            done, past = 0, None
        for start in range(done, len(prompt), _BLOCK):
            state = self._forward(prompt[start : start + _BLOCK], past)
            past = state.cache
        self._kept = prompt[:-1], past
        return state

    def _forward(self, tokens: list[int], past: Any) -> Any:
        import torch

        ids = torch.tensor([tokens], device=self.network.device)
        return self.network(ids, cache=past, use_cache=True, logits_to_keep=1)

    def _grammar(self, request: Request) -> Any:
        """What allows only the tokens that keep to the request's JSON schema, if it has one."""
        from llguidance import LLMatcher

        if "response_format" not in request:
            return None
        schema = request["response_format"]["json_schema"]["schema"]
        style: Any = {"whitespace_flexible": False, "key_separator": ": ", "item_separator": ", "}
        grammar = LLMatcher.grammar_from_json_schema(schema, style)
        return LLMatcher(self._vocabulary, grammar, log_level=0)

    @cached_property
    def _vocabulary(self) -> Any:
        from llguidance.hf import from_tokenizer

        size = self.network.get_output_embeddings().out_features
        with models.loading(self.name):
            return from_tokenizer(self.tokenizer, size, self.ends)


_model = cache(_Model)


def _sample(logits: Any, grammar: Any, temperature: float, rng: Any) -> int:
    """The next token. Only the temperature shapes the choice, whatever the model's defaults."""
    import torch

    logits = logits.float().cpu()
    if grammar:
        allowed = torch.frombuffer(bytearray(grammar.compute_logit_bias()), dtype=torch.uint8)
        logits = logits.masked_fill(allowed == 0, -torch.inf)
    if not temperature:
        return int(logits.argmax())
    return int(torch.multinomial((logits / temperature).softmax(0), 1, generator=rng))
