"""Keeping a game that was played: as a record to replay, and its answers as a sheet."""

import re
from collections.abc import Iterator
from pathlib import Path

from ofakind.errors import InputError
from ofakind.explore.replay import verdicts
from ofakind.files import destination
from ofakind.matcher import Rule
from ofakind.play.hearing import THE_TABLE
from ofakind.play.record import Record
from ofakind.rulings.ruling import DEFAULT_FILE, Ruling, Rulings
from ofakind.sheets.sheet import COLUMNS
from ofakind.tables.writing import check_destination, save_table

# A stored verdict names a model only in its reason, and its ruling must not pass for a person's.
_BY_A_MODEL = re.compile(r"^the model (.+?) ruled |\(says the model (.+?)\)")


def record_path(name: str, force: bool = False) -> Path:
    """The path, if a record can be saved there."""
    return _free(destination(name), force)


def sheet_path(name: str, force: bool = False) -> Path:
    """The path, if a sheet can be saved there."""
    return _free(check_destination(name), force)


def save_sheet(record: Record, path: Path) -> Path | None:
    """Save a game's answers. If people ruled on some, return the file where that is kept.

    It is the one beside the sheet that `ofakind adjudicate` reads, so the scores come out the same.
    """
    if not record.rounds:
        raise InputError(f"{path}: not saved, as the game has no finished round of answers")
    save_table(path, COLUMNS, _rows(record))
    if not (rulings := list(_rulings(record))):
        return None
    Rulings(kept := path.with_name(DEFAULT_FILE)).add(*rulings)
    return kept


def _free(path: Path, force: bool) -> Path:
    if path.exists() and not force:
        raise InputError(f"{path}: exists already; name another file")
    return path


def _rows(record: Record) -> Iterator[list[object]]:
    names = record.bots
    if len(set(names)) < len(names):  # as in a tournament's game
        names = tuple(f"P{seat} {name}" for seat, name in enumerate(names, 1))
    for number, played in enumerate(record.rounds, 1):
        for said in played["comparisons"]:
            awards = names[said["chooser"]], "" if said["style"] is None else names[said["style"]]
            for name, answer in zip(names, said["answers"], strict=True):
                yield [number, played["category"], said["adjective"], name, answer, *awards]


def _rulings(record: Record) -> Iterator[Ruling]:
    for played in record.rounds:
        for verdict in verdicts(played):
            pair = verdict["a"].strip(), verdict["b"].strip()
            if verdict["rule"] == Rule.RULING and pair[0] != pair[1]:
                found = _BY_A_MODEL.search(verdict["reason"])
                model = (found[1] or found[2]) if found else ""
                by = model or THE_TABLE
                yield Ruling(*pair, verdict["match"], played["category"], by, model=model)
