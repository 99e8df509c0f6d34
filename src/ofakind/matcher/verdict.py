"""What the matcher says about two answers, and how it asks a person."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol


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

    def __bool__(self) -> bool:
        return self.match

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


class Override(Protocol):
    """Settles a close call: True for the same, False for different, None to leave it open."""

    def __call__(self, dispute: Dispute, /) -> bool | None: ...
