"""What the rulings decide or imply about answers that may be written another way."""

import warnings
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import combinations, product

from ofakind.matcher.rules.variant import is_variant, variant_keys
from ofakind.matcher.verdict import Rule, Verdict
from ofakind.rulings.ruling import Ruling, Rulings
from ofakind.text import fold

REMEMBERED_SCOPES = 256
REMEMBERED_ANSWERS = 2**16  # in each scope


@dataclass(frozen=True)
class Contradiction:
    """A ruling that two answers differ, and the rulings that together make them the same."""

    different: Ruling
    same: tuple[Ruling, ...]

    def __str__(self) -> str:
        chain = ", and ".join(map(str, self.same))
        return f"these rulings contradict each other: {chain}, but {self.different}"


class Precedents:
    """Applies rulings as they stand now."""

    def __init__(self, rulings: Rulings) -> None:
        self._rulings = rulings
        self._seen: tuple[Ruling, ...] = ()
        self._scopes: set[str] = set()
        self._books: dict[str, _Book] = {}

    def verdicts(self, answers: Sequence[str], category: str) -> dict[tuple[str, str], Verdict]:
        """The pairs among these answers that the rulings settle, each under its sorted key."""
        if not self._rulings.current():
            return {}
        book = self._book(category)
        ruled = sorted({answer for answer in answers if book.terms(answer)})
        found = {pair: book.verdict(*pair) for pair in combinations(ruled, 2)}
        return {pair: verdict for pair, verdict in found.items() if verdict is not None}

    def contradictions(self, answers: Iterable[str], category: str) -> tuple[Contradiction, ...]:
        """The contradictions that touch these answers."""
        if not self._rulings.current():
            return ()
        book = self._book(category)
        terms = (term for answer in answers for term in book.terms(answer))
        return tuple(dict.fromkeys(found for term in terms for found in book.family(term).clashes))

    def contradictions_of(self, rulings: Iterable[Ruling]) -> tuple[Contradiction, ...]:
        """The contradictions that touch these rulings, in any category where they hold."""
        scopes = dict.fromkeys(("", *(ruling.category for ruling in self._rulings)))
        answers: dict[str, list[str]] = defaultdict(list)
        for ruling in rulings:
            for scope in [ruling.category] if ruling.category else scopes:
                answers[scope] += ruling.a, ruling.b
        found = (c for scope in answers for c in self.contradictions(answers[scope], scope))
        return tuple(dict.fromkeys(found))

    def _book(self, category: str) -> "_Book":
        rulings = self._rulings.current()
        if rulings is not self._seen or len(self._books) > REMEMBERED_SCOPES:
            self._seen, self._books = rulings, {}
            self._scopes = {fold(ruling.category) for ruling in rulings}
        # The categories with no rulings of their own share one book.
        scope = fold(category) if fold(category) in self._scopes else ""
        if scope not in self._books:
            self._books[scope] = _Book(rulings, scope)
        return self._books[scope]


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


