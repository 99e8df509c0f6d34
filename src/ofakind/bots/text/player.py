"""What the two `llm` bots share: a language model that answers a text interface's questions."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ofakind.bots.base import Bot
from ofakind.bots.text.interface import HISTORY, Question, TextInterface
from ofakind.language import models
from ofakind.language.chat import LanguageModel
from ofakind.language.fingerprints import fingerprint


@dataclass(eq=False)
class TextPlayer(LanguageModel, Bot):
    """When its re-asks run out, it leaves the space blank or takes a legal action at random."""

    prompt: str = ""
    history: int | None = HISTORY

    def __post_init__(self) -> None:
        super().__post_init__()
        self.text = self.new_text()

    def new_text(self) -> TextInterface:
        """The text interface for a new game."""
        raise NotImplementedError

    def model_versions(self) -> Mapping[str, str]:
        versions = {"prompt": hashlib.sha256(self.text.template.encode()).hexdigest()[:16]}
        return versions if self.url else versions | {"chat": fingerprint(self.model_name)}

    def model_bytes(self, rules: Mapping[str, Any]) -> int:
        files = () if self.url else models.locate(self.model_name).glob(models.WEIGHTS)
        return sum(file.stat().st_size for file in files)

    def reset(self) -> None:
        self.text = self.new_text()

    def observe(self, event: Any) -> None:
        self.text.observe(event)

    def decide(self, view: Any) -> Any:
        """The action that the model's answers lead to."""
        step = self.text.question(view)
        while isinstance(step, Question):
            messages = self.text.messages(view, step)
            seed = self.rng.getrandbits(31) if self.temperature else 0
            answered = self.ask(messages, step.parse, seed=seed, schema=step.schema)
            step = step.fallback(self.rng) if answered is None else answered
        return step
