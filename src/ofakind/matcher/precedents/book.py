"""What one set of rulings decides or implies in one category."""

import warnings
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from itertools import product

from ofakind.matcher.precedents.index import RulingIndex
from ofakind.matcher.rules.variant import is_variant
from ofakind.matcher.verdict import Rule, Verdict
from ofakind.rulings.ruling import Ruling
from ofakind.text import fold

REMEMBERED_ANSWERS = 2**16  # in each book
Steps = dict[str, tuple[str, Ruling | None]]  # how each term was reached: from which, and by what


@dataclass(frozen=True)
class Contradiction:
    """A ruling that two answers differ, and the rulings that together make them the same."""

    different: Ruling
    same: tuple[Ruling, ...]

    def __str__(self) -> str:
        chain = ", and ".join(map(str, self.same))
        return f"these rulings contradict each other: {chain}, but {self.different}"

    def to_json(self) -> dict[str, object]:
        """The keys that `--json` prints."""
        return {"different": self.different.to_json(), "same": [r.to_json() for r in self.same]}


class _Fit(IntEnum):
    """How closely an answer follows a term, which is an answer as a ruling spells it."""

    EXACT = 0
    CASE = 1
    VARIANT = 2


@dataclass(frozen=True, eq=False)
class _Family:
    """Terms that the rulings make one answer."""

    terms: frozenset[str]
    apart: tuple[Ruling, ...]  # the rulings that set a member apart from something
    clashes: tuple[Contradiction, ...]


