"""The rulings in force in each category: people's first, and then models'."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations
from weakref import WeakKeyDictionary

from ofakind.matcher.precedents.book import Book, Contradiction
from ofakind.matcher.precedents.index import RulingIndex
from ofakind.matcher.verdict import Verdict
from ofakind.rulings.ruling import Ruling, Rulings
from ofakind.text import fold

# Reading every ruling's answers is slow, so all who follow the same rulings share the work.
_LATEST: "WeakKeyDictionary[Rulings, _Snapshot]" = WeakKeyDictionary()


class Precedents:
    """Applies rulings as they stand now. Several threads may share it."""

    def __init__(self, rulings: Rulings) -> None:
        self._rulings = rulings

    def verdicts(self, answers: Sequence[str], category: str) -> dict[tuple[str, str], Verdict]:
        """The pairs among these answers that the rulings settle, each under its sorted key."""
        if not self._rulings.current():
            return {}
        found = {}
        for book in self._snapshot().scope(category).books:
            ruled = sorted({answer for answer in answers if book.terms(answer)})
            for pair in combinations(ruled, 2):
                if pair not in found and (verdict := book.verdict(*pair)) is not None:
                    found[pair] = verdict
        return found

    def sets_aside(self, ruling: Ruling) -> bool:
        """Whether this is a model's ruling that people's rulings, or a contradiction, put aside."""
        return not self._snapshot().scope(ruling.category).follows(ruling)

    def contradictions(self, answers: Iterable[str], category: str) -> tuple[Contradiction, ...]:
        """The contradictions among people's rulings that touch these answers."""
        if not self._rulings.current():
            return ()
        book = self._snapshot().scope(category).people
        terms = (term for answer in answers for term in book.terms(answer))
        return tuple(dict.fromkeys(found for term in terms for found in book.family(term).clashes))

    def contradictions_of(self, rulings: Iterable[Ruling]) -> tuple[Contradiction, ...]:
        """The contradictions that touch these rulings, in any category where they hold."""
        scopes = self._snapshot().categories
        answers: dict[str, list[str]] = defaultdict(list)
        for ruling in rulings:
            for scope in [ruling.category] if ruling.category else scopes:
                answers[scope] += ruling.a, ruling.b
        found = (c for scope in answers for c in self.contradictions(answers[scope], scope))
        return tuple(dict.fromkeys(found))

    def _snapshot(self) -> "_Snapshot":
        latest = _LATEST.get(self._rulings) or _Snapshot(RulingIndex())
        if (rulings := self._rulings.current()) is not latest.index.rulings:
            latest = _LATEST[self._rulings] = _Snapshot(latest.index.updated(rulings))
        return latest


class _Snapshot:
    """The rulings at one moment, with what has been worked out from them so far."""

    def __init__(self, index: RulingIndex) -> None:
        self.index = index
        written = dict.fromkeys(("", *(ruling.category for ruling in index.rulings)))
        self.categories = dict.fromkeys(map(fold, written))
        self._has_models = any(ruling.model for ruling in index.rulings)
        self._scopes: dict[str, _Scope] = {}

    def scope(self, category: str) -> "_Scope":
        """The rulings of a category. Those with none of their own share the general ones."""
        name = fold(category) if fold(category) in self.categories else ""
        if name not in self._scopes:
            self._scopes[name] = _Scope(self.index, name, self._has_models)
        return self._scopes[name]


class _Scope:
    """One category's rulings. Models' rulings only fill the gaps that people's leave."""

    def __init__(self, index: RulingIndex, name: str, has_models: bool) -> None:
        self._index, self._name = index, name
        self.people = Book(index, name, lambda ruling: not ruling.model)
        self.books = [self.people, Book(index, name, self.follows)] if has_models else [self.people]

    def follows(self, ruling: Ruling) -> bool:
        """Whether a ruling counts: a model's does not if it is caught in a contradiction."""
        if not ruling.model:
            return True
        if not self._fills_a_gap(ruling):
            return False
        family = self._on_trial.family(ruling.a)
        return not (family.clashes and ruling.b in family.terms)

    def _fills_a_gap(self, ruling: Ruling) -> bool:
        return not (ruling.model and self.people.relates(ruling.a, ruling.b))

    @cached_property
    def _on_trial(self) -> Book:
        return Book(self._index, self._name, self._fills_a_gap)
