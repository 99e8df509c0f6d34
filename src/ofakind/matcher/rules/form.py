"""Form: case, accents, punctuation, spacing, articles, numerals, order and remarks."""

from ofakind.matcher.answer import Answer
from ofakind.matcher.verdict import Rule, Verdict


def empty(a: Answer, b: Answer) -> Verdict | None:
    """An empty answer matches nothing."""
    if not a.text or not b.text:
        return Verdict.different(Rule.EMPTY, "an empty answer matches nothing")
    return None


def form(a: Answer, b: Answer) -> Verdict | None:
    """Answers that differ only in how they are written match."""
    if a.text == b.text:
        return Verdict.same(Rule.FORM, "written exactly alike")
    if a.forms & b.forms:
        return Verdict.same(Rule.FORM, f"both are ways to write “{max(a.phrase, b.phrase)}”")
    a, b = without_lone_remark(a, b)
    if a.forms & b.forms:
        return Verdict.same(Rule.FORM, f"both say “{max(a.phrase, b.phrase)}”, remarks aside")
    return None


def without_lone_remark(a: Answer, b: Answer) -> tuple[Answer, Answer]:
    """Drop a remark that only one answer has. Two remarks may be what tells the answers apart."""
    return (a.bare, b.bare) if a.bare is a or b.bare is b else (a, b)


def script(a: Answer, b: Answer) -> Verdict | None:
    """The lexicon and the models read English only, so other text matches just itself."""
    signs_differ = a.signs and b.signs and a.signs != b.signs
    if signs_differ or not (a.bare.english and b.bare.english):
        return Verdict.different(Rule.FORM, "other scripts, emoji and signs match only themselves")
    return None
