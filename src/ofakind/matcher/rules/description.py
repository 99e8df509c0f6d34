"""Descriptions: a clue that points at one thing matches it, and a vague one matches nothing."""

from ofakind.language import facts, lexicon
from ofakind.matcher.answer import Answer, function_words
from ofakind.matcher.answer_pair import AnswerPair, Evidence
from ofakind.matcher.clues import clue_in, standing


def evidence(pair: AnswerPair) -> Evidence:
    """How much the longer answer reads as a clue, and how much it gives away."""
    clue = pair.b
    telling = [w for w in pair.rest[1] if w not in function_words("pointer", "joiner") | pair.topic]
    return {
        "has_category": bool(pair.category),
        "category_words": min(len(pair.category.split()), 8),
        "shorter_words": min(len(pair.a.written), 6),
        "longer_words": min(len(clue.written), 8),
        "shorter_points": _pointers(pair.a),
        "longer_points": _pointers(clue),
        "indefinite": clue.written[0] in ("a", "an", "some", "something", "someone", "any"),
        "possessive": "'s " in clue.text.replace("’", "'"),
        "telling_words": min(len(telling), 5),
        "rarest_telling_word": min(map(lexicon.frequency, telling), default=7.0),
        "mentions_a_name": any(lexicon.is_name(w) and not lexicon.is_word(w) for w in telling),
    } | _by_facts(pair)


def _by_facts(pair: AnswerPair) -> Evidence:
    """How much of the clue is among the named thing's facts, and among those of its rivals."""
    clue = clue_in(pair)
    weights, total = facts.by_words(clue.words) if clue else (None, 0.0)
    found = standing("clue_words", clue, None if weights is None else weights / total)
    return found | {
        "has_a_clue": clue is not None,
        "clue_to_known_thing": clue is not None and clue.own.size > 0,
        "clue_weight_found": found["clue_words_fit"] * total,
        "clue_weight_missing": min((1 - found["clue_words_fit"]) * total, 30),
    }


def _pointers(answer: Answer) -> int:
    return min(sum(word in function_words("pointer") for word in answer.written), 3)
