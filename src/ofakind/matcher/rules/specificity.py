"""Specificity: a kind never matches its broader term, nor do two siblings."""

from ofakind.language import lexicon
from ofakind.matcher.answer import function_words
from ofakind.matcher.answer_pair import AnswerPair, Evidence
from ofakind.matcher.meanings import Meanings, is_under, overlap, read, read_rest
from ofakind.matcher.rules.number import restated

_PLAIN_LEAN = 0.1


def evidence(pair: AnswerPair) -> Evidence:
    """Whether one answer is a kind or a part of the other, or adds words that narrow it."""
    a, b = pair.corrected
    of_a, of_b = read(pair)
    rest_a, rest_b = read_rest(pair)
    stems_a, stems_b = set(a.stems), set(b.stems)
    inside = stems_a < stems_b
    added = [word for word in b.singular if word not in a.singular] if inside else []
    negations = function_words("negation")
    return {
        "shorter_is_a_kind": overlap(of_a.above, of_b.senses),
        "longer_is_a_kind": overlap(of_b.above, of_a.senses),
        "direct_kind": max(overlap(of_a.parents, of_b.senses), overlap(of_b.parents, of_a.senses)),
        "shorter_listed_under": not of_a.broader.isdisjoint(of_b.keys),
        "longer_listed_under": not of_b.broader.isdisjoint(of_a.keys),
        "part_and_whole": max(overlap(of_a.wholes, of_b.senses), overlap(of_b.wholes, of_a.senses)),
        "siblings": overlap(of_a.parents, of_b.parents),
        "listed_siblings": _listed_siblings(of_a, of_b),
        "opposites": overlap(rest_a.opposites, rest_b.senses),
        "rest_siblings": overlap(rest_a.parents, rest_b.parents),
        "rest_listed_siblings": _listed_siblings(rest_a, rest_b),
        "shared_words": len(stems_a & stems_b) / len(stems_a | stems_b),
        "words_inside": inside,
        "adds_before": inside and a.stems[-1] == b.stems[-1],
        "adds_after": inside and a.stems[0] == b.stems[0],
        "words_added": min(len(added), 4),
        "adds_the_category": bool(added) and set(added) <= pair.topic | function_words("joiner"),
        "adds_its_own_kind": any(is_under(of_a, word) for word in added),
        "adds_a_name": any(lexicon.is_name(w) and not lexicon.is_word(w) for w in added),
        "adds_an_adjective": any(lexicon.has_part(word, "a") for word in added),
        "adds_a_verb": inside and any(w.endswith("ing") for w in pair.rest[1]),
        "shorter_is_a_name": all(map(lexicon.is_name, a.words)),
        "shorter_is_a_word": all(map(lexicon.is_word, a.words)),
        "shorter_is_the_category": set(a.singular) <= pair.topic,
        "same_head": a.stems[-1] == b.stems[-1],
        "one_has_a_number": bool(a.numbers) != bool(b.numbers),
        "numbers_differ": bool(a.numbers and b.numbers) and sorted(a.numbers) != sorted(b.numbers),
        "same_digits": bool(a.numbers) and (a.numbers == b.numbers or restated(a, b)),
        "one_is_negated": negations.isdisjoint(a.words) != negations.isdisjoint(b.words),
        "two_remarks": pair.a.bare is not pair.a and pair.b.bare is not pair.b,
    }


def _listed_siblings(a: Meanings, b: Meanings) -> bool:
    nearest = [{thing.broader[0] for thing in found.things} for found in (a, b)]
    return not a.things & b.things and bool(nearest[0] & nearest[1])


def reason(pair: AnswerPair, found: Evidence) -> str:
    """Which answer is the narrower one; nothing if the evidence does not say."""
    lean = (
        found["longer_is_a_kind"]
        + found["longer_listed_under"]
        + found["words_inside"]
        + found["shorter_is_the_category"]
        + found.get("reads_narrower", 0) / 2
        - found["shorter_is_a_kind"]
        - found["shorter_listed_under"]
    )
    if abs(lean) < _PLAIN_LEAN:
        return ""
    narrow, broad = (pair.b, pair.a) if lean >= 0 else (pair.a, pair.b)
    return f"{narrow!r} is narrower than {broad!r}"
