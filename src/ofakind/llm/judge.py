"""A language model that settles the matcher's close calls."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context, copy_context
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Self

from ofakind.bots.registry import read_parameters
from ofakind.errors import InputError
from ofakind.language.chat import LanguageModel, object_of
from ofakind.language.replies import InvalidReply, last_object, quoted
from ofakind.resources import resource
from ofakind.rulings.ruling import Ruling

if TYPE_CHECKING:
    from ofakind.matcher import Dispute

Prompt = tuple[str, str]  # a category and an adjective
Pair = tuple[str, str]

PAIRS_PER_CALL = 40
ANSWERS_PER_CALL = 200
VERDICTS = {"same": True, "different": False, "unsure": None}


@dataclass(eq=False)
class ModelJudge(LanguageModel):
    """Rules on pairs of answers, with one call for each prompt. See `LanguageModel`."""

    max_tokens: int = 2048
    timeout: float = 120.0

    @classmethod
    def from_spec(cls, spec: str) -> Self:
        """The judge that a text such as `url=...,model=...` describes."""
        parameters = read_parameters(spec, cls, "the judge")
        if not parameters.get("model"):
            raise InputError("the judge needs a model, as in url=...,model=... or model=...")
        return cls(**parameters)

    def settle(
        self, disputes: Iterable["Dispute"], answers: Mapping[Prompt, Sequence[str]] | None = None
    ) -> list[Ruling]:
        """A ruling, marked as this model's, on each dispute that it is sure of.

        `answers` has all that was written for each `(category, adjective)`, as context.
        """
        pairs: dict[Prompt, list[Pair]] = {}
        asked = set()
        for each in disputes:
            a, b = each.a.strip(), each.b.strip()
            if not a or not b or a == b:
                continue
            question = Ruling(a, b, True, each.category, model=self.model_name).question
            if question not in asked:  # a ruling holds for the whole category
                asked.add(question)
                pairs.setdefault((each.category, each.adjective), []).append((a, b))
        return [
            Ruling(*pair, same, category, model=self.model_name)
            for ((category, _), pair), same in self._verdicts(pairs, answers or {}).items()
            if same is not None
        ]

    def compare(self, pairs: Iterable[tuple[str, str, str]]) -> list[bool | None]:
        """Whether each `(a, b, category)` matches; None where the model does not say."""
        keys = [((category, ""), (a, b)) for a, b, category in pairs]
        by_prompt: dict[Prompt, list[Pair]] = {}
        for prompt, pair in dict.fromkeys(keys):
            by_prompt.setdefault(prompt, []).append(pair)
        verdicts = self._verdicts(by_prompt, {})
        return [verdicts[key] for key in keys]

    def _verdicts(
        self, pairs: Mapping[Prompt, list[Pair]], answers: Mapping[Prompt, Sequence[str]]
    ) -> dict[tuple[Prompt, Pair], bool | None]:
        calls = [
            partial(self._call, prompt, some[at : at + PAIRS_PER_CALL], answers.get(prompt, ()))
            for prompt, some in pairs.items()
            for at in range(0, len(some), PAIRS_PER_CALL)
        ]
        if self.concurrency == 1:
            return {key: same for call in calls for key, same in call().items()}
        with ThreadPoolExecutor(self.concurrency) as pool:
            found = pool.map(Context.run, [copy_context() for _ in calls], calls)
            return {key: same for verdicts in found for key, same in verdicts.items()}

    def _call(
        self, prompt: Prompt, pairs: list[Pair], answers: Sequence[str]
    ) -> dict[tuple[Prompt, Pair], bool | None]:
        numbered = {str(number): pair for number, pair in enumerate(pairs, 1)}
        written = dict.fromkeys(answer.strip() for answer in answers if answer.strip())
        context = sorted(list(written)[:ANSWERS_PER_CALL])
        data = {"category": prompt[0], "adjective": prompt[1], "answers": context}
        messages = [
            {"role": "system", "content": resource("data", "llm", "judge.txt").read_text("utf-8")},
            {"role": "user", "content": quoted(data | {"pairs": numbered})},
        ]
        schema = object_of({n: {"type": "string", "enum": list(VERDICTS)} for n in numbered})
        said = self.ask(messages, partial(_read, list(numbered)), schema=schema) or {}
        return {(prompt, pair): said.get(number) for number, pair in numbered.items()}


def _read(numbers: list[str], reply: str) -> dict[str, bool | None]:
    # Only the object that ends the reply counts: an earlier one may be a player's answer, quoted.
    found = last_object(reply) if reply.rstrip("`\n ").endswith("}") else None
    if found is None:
        raise InvalidReply("it does not end with a JSON object")
    said = {number: str(verdict).strip().lower() for number, verdict in found.items()}
    if said.keys() != set(numbers) or not set(said.values()) <= VERDICTS.keys():
        raise InvalidReply(
            f'its keys must be "1" to "{len(numbers)}", each with "same", "different" or "unsure"'
        )
    return {number: VERDICTS[verdict] for number, verdict in said.items()}
