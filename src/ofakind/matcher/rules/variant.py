"""Variants: texts that are one answer beyond doubt, so that a ruling on one covers the other."""

from functools import lru_cache

from ofakind.language import spelling
from ofakind.matcher.answer import Answer, parse
from ofakind.matcher.answer_pair import corrected
from ofakind.matcher.reading.readings import readings


def is_variant(a: str, b: str) -> bool:
    """Whether two texts differ only in form, in number, in chatter or by a clear slip."""
    first, second = _said(a), _said(b)
    if not first.text or not second.text:
        return False
    if first.bare is not first and second.bare is not second:  # two remarks may tell them apart
        return bool(first.singular_forms & second.singular_forms)
    if _forms(first) & _forms(second):
        return True
    slipped = corrected(first) is not first.bare or corrected(second) is not second.bare
    return slipped and not _mended(first).isdisjoint(_mended(second))


@lru_cache(maxsize=100_000)
def variant_keys(text: str) -> frozenset[str]:
    """Keys to look a text up by. Any two variants have one in common."""
    return _forms(_said(text)) | _mended(_said(text))


def _said(text: str) -> Answer:
    """The answer without chatter and with its emoji as words. One with a remark stays whole."""
    answer = parse(text)
    return (
        answer if not answer.text or "(" in text or "[" in text else readings(answer, "")[0].whole
    )


def _forms(answer: Answer) -> frozenset[str]:
    return answer.singular_forms | answer.bare.singular_forms


@lru_cache(maxsize=100_000)
def _mended(answer: Answer) -> frozenset[str]:
    """The answer with its slips put right, and as it sounds."""
    words = answer.bare.singular
    said = "~" + "".join(spelling.sound(word) if word.isalpha() else word for word in words)
    return corrected(answer).singular_forms | {said}
