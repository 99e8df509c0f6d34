"""An answer sheet whose `thing` column says which answers match."""

import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ofakind.errors import InputError
from ofakind.sheets.layouts.reading import read_sheet
from ofakind.sheets.sheet import Prompt, Sheet
from ofakind.tables.names import label_key
from ofakind.tables.reading import Source, read_table


class Label(NamedTuple):
    """What an answer names, and the wider set within which a table could rule either way."""

    thing: str  # empty for a non-answer
    near: str

    def matches(self, other: "Label") -> bool | None:
        """Whether the two answers match, or None if the pair is not scored."""
        if not (self.thing and other.thing):
            return False
        return self.thing == other.thing or (None if self.near == other.near != "" else False)


@dataclass(frozen=True)
class LabelledSheet:
    """A sheet, with a label for each seat of each of its prompts."""

    name: str
    sheet: Sheet
    labels: tuple[tuple[Label, ...], ...]  # in the order of `prompts`

    @property
    def prompts(self) -> list[Prompt]:
        """Every round's prompts."""
        return [prompt for prompts in self.sheet.rounds for prompt in prompts]


def read_labelled_sheet(source: Source, **layout: Any) -> LabelledSheet:
    """Read a sheet that has a row for each answer, a `thing` column and perhaps a `near` one."""
    sheet = read_sheet(source, keep=Label._fields, **layout)
    file, prompts = sheet.layout.files[0].file, [p for prompts in sheet.rounds for p in prompts]
    if not all("thing" in prompt.extras for prompt in prompts):
        raise InputError(
            f"{file}: there is no 'thing' column beside the answers. Give each answer a row, "
            "and the same `thing` as the answers that it matches."
        )
    if not any(any(prompt.extras["thing"]) for prompt in prompts):
        raise InputError(f"{file}: the 'thing' column is empty; give answers that match one text")
    return LabelledSheet(Path(file).name, sheet, tuple(map(_labels, prompts)))


def is_sheet(source: Source, **options: Any) -> bool:
    """Whether a table holds single answers, rather than pairs in columns `a` and `b`."""
    with warnings.catch_warnings(action="ignore"):  # its own reader gives them
        table = read_table(source, ("category", "answer", "thing", "a", "b", "label"), **options)
    return not table.places("b") and bool(table.places("thing") or table.places("answer"))


def _labels(prompt: Prompt) -> tuple[Label, ...]:
    things = prompt.extras["thing"]
    nears = prompt.extras.get("near", [""] * len(things))
    return tuple(Label(*map(label_key, cells)) for cells in zip(things, nears, strict=True))
