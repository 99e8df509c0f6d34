"""Finding the rulings that are about an answer."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from ofakind.matcher.rules.variant import variant_keys
from ofakind.rulings.ruling import Ruling
from ofakind.text import fold


@dataclass(frozen=True)
class RulingIndex:
    """Rulings by their terms. A term is an answer as a ruling spells it."""

    rulings: tuple[Ruling, ...] = ()
    places: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # of each term's rulings
    _terms: Mapping[str, frozenset[str]] = field(default_factory=dict)  # by look-up key

    def near(self, text: str) -> set[str]:
        """The terms that may be variants of a text. Some may have no rulings any more."""
        return {term for key in _keys(text) for term in self._terms.get(key, ())}

    def updated(self, rulings: tuple[Ruling, ...]) -> "RulingIndex":
        """The index of other rulings. The work starts at the first one that differs."""
        both = enumerate(zip(self.rulings, rulings, strict=False))
        differences = (place for place, (old, new) in both if old is not new and old != new)
        start = next(differences, min(len(self.rulings), len(rulings)))
        later: dict[str, list[int]] = {t: [] for r in self.rulings[start:] for t in (r.a, r.b)}
        for place, ruling in enumerate(rulings[start:], start):
            for term in (ruling.a, ruling.b):
                later.setdefault(term, []).append(place)
        places, new_terms = dict(self.places), defaultdict(set)
        for term, found in later.items():
            for key in () if term in places else _keys(term):
                new_terms[key].add(term)
            places[term] = (*(place for place in places.get(term, ()) if place < start), *found)
        terms = {
            key: frozenset((*self._terms.get(key, ()), *new)) for key, new in new_terms.items()
        }
        return RulingIndex(rulings, places, {**self._terms, **terms})


def _keys(text: str) -> tuple[str, ...]:
    return fold(text), *variant_keys(text)
