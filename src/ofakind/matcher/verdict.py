"""What the matcher says about two answers, and how it asks a person."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from ofakind.errors import InputError
from ofakind.markup import text_html

PLAINLY_APART = 0.05  # above this, a reason also says why the two might match


class Rule(StrEnum):
    """The step that accounts for a verdict."""

    EMPTY = "empty"
    FORM = "form"
    NUMBER = "number"
    PLURAL = "plural"
    SPELLING = "spelling"
    SYNONYM = "synonym"
    SPECIFICITY = "specificity"
    DESCRIPTION = "description"
    DIFFERENT = "different"
    RULING = "ruling"


@dataclass(frozen=True)
class Verdict:
    """Whether two answers name the same thing. It does not depend on which came first.

    `match` is always the best guess, and `sure` is false for a close call. `probability` is the
    chance that they match.
    """

    match: bool
    sure: bool
    probability: float
    rule: str
    reason: str
    evidence: Mapping[str, float] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def same(cls, rule: str, reason: str) -> "Verdict":
        """A certain match."""
        return cls(True, True, 1.0, rule, reason)

    @classmethod
    def different(cls, rule: str, reason: str) -> "Verdict":
        """A certain mismatch."""
        return cls(False, True, 0.0, rule, reason)

    @classmethod
    def close(cls, probability: float, rule: str, reason: str) -> "Verdict":
        """A close call."""
        return cls(probability >= 0.5, False, probability, rule, reason)

    def __bool__(self) -> bool:
        return self.match

    @property
    def word(self) -> str:
        """The verdict in a word or two."""
        return ("" if self.sure else "probably ") + ("same" if self.match else "different")

    def __str__(self) -> str:
        return f"{self.word} ({self.rule}, probability {self.probability:.2f}): {self.reason}"

    def _repr_html_(self) -> str:
        shown = {name: float(value) for name, value in self.evidence.items() if value}
        rows = "".join(
            f"<tr><td style='text-align:left'>{text_html(name.replace('_', ' '))}</td>"
            f"<td>{value:.3g}</td></tr>"
            for name, value in shown.items()
        )
        details = f"<details><summary>Evidence</summary><table>{rows}</table></details>"
        return (
            f"<div class='tex2jax_ignore mathjax_ignore'><b>{self.word.capitalize()}</b> "
            f"<meter value='{self.probability:.3f}'></meter> {self.probability:.2f} "
            f"({text_html(self.rule)}): {text_html(self.reason)}{details if rows else ''}</div>"
        )

    def to_json(self) -> dict[str, object]:
        """The keys that `--json` prints."""
        return {
            "match": self.match,
            "sure": self.sure,
            "probability": self.probability,
            "rule": str(self.rule),
            "reason": self.reason,
        }


@dataclass(frozen=True)
class Dispute:
    """Two answers to one prompt with the matcher's verdict, as put to a person."""

    a: str
    b: str
    category: str
    adjective: str
    verdict: Verdict
    points: int | None = None  # at stake, where the caller knows the scores
    joined: bool | None = field(default=None, kw_only=True)  # whether they ended in one group


class Override(Protocol):
    """Settles a close call: True for the same, False for different, None to leave it open."""

    def __call__(self, dispute: Dispute, /) -> bool | None: ...


def checked_reply(same: object) -> bool | None:
    """What an override returned, as a plain bool or None."""
    if same not in (True, False, None):
        raise InputError(f"an override must return True, False or None, not {same!r}")
    return None if same is None else bool(same)
