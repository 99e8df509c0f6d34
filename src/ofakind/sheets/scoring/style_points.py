"""The style points given in a review, kept so that nobody is asked twice."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import product

from ofakind.rulings.ruling import Rulings
from ofakind.rulings.store import Store, current_user, now
from ofakind.sheets.sheet import Prompt
from ofakind.tables.names import is_spreadsheet_error, label_key
from ofakind.text import fold

FILE_NAME = "ofakind-style-points.json"


def fingerprint(prompt: Prompt) -> str:
    """The same for this round's prompt, players and answers in any file, order or letter case."""
    return _digest(prompt, str(prompt), ())


def fingerprints(prompt: Prompt, notes: Sequence[str]) -> Iterator[str]:
    """The prompt's fingerprint, and those that version 0.1 may have stored for it.

    That version took the `notes` in a column of names for players, and lost a category that
    stood above its adjectives.
    """
    for title, others in product((str(prompt), prompt.adjective), ((), notes)):
        yield _digest(prompt, title, others)


def _digest(prompt: Prompt, title: str, silent: Sequence[str]) -> str:
    errors = {seat: text for seat, text in prompt.blanked.items() if is_spreadsheet_error(text)}
    answers = (fold(errors.get(seat, answer)) for seat, answer in enumerate(prompt.answers))
    written = [*zip(map(label_key, prompt.players), answers, strict=True)]
    written += [(label_key(name), "") for name in silent]
    text = json.dumps([prompt.round, fold(title), sorted(written)])
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@dataclass(frozen=True)
class StylePoint:
    """Who got the style point for one prompt of one game."""

    prompt: str
    player: str
    fingerprint: str
    by: str = field(default_factory=current_user)
    at: str = field(default_factory=now)

    @property
    def question(self) -> str:
        """What was decided."""
        return self.fingerprint

    def to_json(self) -> dict[str, str]:
        """The entry in the file."""
        return asdict(self)


class StylePoints(Store[StylePoint]):
    """Style points, kept in a file or, with no path, in memory."""

    noun, version, decision = "style points", 1, StylePoint

    @classmethod
    def beside(cls, rulings: Rulings) -> "StylePoints":
        """Those kept in the rulings' folder."""
        return cls(None if rulings.path is None else rulings.path.with_name(FILE_NAME))
