"""From verdicts on pairs to groups that never chain and do not depend on the answers' order."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from statistics import fmean
from typing import overload

from ofakind.markup import text_html
from ofakind.matcher.verdict import Dispute, Rule, Verdict

Key = tuple[str, str]  # two answers, sorted
Verdicts = dict[Key, Verdict]
_REASONS_SHOWN = 4


@dataclass(frozen=True)
class Grouping(Sequence[tuple[str, ...]]):
    """A sequence of groups, each a tuple of answers as written, in order of first appearance."""

    answers: tuple[str, ...]
    positions: tuple[tuple[int, ...], ...]  # the groups, as indices into `answers`
    reasons: tuple[str, ...]  # one for each group
    disputes: tuple[Dispute, ...]  # the close calls that nobody has settled
    verdicts: Mapping[Key, Verdict] = field(compare=False)  # on the pairs that were weighed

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
        rows += [("Close call", str(dispute.verdict)) for dispute in self.disputes]
        cell = "<td style='text-align:left'>"
        body = "".join(
            f"<tr>{cell}<b>{text_html(a)}</b></td>{cell}{text_html(b)}</td></tr>" for a, b in rows
        )
        return f"<table class='tex2jax_ignore mathjax_ignore'>{body}</table>"


def sorted_key(a: str, b: str) -> Key:
    """The key of a pair."""
    return (a, b) if a <= b else (b, a)


class Clusters:
    """Joins distinct answers, surest match first, while no two members clearly differ.

    `weigh` is asked for the pairs that a join brings together and that have no verdict yet. A
    close call joins nothing if its probability is under `bar`.
    """

    def __init__(
        self,
        answers: Iterable[str],
        verdicts: Verdicts,
        weigh: Callable[[list[Key]], list[Verdict]],
        bar: float,
    ) -> None:
        self.verdicts, self._weigh = verdicts, weigh
        self._members: dict[str, tuple[str, ...]] = {answer: (answer,) for answer in answers}
        self._joins: list[Key] = []
        matches = sorted((key for key in verdicts if verdicts[key].match), key=self._strength)
        for key in filter(lambda key: _ruled(verdicts[key]), matches):
            self._join(key)
        self._ruled_alike = dict(self._members)
        for key in filter(lambda key: verdicts[key].sure, matches):
            self._join(key)
        self._settled = dict(self._members)
        for key in matches:
            if not verdicts[key].sure and verdicts[key].probability >= bar:
                self._join(key)

    def close_calls(self) -> Iterator[Key]:
        """One unsure pair, the likeliest, for each two sets of answers that are surely the same."""
        seen = set()
        unsure = (key for key, verdict in self.verdicts.items() if not verdict.sure)
        for a, b in sorted(unsure, key=self._strength):
            sides = self._settled[a], self._settled[b]
            if sides[0] != sides[1] and (question := frozenset(sides)) not in seen:
                seen.add(question)
                if not any(map(_ruled, self._known(*sides))):
                    yield a, b

    def grouping(self, answers: Sequence[str], category: str, adjective: str) -> Grouping:
        """The groups of the answers as they were given. Blank ones stand alone."""
        groups: dict[object, list[int]] = {}
        for at, answer in enumerate(answers):
            groups.setdefault(self._members.get(answer, at), []).append(at)
        why: dict[object, dict[str, None]] = {}
        for key in self._joins:
            why.setdefault(self._members[key[0]], {})[self.verdicts[key].reason] = None
        return Grouping(
            tuple(answers),
            tuple(map(tuple, groups.values())),
            tuple(_summary(list(why.get(name, ())), len(at)) for name, at in groups.items()),
            tuple(
                Dispute(*key, category, adjective, self.verdicts[key]) for key in self.close_calls()
            ),
            self.verdicts,
        )

    def _strength(self, key: Key) -> tuple[int, float, Key]:
        verdict = self.verdicts[key]
        return not _ruled(verdict), -verdict.probability, key

    def _known(self, first: Sequence[str], second: Sequence[str]) -> list[Verdict]:
        keys = (sorted_key(a, b) for a, b in product(first, second))
        return [self.verdicts[key] for key in keys if key in self.verdicts]

    def _best(self, keys: Iterable[Key]) -> list[Verdict]:
        """Answers that were ruled the same are one, and it is enough to match either of them."""
        best: dict[frozenset[tuple[str, ...]], Verdict] = {}
        for key in keys:
            sides, verdict = frozenset(self._ruled_alike[a] for a in key), self.verdicts[key]
            if sides not in best or verdict.probability > best[sides].probability:
                best[sides] = verdict
        return list(best.values())

    def _join(self, key: Key) -> None:
        first, second = self._members[key[0]], self._members[key[1]]
        if first is not second and self._may_join(first, second):
            joined = tuple(sorted(first + second))
            self._members.update(dict.fromkeys(joined, joined))
            self._joins.append(key)

    def _may_join(self, first: Sequence[str], second: Sequence[str]) -> bool:
        known = self._known(first, second)
        if rulings := [verdict.match for verdict in known if _ruled(verdict)]:
            return all(rulings)  # a ruling beats whatever the model says of the other members
        keys = [sorted_key(a, b) for a, b in product(first, second)]
        if any(map(_clearly_differ, self._best(key for key in keys if key in self.verdicts))):
            return False
        if missing := [key for key in keys if key not in self.verdicts]:
            self.verdicts.update(zip(missing, self._weigh(missing), strict=True))
        across = self._best(keys)
        if any(map(_clearly_differ, across)):
            return False
        return all(across) or fmean(verdict.probability for verdict in across) >= 0.5


def _ruled(verdict: Verdict) -> bool:
    return verdict.rule == Rule.RULING


def _clearly_differ(verdict: Verdict) -> bool:
    return verdict.sure and not verdict.match


def _summary(reasons: list[str], size: int) -> str:
    if not reasons:
        return "written exactly alike" if size > 1 else ""
    more = len(reasons) - _REASONS_SHOWN
    return "; ".join(reasons[:_REASONS_SHOWN]) + (f"; and {more} more" if more > 0 else "")
