"""What a local language model would answer, once it is adapted to the way that people do."""

import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from ofakind.bots.writers.ranker import archive
from ofakind.bots.writers.ranker.boards import AMERICAN, BRITISH
from ofakind.bots.writers.ranker.network import Network
from ofakind.bots.writers.ranker.wording import question
from ofakind.language import models
from ofakind.language.completion import Adapter, Endings, completer
from ofakind.language.fingerprints import is_model
from ofakind.resources import resource

PATH = resource("models", "writer", "adapter.npz")
_PREAMBLES = {AMERICAN: "vocabulary", BRITISH: "british"}  # their folders


def model_name(chosen: str = "") -> str:
    """The chosen model, else the environment's, else the one that the adapter is fitted to."""
    return models.model_name("completion", chosen)


def ask(
    prompts: Sequence[tuple[str, str]], dialect: str, model: str, adapter: Path | None = PATH
) -> list[Endings]:
    """How the model would answer each prompt, after a few examples."""
    fitted = _adapter(adapter, model) if adapter else None
    return completer(model, preamble(dialect), fitted).complete(lines(prompts))


def preamble(dialect: str) -> str:
    """The examples."""
    return resource("data", _PREAMBLES[dialect], "preamble.txt").read_text("utf-8")


def lines(prompts: Sequence[tuple[str, str]]) -> list[str]:
    """What the model is to finish, for each prompt."""
    return [f"\n{question(*prompt)}\nAnswers:" for prompt in prompts]


@cache
def _adapter(path: Path, model: str) -> Adapter | None:
    """An adapter fits one model's states. Any other model answers as it is."""
    stored = archive.load(path)
    if not is_model(model, *archive.lines(stored["model"])):
        return None
    network = Network.of(stored)
    return Adapter(network, hashlib.sha256(network.layers[-1].tobytes()).hexdigest()[:16])
