"""The matcher, in a worker process: a model neither holds up the server nor needs threads."""

import asyncio
import secrets
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from ofakind.games.protocol import Heard, Json
from ofakind.games.three_of_a_kind.scoring import compare_round, is_blank, repeated_spaces
from ofakind.games.three_of_a_kind.transcript import Witness
from ofakind.rulings.ruling import Ruling
from ofakind.web.workers.pool import Pool, Setup
from ofakind.web.workers.process import Job

if TYPE_CHECKING:
    from ofakind.matcher import Matcher

MOST_WORKERS = 3  # each holds the models
PATIENCE = 8.0
TIME_LIMIT = 1800.0
_WARM_UP = ("sofa", "something to sit on", "comfy seat", "armchair")

_matcher: "Matcher"  # in a worker


class Matching:
    """Puts questions to `Matcher(**settings)`."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.pool, self._ahead = Pool(MOST_WORKERS, PATIENCE), asyncio.Lock()
        steps: list[tuple[str, Job]] = [
            ("Starting the matcher", partial(_start, settings)),
            ("Fetching the matcher's models, which the first time is a long download", _fetch),
            ("Loading the matcher's models", _warm_up),
        ]
        self._started, self._loaded = Setup("started", steps[:1]), Setup("loaded", steps)

    async def start(self) -> None:
        """Refuse settings that make no matcher. No model is loaded yet."""
        await self.pool.run(self._started, bool, TIME_LIMIT)

    async def load(self) -> None:
        await self.pool.run(self._loaded, bool, TIME_LIMIT)

    @property
    def progress(self) -> Json:
        """How far the models have loaded, while there is no worker that has them."""
        step, steps = self.pool.progress.get(self._loaded), self._loaded.steps
        if step is None or self.pool.has_loaded(self._loaded):
            return None
        return {"text": steps[step][0], "step": step + 1, "steps": len(steps)}

    async def run(self, job: Callable[..., Any], *given: Any, home: Hashable = None) -> Any:
        """The result of `job(matcher, *given)`."""
        return await self.pool.run(self._loaded, partial(_call, job, given), TIME_LIMIT, home)

    async def run_ahead(self, job: Callable[..., Any], *given: Any) -> Any:
        """`run` for work that nobody waits for yet. Only one such job is ever in others' way."""
        async with self._ahead:
            return await self.run(job, *given)


def repeats(matcher: "Matcher", category: str, card: Sequence[str]) -> list[list[int]]:
    """Each space of a card that repeats an earlier one, with that space."""
    matcher.foresee([card], category)
    return [list(pair) for pair in repeated_spaces(card, matcher, category).items()]


def foresee(matcher: "Matcher", category: str, cards: Sequence[Sequence[str]]) -> None:
    """Weigh the cards that are in, so that little is left to do when the last one comes."""
    columns = [[text for text in each if not is_blank(text)] for each in zip(*cards, strict=True)]
    matcher.foresee(columns, category)  # one pass of the model costs far less than three
    for answers in columns:  # a class's lists are too long to be foreseen
        matcher.group(answers, category)


def hear(
    matcher: "Matcher", dealer: int, round_: Mapping[str, Any], rulings: Sequence[Ruling]
) -> Heard:
    """What the matcher says of a round, once it has saved these new rulings.

    The round is given as the arguments of `compare_round`.
    """
    if rulings:
        matcher.rulings.add(*rulings)
    witness = Witness(matcher)
    return witness.heard(dealer, compare_round(referee=witness, **round_))


def _call(job: Callable[..., Any], given: Sequence[Any]) -> Any:
    return job(_matcher, *given)


def _start(settings: Mapping[str, Any]) -> None:
    from ofakind.matcher import Matcher

    global _matcher
    _matcher = Matcher(**settings)


def _fetch() -> None:
    _matcher.describe()


def _warm_up() -> None:
    # Models load on first use, and a question that is in the cache would not use them.
    _matcher.group([*_WARM_UP, f"seat number {secrets.randbelow(10**6)}"], "Furniture")
