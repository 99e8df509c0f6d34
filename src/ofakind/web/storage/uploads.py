"""The sheets that the host has dropped in. Each has a numbered folder."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from ofakind.errors import InputError
from ofakind.files import replacing
from ofakind.games.protocol import Json
from ofakind.web.storage.folder import Folder

_LISTED = 20


def keep(folder: Folder, name: str | None, content: bytes) -> int:
    """Store a sheet under the harmless letters of its name, and return its number."""
    name = re.sub(r"[^\w .()-]", "_", name or "")[-60:].strip(" .") or "sheet"
    for number in count(max(_numbers(folder), default=0) + 1):
        with suppress(FileExistsError):
            (own := folder.sheets / str(number)).mkdir(parents=True)
            break
    with replacing(own / name) as draft:
        draft.write_bytes(content)
    return number


def find(folder: Folder, number: int) -> Path:
    if not (path := next(folder.sheets.glob(f"{number}/[!.]*"), None)):
        raise InputError("There is no such sheet.")
    return path


def listed(folder: Folder) -> list[Json]:
    """The latest sheets, newest first."""
    latest = sorted(_numbers(folder), reverse=True)[:_LISTED]
    return [{"number": number, "name": find(folder, number).name} for number in latest]


def _numbers(folder: Folder) -> set[int]:
    folders = {path.parent.name for path in folder.sheets.glob("*/[!.]*")}
    return {int(name) for name in folders if name.isdecimal()}
