"""The rules that decide a pair without the classifier, in their order."""

from collections.abc import Iterator
from dataclasses import replace

from ofakind.matcher.answer_pair import AnswerPair
from ofakind.matcher.reading.pairing import ReadPair, as_read
from ofakind.matcher.rules import dialect, doubts, form, letter, number, plural
from ofakind.matcher.verdict import Rule, Verdict


def decide(pair: AnswerPair, spoken: str | None = None) -> Verdict | None:
    """The verdict of the first rule that has one. `spoken` is the table's dialect, if known."""
    if (verdict := form.empty(pair.a, pair.b)) is not None:
        return verdict
    if pair.a.text == pair.b.text:
        return Verdict.same(Rule.FORM, "written exactly alike")
    read = as_read(pair)
    verdict = next((found for found in _verdicts(read, spoken) if found is not None), None)
    return None if verdict is None else replace(verdict, reason=read.explained(verdict.reason))


def _verdicts(pair: ReadPair, spoken: str | None) -> Iterator[Verdict | None]:
    """A part of an answer may show that two differ, but only the whole shows that they match."""
    a, b = pair.a, pair.b
    yield letter.letter(a, b, pair.category)
    amounts = number.quantity(a, b)
    if pair.certain:
        yield amounts if amounts is not None and not amounts.match else None
        yield number.rank(a, b)
        yield form.form(a, b)
        yield plural.plural(a, b)
        yield amounts
    elif a.singular_forms & b.singular_forms or amounts:
        return
    yield form.signs(a, b)
    yield doubts.script(pair)
    yield dialect.regional(a, b, spoken)
    yield number.number(pair.first.whole, pair.second.whole) if pair.certain else None
