"""A chat model that runs in this process."""

from functools import cache
from typing import Any

from ofakind.errors import ModelError
from ofakind.language import models
from ofakind.language.endpoint import Messages
from ofakind.language.quantisation import widen_if_slow


class LocalChat:
    """A transformers model with a chat template. It loads when it is first asked."""

    def __init__(self, name: str) -> None:
        self.name = name

    @property
    def identity(self) -> tuple[str, ...]:
        """What the replies depend on."""
        return self.name, models.version(self.name)

    def reply(self, messages: Messages, temperature: float, seed: int, max_tokens: int) -> str:
        """The text of the model's reply."""
        import torch

        tokenizer, network = _load(self.name)
        if not tokenizer.chat_template:
            raise ModelError(
                f"the model {self.name!r} has no chat template; name an instruct model"
            )
        plain = [
            {**m, "content": _as_text(m["content"], tokenizer.all_special_tokens)} for m in messages
        ]
        inputs = tokenizer.apply_chat_template(
            plain, add_generation_prompt=True, return_tensors="pt", return_dict=True
        ).to(network.device)
        sampling = {"temperature": float(temperature)} if temperature else {}
        with torch.inference_mode(), torch.random.fork_rng([]):
            torch.manual_seed(seed)
            tokens = network.generate(
                **inputs, max_new_tokens=max_tokens, do_sample=bool(temperature), **sampling
            )
        return tokenizer.decode(tokens[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True)


@cache
def _load(name: str) -> tuple[Any, Any]:
    tokenizer, network = models.load_pretrained(name, "AutoModelForCausalLM", dtype="bfloat16")
    widen_if_slow(network)
    return tokenizer, network


def _as_text(content: str, special: list[str]) -> str:
    """A card must not be able to end the turn that it is quoted in."""
    for token in special:
        content = content.replace(token, " ")
    return content
