"""From verdicts on pairs to groups that do not depend on the answers' order."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from statistics import fmean

from ofakind.matcher.context import TABLE_SIZES
from ofakind.matcher.grouping import Grouping, Key, sorted_key
from ofakind.matcher.verdict import Dispute, Rule, Verdict

Verdicts = dict[Key, Verdict]
Members = tuple[str, ...]
_REASONS_SHOWN = 4
_BEST_SHARE = 0.5  # of the evidence between two groups; the rest is the mean of their pairs
# In a crowd an answer has many chances of a false match, and one that joins groups costs most.
# Chosen on the odd questions of experiments/matcher/games.py.
_CROWD_BAR = 0.7
_MOST_CHECKED = 6  # members of a group that are compared before it is joined


class Clusters:
    """Joins distinct answers, surest match first, unless two members firmly differ.

    `weigh` is asked for the pairs that a join brings together and that have no verdict yet.
    `least` is the probability under which nobody is asked.
    """

    def __init__(
        self,
        answers: Iterable[str],
        verdicts: Verdicts,
        weigh: Callable[[list[Key]], list[Verdict]],
        least: float,
    ) -> None:
        self.verdicts, self._weigh, self._least = verdicts, weigh, least
        self._members: dict[str, Members] = {answer: (answer,) for answer in answers}
        self._joins: list[Key] = []
        self._given = sorted(verdicts, key=self._strength)
        matches = [key for key in self._given if verdicts[key].match]
        for key in filter(lambda key: _ruled(verdicts[key]), matches):
            self._join(key)
        self._ruled_alike = dict(self._members)
        for key in sorted(matches, key=lambda key: not verdicts[key].sure):
            self._join(key)

    def close_calls(self) -> Iterator[tuple[Key, Verdict]]:
        """Each unsure join, and the likeliest pair between each two groups that may be one."""
        joins, seen = set(self._joins), set()
        for key in self._given:
            verdict, sides = self.verdicts[key], [self._members[answer] for answer in key]
            if key in joins and not verdict.sure:
                yield key, verdict
            elif sides[0] is not sides[1] and (verdict.match or not verdict.sure):
                question = frozenset(side[0] for side in sides)
                if question not in seen and (doubt := self._doubt(verdict, *sides)) is not None:
                    yield key, doubt
                seen.add(question)

    def grouping(
        self, answers: Sequence[str], category: str, adjective: str, blanks: Collection[str] = ()
    ) -> Grouping:
        """The groups of the answers as they were given. Empty and blank ones stand alone."""
        groups: dict[object, list[int]] = {}
        why: dict[object, dict[str, None]] = {}
        for at, answer in enumerate(answers):
            groups.setdefault(self._members.get(answer, at), []).append(at)
            if answer in blanks:
                why[at] = {"blank, as it only says that there is no answer": None}
        for key in self._joins:
            why.setdefault(self._members[key[0]], {})[self.verdicts[key].reason] = None
        disputes = (
            Dispute(a, b, category, adjective, verdict, joined=b in self._members[a])
            for (a, b), verdict in self.close_calls()
        )
        return Grouping(
            tuple(answers),
            tuple(map(tuple, groups.values())),
            tuple(_summary(list(why.get(name, ())), len(at)) for name, at in groups.items()),
            tuple(disputes),
            self.verdicts,
            tuple(at for at, answer in enumerate(answers) if answer in blanks),
        )

    def _doubt(self, verdict: Verdict, first: Members, second: Members) -> Verdict | None:
        """What is left to ask about two groups that are apart, given their likeliest pair."""
        if any(_ruled(self.verdicts[key]) for key in self._known(first, second)):
            return None
        across = self._across(first, second)
        if verdict.match:
            a, b = min(across, key=lambda key: (self.verdicts[key].probability, key))
            doubt = "may not be" if self.verdicts[a, b].match else "seems not to be"
            reason = f"{verdict.reason}; but they are kept apart, as “{a}” {doubt} “{b}”"
            return replace(verdict, sure=False, reason=reason)
        # An answer that surely is one thing is not asked against a second.
        if any(_firmly_differ(self.verdicts[key]) for key in across):
            return None
        return verdict if self._pooled(across) > self._least else None

    def _strength(self, key: Key) -> tuple[int, float, Key]:
        verdict = self.verdicts[key]
        return not _ruled(verdict), -verdict.probability, key

    def _known(self, first: Members, second: Members) -> list[Key]:
        keys = (sorted_key(a, b) for a, b in product(first, second))
        return [key for key in keys if key in self.verdicts]

    def _across(self, first: Members, second: Members) -> list[Key]:
        """Answers that were ruled the same are one, and it is enough to match either of them."""
        keys = [
            sorted_key(*pair) for pair in product(first[:_MOST_CHECKED], second[:_MOST_CHECKED])
        ]
        if missing := [key for key in keys if key not in self.verdicts]:
            self.verdicts.update(zip(missing, self._weigh(missing), strict=True))
        best: dict[frozenset[str], Key] = {}
        for key in sorted(self._known(first, second), key=self._strength):
            best.setdefault(frozenset(self._ruled_alike[answer][0] for answer in key), key)
        return list(best.values())

    def _pooled(self, keys: Sequence[Key]) -> float:
        chances = [self.verdicts[key].probability for key in keys]
        return _BEST_SHARE * max(chances) + (1 - _BEST_SHARE) * fmean(chances)

    def _join(self, key: Key) -> None:
        first, second = self._members[key[0]], self._members[key[1]]
        if first is not second and self._may_join(first, second):
            joined = tuple(sorted(first + second))
            self._members.update(dict.fromkeys(joined, joined))
            self._joins.append(key)

    def _may_join(self, first: Members, second: Members) -> bool:
        known = (self.verdicts[key] for key in self._known(first, second))
        if rulings := [verdict.match for verdict in known if _ruled(verdict)]:
            return all(rulings)  # a ruling beats whatever the model says of the other members
        across = self._across(first, second)
        if any(_firmly_differ(self.verdicts[key]) for key in across):
            return False
        verdicts = [self.verdicts[key] for key in across]
        if len(self._members) > max(TABLE_SIZES) and len(across) > 1 and not _has_sure(verdicts):
            return fmean(verdict.probability for verdict in verdicts) >= _CROWD_BAR
        return self._pooled(across) >= 0.5


def _has_sure(verdicts: Iterable[Verdict]) -> bool:
    return any(verdict.match and verdict.sure for verdict in verdicts)


def _ruled(verdict: Verdict) -> bool:
    return verdict.rule == Rule.RULING


def _firmly_differ(verdict: Verdict) -> bool:
    """A slip or a clue may surely differ from one name of its thing only for want of knowledge."""
    return verdict.sure and not verdict.match and bool(verdict.evidence.get("both_understood", 1))


def _summary(reasons: list[str], size: int) -> str:
    if not reasons:
        return "written exactly alike" if size > 1 else ""
    more = len(reasons) - _REASONS_SHOWN
    return "; ".join(reasons[:_REASONS_SHOWN]) + (f"; and {more} more" if more > 0 else "")
