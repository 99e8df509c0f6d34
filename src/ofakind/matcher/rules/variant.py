"""Variants: texts that are one answer beyond doubt, so that a ruling on one covers the other."""

from functools import lru_cache

from ofakind.language import spelling
from ofakind.matcher.answer import parse
from ofakind.matcher.answer_pair import corrected
from ofakind.matcher.rules.plural import plural


def is_variant(a: str, b: str) -> bool:
    """Whether two texts differ only in form, in number or by a slip whose intent is clear."""
    first, second = parse(a), parse(b)
    if not first.text or not second.text:
        return False
    if plural(first, second) is not None:
        return True
    slipped = corrected(first) is not first.bare or corrected(second) is not second.bare
    one_remark = first.bare is first or second.bare is second
    return slipped and one_remark and not _readings(a).isdisjoint(_readings(b))


@lru_cache(maxsize=100_000)
def variant_keys(text: str) -> frozenset[str]:
    """Keys to look a text up by. Any two variants have one in common."""
    answer = parse(text)
    return answer.singular_forms | answer.bare.singular_forms | _readings(text)


@lru_cache(maxsize=100_000)
def _readings(text: str) -> frozenset[str]:
    """The answer with its slips put right, and as it sounds."""
    answer = parse(text).bare
    said = "~" + "".join(
        spelling.sound(word) if word.isalpha() else word for word in answer.singular
    )
    return corrected(answer).singular_forms | {said}
