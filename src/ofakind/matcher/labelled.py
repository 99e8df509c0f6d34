"""Labelled pairs of answers, and the shipped ones with their split."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from ofakind.language.lexicon import key
from ofakind.resources import resource

_TEST_SHARE = 5  # one in five


@dataclass(frozen=True)
class Pair:
    """Two answers. `label` says whether they match and `kind` why, where that is known."""

    a: str
    b: str
    category: str = ""
    label: bool | None = None
    kind: str = ""
    weight: float = 1.0  # in training: how many like it this one stands for

    @property
    def question(self) -> tuple[str, str, str]:
        """The pair as `Matcher.judge_many` takes it."""
        return self.a, self.b, self.category

    @property
    def family(self) -> str:
        """What a split keeps together: the category or, without one, the first answer."""
        return self.category.casefold() or min(self.keys)

    @property
    def keys(self) -> frozenset[str]:
        """The two answers, whatever their order, case and punctuation."""
        return frozenset(key(text) or text for text in (self.a, self.b))


def fold(family: str, folds: int, salt: str = "") -> int:
    """A family's place in a split. It does not change as data is added."""
    return hashlib.sha256(f"{salt}{family}".encode(errors="replace")).digest()[0] % folds


@cache
def shipped_pairs(split: Literal["train", "test"]) -> tuple[Pair, ...]:
    """The model-labelled pairs. No test pair, nor its category, is among the training pairs."""
    pairs = pairs_in(resource("data", "pairs"))
    test = tuple(pair for pair in pairs if fold(pair.family, _TEST_SHARE) == 0)
    return test if split == "test" else unseen(pairs, test)


def pairs_in(folder: Path) -> list[Pair]:
    """The pairs of one of the project's own folders."""
    return [
        Pair(a, b, category, label == "1", kind)
        for path in sorted(folder.glob("*.tsv"))
        for line in path.read_text("utf-8").splitlines()[1:]
        for category, a, b, label, kind in [line.split("\t")]
    ]


def unseen(pairs: Iterable[Pair], test: Sequence[Pair]) -> tuple[Pair, ...]:
    """The pairs that share neither their family nor their two answers with a test pair."""
    families = {pair.family for pair in test}
    answers = {pair.keys for pair in test}
    return tuple(p for p in pairs if p.family not in families and p.keys not in answers)
