"""All the workers of one server."""

from dataclasses import dataclass

from ofakind.web.workers.bots import Bots
from ofakind.web.workers.judging import Judging
from ofakind.web.workers.matching import Matching


@dataclass(frozen=True)
class Workers:
    matching: Matching
    bots: Bots
    judging: Judging | None = None

    def shrink(self) -> None:
        self.matching.pool.shrink()
        self.bots.pool.shrink()

    def close(self) -> None:
        self.matching.pool.close()
        self.bots.pool.close()