class _Book:
    """The rulings that hold in one category."""

    def __init__(self, rulings: Sequence[Ruling], scope: str) -> None:
        self._age: dict[Ruling, int] = {}
        self._about: dict[str, list[Ruling]] = defaultdict(list)
        for ruling in self._in_force(rulings, scope):
            self._age[ruling] = -len(self._age)
            self._about[ruling.a].append(ruling)
            self._about[ruling.b].append(ruling)
        self._index: dict[str, list[str]] = defaultdict(list)
        for term in self._about:
            for key in _keys(term):
                self._index[key].append(term)
        self._split = {ruling.question[0] for ruling in self._age if not ruling.same}
        self._families: dict[str, _Family] = {}
        self.terms = lru_cache(REMEMBERED_ANSWERS)(self._terms)

    def _in_force(self, rulings: Sequence[Ruling], scope: str) -> Iterator[Ruling]:
        """A category's own ruling is an exception to a general one, not a contradiction of it."""
        own = [ruling for ruling in rulings if scope and fold(ruling.category) == scope]
        touched = {key for ruling in own for key in (*_keys(ruling.a), *_keys(ruling.b))}
        for ruling in (ruling for ruling in rulings if not ruling.category):
            if touched.isdisjoint(_keys(ruling.a)) or not any(
                self._overrules(exception, ruling) for exception in own
            ):
                yield ruling
        yield from own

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
        near = {term for key in _keys(text) for term in self._index.get(key, ())} if text else ()
        for term in sorted(near):
            folded_term = fold(term)
            if term == text:
                fits[term] = _Fit.EXACT
            elif folded_term == folded:
                if frozenset((text, term)) not in self._split:
                    fits[term] = _Fit.CASE
            elif is_variant(text, term) and frozenset((folded, folded_term)) not in self._split:
                fits[term] = _Fit.VARIANT
        return fits

    def verdict(self, a: str, b: str) -> Verdict | None:
        """The verdict of a ruling on this pair, or failing that of several taken together."""
        if ruling := self._direct(self.terms(a), self.terms(b)):
            word = "the same" if ruling.same else "different"
            reason = f"{ruling.by} ruled {ruling.a!r} and {ruling.b!r} {word}"
            for clash in self.family(ruling.a).clashes:
                warnings.warn(str(clash), stacklevel=1)
                reason += f"; {clash}"
            return _verdict(ruling.same, reason)
        return self._implied(a, b)

    def _direct(self, first: dict[str, _Fit], second: dict[str, _Fit]) -> Ruling | None:
        """The ruling whose two terms fit best; of equals, the latest."""
        found = []
        for (one, fit), (other, other_fit) in product(first.items(), second.items()):
            # An answer that is as near to both terms is on neither side.
            if first.get(other, fit + 1) <= fit or second.get(one, other_fit + 1) <= other_fit:
                continue
            for ruling in self._about[one]:
                loose = _Fit.VARIANT in (fit, other_fit)
                if other in (ruling.a, ruling.b) and not (loose and self._literal(ruling)):
                    found.append((fit + other_fit, self._age[ruling], ruling))
        return min(found, key=lambda entry: entry[:2])[2] if found else None

    def _implied(self, a: str, b: str) -> Verdict | None:
        first, second = self._home(a), self._home(b)
        if first is None or second is None or first.clashes or second.clashes:
            return None
        if first is second:
            chain = self._routes(self._nearest(a)[0])[self._nearest(b)[0]]
        else:
            chain = tuple(r for r in first.apart if r.a in second.terms or r.b in second.terms)[:1]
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
            members = frozenset(self._routes(term))
            ruled = {ruling for member in members for ruling in self._about[member]}
            apart = tuple(sorted((r for r in ruled if not r.same), key=self._age.__getitem__))
            inside = [r for r in apart if r.a in members and r.b in members]
            chains = ((ruling, self._routes(ruling.a).get(ruling.b)) for ruling in inside)
            clashes = tuple(Contradiction(ruling, chain) for ruling, chain in chains if chain)
            self._families.update(dict.fromkeys(members, _Family(members, apart, clashes)))
        return self._families[term]

    def _routes(self, start: str) -> dict[str, tuple[Ruling, ...]]:
        """Each term that is the same as this one, with the rulings that lead to it."""
        routes: dict[str, tuple[Ruling, ...]] = {start: ()}
        queue = deque([start])
        while queue:
            term = queue.popleft()
            for other, step in self._links(term):
                if other not in routes:
                    routes[other] = routes[term] + step
                    queue.append(other)
        return routes

    def _links(self, term: str) -> Iterator[tuple[str, tuple[Ruling, ...]]]:
        for ruling in self._about[term]:
            if ruling.same:
                yield (ruling.b if ruling.a == term else ruling.a), (ruling,)
        for other, fit in self.terms(term).items():
            # A third spelling must not join two variants that were ruled apart.
            if fit < _Fit.VARIANT or not (self._pinned(term) or self._pinned(other)):
                yield other, ()

    def _pinned(self, term: str) -> bool:
        return any(not ruling.same and self._literal(ruling) for ruling in self._about[term])


def _keys(text: str) -> tuple[str, ...]:
    return fold(text), *variant_keys(text)


def _verdict(same: bool, reason: str) -> Verdict:
    return (Verdict.same if same else Verdict.different)(Rule.RULING, reason)
