"""What people call columns and players, and how they write yes and no."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from ofakind.errors import InputError
from ofakind.resources import resource
from ofakind.text import fold


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads(resource("data", "sheets", "names.toml").read_text("utf-8"))


def word_list(name: str) -> list[str]:
    """One of the lists under `[words]` in names.toml."""
    return _lists()["words"][name]


@lru_cache(2**14)
def name_key(heading: str) -> str:
    """A heading without regard to case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", fold(heading)) or fold(heading)


@lru_cache(2**16)
def label_key(text: str) -> str:
    """A name or a card without regard to case, spacing and a closing full stop."""
    visible = (c for c in fold(text) if unicodedata.category(c) not in ("Zs", "Cf", "Cc"))
    return "".join(visible).rstrip(".") or text


def check_distinct(players: Sequence[str]) -> None:
    """Refuse names that a sheet could not tell apart."""
    if len(set(map(label_key, filter(None, players)))) < len(players):
        raise InputError("the players need names that differ by more than case and spacing")


def usual_names(field: str) -> list[str]:
    """A column's own name, and the others that it goes by."""
    return [field, *_lists()["columns"].get(field, ())]


def yes_or_no(text: str) -> bool | None:
    """What a cell says, or None if it says neither."""
    words, text = _lists()["words"], fold(text).rstrip(".!")
    with suppress(ValueError):  # a spreadsheet may write 1 as 1.00 or 1,00
        text = f"{float(text.replace(',', '.')):g}"
    return True if text in words["yes"] else False if text in words["no"] else None


def says_nothing(text: str) -> bool:
    """Whether a cell is blank, or holds a dash or the like in place of a blank."""
    return fold(text) in _lists()["words"]["nothing"]


@lru_cache(2**10)
def says_total(text: str) -> bool:
    """Whether a cell is the label of a row of sums."""
    return name_key(text) in _total_keys()


@cache
def _total_keys() -> frozenset[str]:
    return frozenset(map(name_key, _lists()["words"]["total"]))


def is_spreadsheet_error(text: str) -> bool:
    """Whether a cell holds what a spreadsheet shows in place of a value, such as #NAME?."""
    return text.startswith(("#", "Err:")) and (
        text in word_list("errors") or re.fullmatch(r"#{5,}|Err:\d{3}", text) is not None
    )


class ColumnNames:
    """The headings that each wanted column may have. `chosen` holds a user's own.

    Headings in other languages count only if `translated`.
    """

    def __init__(
        self,
        fields: Iterable[str],
        chosen: Mapping[str, str] | None = None,
        translated: bool = False,
    ) -> None:
        self.chosen, self.translated = dict(chosen or {}), translated
        taken = {name_key(heading) for heading in self.chosen.values()}
        self.ranks: dict[str, list[set[str]]] = {}  # each field's names, best first
        for field in fields:
            foreign = _lists()["translated"].get(field, ()) if translated else ()
            ranks = [
                [field],
                usual_names(field),
                [*_lists()["last_resort"].get(field, ()), *foreign],
            ]
            self.ranks[field] = [set(map(name_key, names)) - taken for names in ranks]
        self.ranks.update({field: [{name_key(name)}] for field, name in self.chosen.items()})

    def places(self, field: str, cells: Sequence[str]) -> list[int]:
        """Where a row has the best name that it has for a field."""
        keys = [_heading_keys(cell) for cell in cells]
        for names in self.ranks[field]:
            if found := [place for place, key in enumerate(keys) if key & names]:
                return found
        return []

    def knows(self, heading: str, fields: Iterable[str]) -> bool:
        """Whether a heading is a name of any of these fields."""
        return any(self.places(field, [heading]) for field in fields)

    def is_usual(self, heading: str) -> bool:
        """Whether a heading is a name of any field, and more than a last resort."""
        keys = _heading_keys(heading)
        return any(keys & names for ranks in self.ranks.values() for names in ranks[:2])

    def count(self, cells: Sequence[str]) -> int:
        """How many of the wanted columns a row names."""
        return sum(bool(self.places(field, cells)) for field in self.ranks)


@lru_cache(4096)
def _heading_keys(heading: str) -> frozenset[str]:
    """A heading's key, with and without a remark such as "(optional)"."""
    plain = re.sub(r"\((optional|required)\)", "", heading, flags=re.IGNORECASE)
    return frozenset((name_key(heading), name_key(plain)))
