"""A dropped sheet, read and reviewed in the matcher's worker."""

import io
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, ConfigDict

from ofakind.games.protocol import Json
from ofakind.play.hearing import THE_HOST

if TYPE_CHECKING:
    from ofakind.llm import ModelJudge
    from ofakind.matcher import Matcher
    from ofakind.web.workers.review import Desk

_OPEN_SHEETS = 4


class Reading(BaseModel):
    """The options of `adjudicate` for unusual sheets."""

    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")

    stylish: bool = False
    columns: tuple[tuple[str, str], ...] = ()
    ignore: tuple[str, ...] = ()
    prompts: tuple[str, ...] = ()
    latest: bool = False
    skip_bad_rows: bool = False
    worksheet: str | None = None
    encoding: str | None = None


class Asked(BaseModel):
    """One request about a sheet. Each but a download is answered with the sheet as it then is."""

    model_config = ConfigDict(strict=True, extra="forbid")

    reading: Reading = Reading()
    do: Literal["show", "answer", "award", "move", "undo", "consult", "csv", "xlsx"] = "show"
    prompt: int = 0  # the one on the page
    find: str = ""  # only groups with this text are listed
    question: str = ""  # the key of the one that is answered
    same: bool | None = None
    player: str = ""
    answer: str = ""
    to: str | None = None  # an answer of the group to join; None for a group of its own


def settle(matcher: "Matcher", path: Path, asked: Asked, judge: "ModelJudge | None") -> Json:
    desk = _desk(matcher, path, asked.reading)
    match asked.do:
        case "answer":
            desk.answer(asked.question, asked.same)
        case "award":
            desk.award(asked.question, asked.player)
        case "move":
            desk.move(asked.prompt, asked.answer, asked.to)
        case "undo":
            desk.undo()
        case "consult" if judge:
            desk.review.consult(judge)
        case "csv" | "xlsx":
            with TemporaryDirectory() as folder:
                desk.review.result().save(scores := Path(folder, f"scores.{asked.do}"))
                return scores.read_bytes()
    return {
        "name": path.name,
        "has_judge": judge is not None,
        **desk.page(asked.prompt, asked.find),
    }


@lru_cache(_OPEN_SHEETS)
def _desk(matcher: "Matcher", path: Path, reading: Reading) -> "Desk":
    from ofakind.sheets import SheetReview, read_sheet
    from ofakind.web.workers.review import Desk

    options: Json = reading.model_dump(exclude={"stylish"}) | {"columns": dict(reading.columns)}
    upload = io.BytesIO(path.read_bytes())
    upload.name = path.name  # messages name the file as the host knows it
    sheet = read_sheet(upload, **options)
    review = SheetReview(sheet, matcher, stylish=reading.stylish, by=THE_HOST)
    return Desk(review, sheet.layout.warnings)
