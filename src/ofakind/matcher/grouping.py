"""One prompt's answers in groups."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import overload

from ofakind.markup import text_html
from ofakind.matcher.verdict import Dispute, Verdict

Key = tuple[str, str]  # two answers, sorted
_HEADINGS = {True: "Close call, joined", False: "Close call, kept apart", None: "Close call"}


@dataclass(frozen=True)
class Grouping(Sequence[tuple[str, ...]]):
    """A sequence of groups, each a tuple of answers as written, in order of first appearance."""

    answers: tuple[str, ...]
    positions: tuple[tuple[int, ...], ...]  # the groups, as indices into `answers`
    reasons: tuple[str, ...]  # one for each group
    disputes: tuple[Dispute, ...]  # the close calls that nobody has settled
    verdicts: Mapping[Key, Verdict] = field(compare=False)  # on the pairs that were weighed
    blanks: tuple[int, ...] = ()  # the indices of answers that only say "I have no answer"

    def __len__(self) -> int:
        return len(self.positions)

    @overload
    def __getitem__(self, index: int) -> tuple[str, ...]: ...

    @overload
    def __getitem__(self, index: slice) -> list[tuple[str, ...]]: ...

    def __getitem__(self, index: int | slice) -> tuple[str, ...] | list[tuple[str, ...]]:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        return tuple(self.answers[at] for at in self.positions[index])

    def __repr__(self) -> str:
        return f"Grouping({list(self)!r})"

    def _repr_html_(self) -> str:
        rows = [(", ".join(group), why) for group, why in zip(self, self.reasons, strict=True)]
        rows += [(_HEADINGS[call.joined], str(call.verdict)) for call in self.disputes]
        cell = "<td style='text-align:left'>"
        body = "".join(
            f"<tr>{cell}<b>{text_html(a)}</b></td>{cell}{text_html(b)}</td></tr>" for a, b in rows
        )
        return f"<table class='tex2jax_ignore mathjax_ignore'>{body}</table>"


def sorted_key(a: str, b: str) -> Key:
    """The key of a pair."""
    return (a, b) if a <= b else (b, a)
