"""Form: case, accents, punctuation, spacing, articles, numerals and the order of a list."""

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
        return Verdict.same(Rule.FORM, f"both say {a!r}")
    if a.forms & b.forms:
        return Verdict.same(Rule.FORM, f"both are ways to write “{max(a.phrase, b.phrase)}”")
    return None


def signs(a: Answer, b: Answer) -> Verdict | None:
    """Punctuation that has no name matches only itself."""
    if not any(map(str.isalnum, a.text)) or not any(map(str.isalnum, b.text)):
        return Verdict.different(Rule.FORM, "a row of signs matches only itself")
    return None
