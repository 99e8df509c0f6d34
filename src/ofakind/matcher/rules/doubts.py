"""What the matcher cannot know. Each rule here keeps a weighed verdict from being sure."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rapidfuzz.distance import Indel

from ofakind.language import inflection, lexicon
from ofakind.matcher.answer import function_words, parse
from ofakind.matcher.meanings import is_under, meanings, read
from ofakind.matcher.reading.languages import in_another_script, is_foreign
from ofakind.matcher.reading.pairing import ReadPair, meaning_keys
from ofakind.matcher.reading.readings import Reading
from ofakind.matcher.verdict import PLAINLY_APART, Rule, Verdict

_LOOK_ALIKE = 0.8


@dataclass(frozen=True)
class Doubt:
    """The range in which a probability must lie, and why."""

    low: float
    high: float
    rule: Rule
    reason: str


def tempered(verdict: Verdict, pair: ReadPair) -> Verdict:
    """The verdict within the range of the first doubt that applies, with that doubt's reason."""
    for rule in (_language, _qualifiers, _order, _signs):
        for doubt in rule(pair):
            chance = min(max(verdict.probability, doubt.low), doubt.high)
            if chance != verdict.probability:
                close = Verdict.close(chance, doubt.rule, doubt.reason)
                return replace(close, evidence=verdict.evidence)
            if PLAINLY_APART < chance < 0.5:
                return replace(verdict, rule=doubt.rule, reason=doubt.reason)
    return verdict


def script(pair: ReadPair) -> Verdict | None:
    """The lexicon and the models read no other script, so only a person can tell."""
    strange = [answer for answer in (pair.a, pair.b) if in_another_script(answer)]
    if not strange:
        return None
    alike = Indel.normalized_similarity(pair.a.phrase, pair.b.phrase) >= _LOOK_ALIKE
    reason = f"{strange[0]!r} is not in English, which is all that the matcher reads"
    return Verdict.close(0.6 if alike else 0.1, Rule.FORM, reason)


def _language(pair: ReadPair) -> Iterator[Doubt]:
    foreign = [answer for answer in (pair.a, pair.b) if is_foreign(answer, pair.category)]
    heading = parse(pair.category)
    if len(heading.written) < 5 and is_foreign(heading):
        yield Doubt(
            0.1, 0.9, Rule.DIFFERENT, f"the category {heading!r} seems not to be in English"
        )
    elif foreign:
        reason = f"{foreign[0]!r} seems not to be in English, which is all that the matcher reads"
        yield Doubt(0.1, 0.9 if foreign[1:] else 1, Rule.DIFFERENT, reason)


def _qualifiers(pair: ReadPair) -> Iterator[Doubt]:
    """A word in brackets may tell two things apart."""
    marked = [x for x in (pair.first, pair.second) if x.qualifier and not _restates(x, pair)]
    words = [parse(" ".join(x.qualifier)) for x in (pair.first, pair.second) if x.qualifier]
    if len(words) == 2:
        if meaning_keys(words[0], "").isdisjoint(meaning_keys(words[1], "")):
            reason = f"one says {words[0]!r} and the other {words[1]!r}"
            yield Doubt(0, 0.2 if marked or _are_kinds(pair) else 0.8, Rule.SPECIFICITY, reason)
    elif marked:
        reason = f"{words[0]!r} may make {marked[0].source!r} narrower"
        yield Doubt(0, 0.9, Rule.SPECIFICITY, reason)


def _restates(reading: Reading, pair: ReadPair) -> bool:
    """Whether a qualifier is only the category, the thing's own kind or another name for it."""
    added, meant = parse(" ".join(reading.qualifier)), meanings(reading.answer, pair.category)
    keys = meaning_keys(added, pair.category) & meaning_keys(reading.answer, pair.category)
    return bool(keys) or all(word in pair.topic or is_under(meant, word) for word in added.singular)


def _are_kinds(pair: ReadPair) -> bool:
    """Mercury (planet) and Mercury (metal): no one sense of the name is of both kinds."""
    kinds = [
        {sense.id for sense, _ in lexicon.senses(parse(reading.qualifier[-1]).singular[0])}
        for reading in (pair.first, pair.second)
    ]
    above = (lexicon.ancestors(sense).keys() for sense in read(pair)[0].senses)
    return not any(all(kind & senses for kind in kinds) for senses in above)


def _order(pair: ReadPair) -> Iterator[Doubt]:
    """The same words in another order may be another thing, above all if two nouns swap."""
    a, b = (x.singular for x in pair.corrected)
    if a == b or Counter(a) != Counter(b) or not {"and", "or"}.isdisjoint(a):
        return
    of_a, of_b = read(pair)
    if of_a.things & of_b.things or "," in pair.a.text + pair.b.text:
        return
    moved = [x for x, y in zip(a, b, strict=True) if x != y]
    nouns = all(map(_is_a_noun, (moved[0], moved[-1])))
    reason = f"{pair.a!r} and {pair.b!r} have the same words, but the order may change the meaning"
    yield Doubt(0, 0.3 if nouns else 0.9, Rule.DIFFERENT, reason)


def _is_a_noun(word: str) -> bool:
    senses = lexicon.senses(word)
    common = lexicon.has_part(word, "n") and max(senses, key=lambda x: x[1])[0].part in "nv"
    return common and word not in function_words("joiner") and inflection.stem(word) == word


def _signs(pair: ReadPair) -> Iterator[Doubt]:
    """Disney+ is not Disney."""
    if not pair.rest[0] and pair.rest[1] and {"plus", "sharp", "minus"}.issuperset(pair.rest[1]):
        yield Doubt(0, 0.3, Rule.FORM, f"the “{pair.rest[1][0]}” may make {pair.b!r} another thing")
