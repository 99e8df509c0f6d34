"""All the workers of one server."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from ofakind.games.protocol import Heard
from ofakind.play.hearing import disputes
from ofakind.rulings.ruling import Ruling
from ofakind.web.workers.bots import Bots
from ofakind.web.workers.matching import TIME_LIMIT, Matching
from ofakind.web.workers.pool import Setup
from ofakind.web.workers.process import Job

if TYPE_CHECKING:
    from ofakind.llm import ModelJudge

_NOTHING = Setup("nothing", ())


class Workers:
    """`matcher` holds the keywords of `Matcher`."""

    def __init__(
        self, matcher: Mapping[str, Any], time_limit: float, judge: "ModelJudge | None" = None
    ) -> None:
        self.matching, self.bots, self.judge = Matching(matcher), Bots(time_limit), judge
        self._time_limit = time_limit

    async def run(self, job: Job, limit: float = TIME_LIMIT) -> Any:
        """Do a job that needs no matcher, and so need not wait for one."""
        return await self.bots.pool.run(_NOTHING, job, limit)

    async def consult(self, heard: Heard) -> list[Ruling]:
        """The judge's rulings on those of a round's close calls that it is sure of."""
        assert self.judge
        return await self.run(partial(_settle, self.judge, heard), self._time_limit)

    def shrink(self) -> None:
        self.matching.pool.shrink()
        self.bots.pool.shrink()

    def close(self) -> None:
        self.matching.pool.close()
        self.bots.pool.close()


def _settle(judge: "ModelJudge", heard: Heard) -> list[Ruling]:
    category = heard["category"]
    answers = {(category, said["adjective"]): said["answers"] for said in heard["comparisons"]}
    return judge.settle(disputes(heard), answers)