class Book:
    """The rulings that hold in one category, of those that it `admits`. It is read on demand."""

    def __init__(self, index: RulingIndex, scope: str, admits: Callable[[Ruling], bool]) -> None:
        self._index, self._scope, self._admits = index, scope, admits
        self._families: dict[str, _Family] = {}
        self._about = cache(self._rulings_about)
        self._own_near = cache(self._own_rulings_near)
        self._split = cache(self._ruled_apart)
        self._pinned = cache(self._is_pinned)
        self.terms = lru_cache(REMEMBERED_ANSWERS)(self._terms)

    def _rulings_about(self, term: str) -> dict[Ruling, tuple[int, int]]:
        """A term's rulings, each with its rank: the category's own first, and then the latest."""
        rulings = (
            (self._index.rulings[place], place) for place in self._index.places.get(term, ())
        )
        return {r: (not r.category, -place) for r, place in rulings if self._in_force(r)}

    def _in_force(self, ruling: Ruling) -> bool:
        """A category's own ruling is an exception to a general one, not a contradiction of it."""
        if ruling.category:
            return fold(ruling.category) == self._scope and self._admits(ruling)
        exceptions = self._own_near(ruling.a) if self._scope else ()
        return self._admits(ruling) and not any(self._overrules(own, ruling) for own in exceptions)

    def _own_rulings_near(self, text: str) -> list[Ruling]:
        index = self._index
        near = (index.rulings[place] for term in index.near(text) for place in index.places[term])
        return [ruling for ruling in near if ruling.category and self._in_force(ruling)]

    def _ruled_apart(self, text: str) -> set[frozenset[str]]:
        """The pairs that were ruled different, among the rulings near a text."""
        near = (ruling for term in self._index.near(text) for ruling in self._about(term))
        return {ruling.question[0] for ruling in near if not ruling.same}

    def _overrules(self, own: Ruling, general: Ruling) -> bool:
        if own.same == general.same or self._literal(own) or self._literal(general):
            return own.question[0] == general.question[0]
        sides = ((general.a, general.b), (general.b, general.a))
        return any(is_variant(own.a, a) and is_variant(own.b, b) for a, b in sides)

    def _literal(self, ruling: Ruling) -> bool:
        """A ruling between two variants cannot cover their variants, which are the same ones."""
        return is_variant(ruling.a, ruling.b)

    def _terms(self, answer: str) -> dict[str, _Fit]:
        """The terms that cover an answer: its own forms, but for those ruled apart from it."""
        text, folded = answer.strip(), fold(answer)
        fits = {}
        for term in sorted(filter(self._about, self._index.near(text))) if text else ():
            folded_term = fold(term)
            if term == text:
                fits[term] = _Fit.EXACT
            elif folded_term == folded:
                if frozenset((text, term)) not in self._split(text):
                    fits[term] = _Fit.CASE
            elif frozenset((folded, folded_term)) not in self._split(text) and is_variant(
                text, term
            ):
                fits[term] = _Fit.VARIANT
        return fits

    def verdict(self, a: str, b: str) -> Verdict | None:
        """The verdict of a ruling on this pair, or failing that of several taken together."""
        if ruling := self._direct(self.terms(a), self.terms(b)):
            word = "the same" if ruling.same else "different"
            reason = f"{ruling.author} ruled {ruling.a!r} and {ruling.b!r} {word}"
            for clash in self.family(ruling.a).clashes:
                warnings.warn(str(clash), stacklevel=1)
                reason += f"; {clash}"
            return _verdict(ruling.same, reason)
        return self._implied(a, b)

    def relates(self, a: str, b: str) -> bool:
        """Whether any rulings lead from one answer to the other, even some that are in doubt."""
        first, second = (set(map(self.family, self._nearest(answer))) for answer in (a, b))
        return self._direct(self.terms(a), self.terms(b)) is not None or any(
            one is other or self._between(one, other) for one, other in product(first, second)
        )

    def _between(self, first: _Family, second: _Family) -> tuple[Ruling, ...]:
        """The ruling that keeps two families apart, if there is one."""
        fewer, other = sorted((first, second), key=lambda family: len(family.apart))
        return tuple(r for r in fewer.apart if r.a in other.terms or r.b in other.terms)[:1]

    def _direct(self, first: dict[str, _Fit], second: dict[str, _Fit]) -> Ruling | None:
        """The ruling whose two terms fit best; of equals, the latest."""
        found = []
        for (one, fit), (other, other_fit) in product(first.items(), second.items()):
            # An answer that is as near to both terms is on neither side.
            if first.get(other, fit + 1) <= fit or second.get(one, other_fit + 1) <= other_fit:
                continue
            for ruling, rank in self._about(one).items():
                loose = _Fit.VARIANT in (fit, other_fit)
                if other in (ruling.a, ruling.b) and not (loose and self._literal(ruling)):
                    found.append((fit + other_fit, rank, ruling))
        return min(found, key=lambda entry: entry[:2])[2] if found else None

    def _implied(self, a: str, b: str) -> Verdict | None:
        first, second = self._home(a), self._home(b)
        if first is None or second is None or first.clashes or second.clashes:
            return None
        if first is second:
            chain = self._chain(self._nearest(a)[0], self._nearest(b)[0])
        else:
            chain = self._between(first, second)
        if not chain or is_variant(a, b):
            return None
        rulings = "; ".join(map(str, chain))
        return _verdict(first is second, f"it follows from earlier rulings: {rulings}")

    def _nearest(self, answer: str) -> list[str]:
        fits = self.terms(answer)
        return [term for term, fit in fits.items() if fit == min(fits.values())]

    def _home(self, answer: str) -> _Family | None:
        """The answer's family, unless it is as near to several."""
        families = {self.family(term) for term in self._nearest(answer)}
        return families.pop() if len(families) == 1 else None

    def family(self, term: str) -> _Family:
        """Everything that is the same as a term by the rulings, and what contradicts that."""
        if term not in self._families:
            members = frozenset(self._steps(term))
            ranks = {r: rank for member in members for r, rank in self._about(member).items()}
            apart = tuple(sorted((r for r in ranks if not r.same), key=ranks.__getitem__))
            inside = [r for r in apart if r.a in members and r.b in members]
            chains = ((ruling, self._chain(ruling.a, ruling.b)) for ruling in inside)
            clashes = tuple(Contradiction(ruling, chain) for ruling, chain in chains if chain)
            self._families.update(dict.fromkeys(members, _Family(members, apart, clashes)))
        return self._families[term]

    def _chain(self, start: str, end: str) -> tuple[Ruling, ...]:
        """The rulings that lead from one term to another that is the same."""
        steps, chain = self._steps(start, end), []
        while end != start and end in steps:
            end, ruling = steps[end]
            chain.append(ruling)
        return tuple(filter(None, reversed(chain)))

    def _steps(self, start: str, end: str | None = None) -> Steps:
        """The terms that are the same as this one, nearest first, as far as `end`."""
        steps: Steps = {start: (start, None)}
        queue = deque([start])
        while queue and end not in steps:
            term = queue.popleft()
            for other, ruling in self._links(term):
                if other not in steps:
                    steps[other] = term, ruling
                    queue.append(other)
        return steps

    def _links(self, term: str) -> Iterator[tuple[str, Ruling | None]]:
        for ruling in self._about(term):
            if ruling.same:
                yield (ruling.b if ruling.a == term else ruling.a), ruling
        for other, fit in self.terms(term).items():
            # A third spelling must not join two variants that were ruled apart.
            if other != term and (
                fit < _Fit.VARIANT or not (self._pinned(term) or self._pinned(other))
            ):
                yield other, None

    def _is_pinned(self, term: str) -> bool:
        return any(not ruling.same and self._literal(ruling) for ruling in self._about(term))


def _verdict(same: bool, reason: str) -> Verdict:
    return (Verdict.same if same else Verdict.different)(Rule.RULING, reason)
