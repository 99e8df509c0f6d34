"""Two answers side by side, with what the rules need to know about both."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from ofakind.language import inflection, spelling
from ofakind.matcher.answer import Answer, parse

Evidence = dict[str, float]


@dataclass(frozen=True)
class AnswerPair:
    """A pair in a category. The shorter answer is always `a`, so order cannot matter."""

    a: Answer
    b: Answer
    category: str

    @classmethod
    def of(cls, a: str, b: str, category: str) -> "AnswerPair":
        """The comparison of two texts, given in either order."""
        first, second = sorted((parse(a), parse(b)), key=shorter_first)
        return cls(first, second, parse(category).text)

    @cached_property
    def rest(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The words of each answer that the other does not have in any inflection."""
        return _without(self.a, self.b), _without(self.b, self.a)

    @cached_property
    def corrected(self) -> tuple[Answer, Answer]:
        """Both answers with their misspelt words put right."""
        return corrected(self.a), corrected(self.b)

    @cached_property
    def topic(self) -> frozenset[str]:
        """The words of the category, as written and in the singular."""
        category = parse(self.category)
        return frozenset((*category.words, *category.singular))


def shorter_first(answer: Answer) -> tuple[int, str, str]:
    """The key that orders the two answers of a pair."""
    return len(answer.phrase), answer.phrase, answer.text


def _without(answer: Answer, other: Answer) -> tuple[str, ...]:
    return tuple(
        word
        for word in answer.words
        if word not in other.words and inflection.stem(word) not in other.stems
    )


@lru_cache(maxsize=100_000)
def corrected(answer: Answer) -> Answer:
    """The answer without its remark, and with each misspelt word replaced by the likeliest one."""
    bare = answer.bare
    words = tuple(map(spelling.correction, bare.written))
    return bare if words == bare.written else parse(" ".join(words))
