"""What the lexicon and the thesaurus take an answer to mean."""

from dataclasses import dataclass
from functools import lru_cache

from ofakind.language import lexicon, thesaurus
from ofakind.language.lexicon import Link
from ofakind.matcher.answer import Answer, function_words, parse
from ofakind.matcher.answer_pair import AnswerPair

_MOST_SENSES = 12
_LONGEST_HEADING = 4  # words
_NOUN_BIAS = 2.0  # answers are mostly nouns
_IN_CATEGORY_BIAS = 20.0


@dataclass(frozen=True)
class Meanings:
    """An answer's senses with their chances in a category, and what those lead to."""

    senses: dict[int, float]
    fits: bool  # one of the senses is a kind of what the category names
    above: dict[int, float]  # broader senses
    parents: dict[int, float]  # the nearest broader senses
    wholes: dict[int, float]  # what it is part of
    near: dict[int, float]  # similar and derived senses
    opposites: dict[int, float]
    things: frozenset[thesaurus.Thing]
    keys: frozenset[str]  # its own keys in the thesaurus
    broader: frozenset[str]  # the keys of its broader terms there


def overlap(first: dict[int, float], second: dict[int, float]) -> float:
    """The chance of the likeliest sense that is in both, as a geometric mean."""
    return max(
        ((first[id] * second[id]) ** 0.5 for id in first.keys() & second.keys()), default=0.0
    )


@lru_cache(maxsize=50_000)
def meanings(answer: Answer, category: str) -> Meanings:
    """What an answer can mean. The category makes some senses likelier."""
    spellings = list(
        dict.fromkeys(
            " ".join(w) for w in (answer.singular, answer.written, answer.words, answer.stems)
        )
    )
    weights: dict[int, float] = {}
    fits = False
    for spelled in spellings:
        for rank, (sense, count) in enumerate(lexicon.senses(spelled)[:_MOST_SENSES]):
            inside = not _category_senses(category).isdisjoint(lexicon.ancestors(sense.id))
            bias = (_NOUN_BIAS if sense.part == "n" else 1) * (_IN_CATEGORY_BIAS if inside else 1)
            weights.setdefault(sense.id, bias * (count + 1 / (rank + 1)) ** 0.5)
            fits |= inside
    best = max(weights.values(), default=1.0)
    senses = {id: weight / best for id, weight in sorted(weights.items(), key=lambda x: x[1])}

    def along(*links: Link) -> dict[int, float]:  # likelier senses come last, and overwrite
        return {to: p for id, p in senses.items() for to in lexicon.sense(id).linked(*links)}

    things = frozenset(thing for spelled in spellings for thing in thesaurus.things(spelled))
    return Meanings(
        senses,
        fits,
        above={up: p for id, p in senses.items() for up in lexicon.ancestors(id)},
        parents=along(Link.KIND_OF, Link.INSTANCE_OF),
        wholes=along(Link.PART_OF),
        near=along(Link.SIMILAR, Link.DERIVED),
        opposites=along(Link.OPPOSITE),
        things=things,
        keys=frozenset(map(thesaurus.key, spellings)),
        broader=frozenset().union(*map(thesaurus.broader_things, things)),
    )


def belongs(found: Meanings, category: str) -> bool:
    """Whether the lexicon or the thesaurus has an answer under the category."""
    return found.fits or any(is_member(thing, category) for thing in found.things)


@lru_cache(maxsize=100_000)
def is_member(thing: thesaurus.Thing, category: str) -> bool:
    """Whether one of a thing's broader terms has a word of the category."""
    topic = {*parse(category).words, *parse(category).singular}
    return any(word in topic for term in thing.broader for word in term.lower().split())


def is_a_question(category: str) -> bool:
    """Whether a category is an open question, whose answers tend to be phrases."""
    return len(category.split()) > _LONGEST_HEADING or category.endswith("?")


def is_under(found: Meanings, word: str) -> bool:
    """Whether a word is a broader term for an answer."""
    above = any(sense.id in found.above for sense, _ in lexicon.senses(word))
    return above or thesaurus.key(word) in found.broader


def read(pair: AnswerPair) -> tuple[Meanings, Meanings]:
    """Each answer's meanings: as written if it is known so, or else with its spelling put right."""

    def either(written: Answer, fixed: Answer) -> Meanings:
        found = meanings(written.bare, pair.category)
        return found if found.senses or found.things else meanings(fixed, pair.category)

    return either(pair.a, pair.corrected[0]), either(pair.b, pair.corrected[1])


def read_rest(pair: AnswerPair) -> tuple[Meanings, Meanings]:
    """The meanings of the words in which two phrases differ."""
    first, second = (meanings(parse(" ".join(rest)), pair.category) for rest in pair.rest)
    return first, second


@lru_cache(maxsize=10_000)
def _category_senses(category: str) -> frozenset[int]:
    small = function_words("joiner", "pointer")
    nouns = [word for word in parse(category).singular if word not in small]
    return frozenset(
        sense.id for noun in nouns for sense, _ in lexicon.senses(noun)[:3] if sense.part == "n"
    )
