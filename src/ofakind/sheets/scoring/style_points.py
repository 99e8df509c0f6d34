"""The style points given in a review, kept so that nobody is asked twice."""

import hashlib
import json
from dataclasses import asdict, dataclass, field

from ofakind.rulings.ruling import Rulings
from ofakind.rulings.store import Store, current_user, now
from ofakind.sheets.sheet import Prompt
from ofakind.tables.names import label_key
from ofakind.text import fold

FILE_NAME = "ofakind-style-points.json"


def fingerprint(prompt: Prompt) -> str:
    """The same for this round's prompt, players and answers in any file, order or letter case."""
    written = sorted(zip(map(label_key, prompt.players), map(fold, prompt.answers), strict=True))
    text = json.dumps([prompt.round, fold(str(prompt)), written])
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
