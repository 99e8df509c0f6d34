"""Plurals, irregular ones and those inside phrases included."""

from ofakind.matcher.answer import Answer
from ofakind.matcher.verdict import Rule, Verdict


def plural(a: Answer, b: Answer) -> Verdict | None:
    """Singular and plural answers match."""
    if a.singular_forms & b.singular_forms:
        shorter = min(" ".join(a.singular), " ".join(b.singular), key=len)
        return Verdict.same(Rule.PLURAL, f"both are forms of “{shorter}”")
    return None
