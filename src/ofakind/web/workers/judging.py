"""A language model's rulings on a round's close calls, asked for in a worker process."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from ofakind.games.protocol import Heard
from ofakind.play.hearing import disputes
from ofakind.rulings.ruling import Ruling
from ofakind.web.workers.pool import Pool, Setup

if TYPE_CHECKING:
    from ofakind.llm import ModelJudge

_SETUP = Setup("judge", ())


@dataclass(frozen=True)
class Judging:
    judge: "ModelJudge"
    pool: Pool
    time_limit: float

    async def settle(self, heard: Heard) -> list[Ruling]:
        """Rulings on the close calls that the model is sure of."""
        return await self.pool.run(_SETUP, partial(_settle, self.judge, heard), self.time_limit)


def _settle(judge: "ModelJudge", heard: Heard) -> list[Ruling]:
    category = heard["category"]
    answers = {(category, said["adjective"]): said["answers"] for said in heard["comparisons"]}
    return judge.settle(disputes(heard), answers)
