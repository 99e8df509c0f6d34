"""Numbers: one quantity matches however it is written, and two never do."""

import re
from collections import Counter
from itertools import groupby, product

from ofakind.language import thesaurus
from ofakind.matcher.answer import Answer, function_words
from ofakind.matcher.answer_pair import corrected
from ofakind.matcher.numerals import is_number, is_ordinal
from ofakind.matcher.quantities import Value, values
from ofakind.matcher.verdict import Rule, Verdict

_NOTATION = re.compile(r"\d ?[\^*×x+÷eE] ?\d|[²³√]")
_CLUE_WORDS = 4
# Within these shares, amounts in two units are taken as one, or are a close call.
_ROUNDING, _NEAR = 0.015, 0.09


def quantity(a: Answer, b: Answer) -> Verdict | None:
    """Two measures, temperatures, times of day or dates, compared by their values."""
    ways = [(x, y) for x, y in product(values(a), values(b)) if x.kind == y.kind]
    if not ways or not (a.numbers or b.numbers):
        return None
    gap = min(_gap(*way) for way in ways)
    kind = min(x.kind for x, y in ways if _gap(x, y) == gap)
    what = "amount" if any(x.unit or y.unit for x, y in ways) else kind
    if gap == 0 and all(_gap(x, y) == 0 for x, y in ways if x.kind == kind):
        return Verdict.same(Rule.NUMBER, f"{a!r} and {b!r} are the same {what}")
    if gap == 0:
        return Verdict.close(0.8, Rule.NUMBER, f"{a!r} and {b!r} can be read as the same {what}")
    if gap <= _NEAR:
        chance = 0.7 if gap <= _ROUNDING else 0.4
        return Verdict.close(chance, Rule.NUMBER, f"{a!r} is about {b!r}, but not exactly")
    if a.numbers and b.numbers and not restated(a, b) and not _one_name(a, b):
        return Verdict.different(Rule.NUMBER, f"{a!r} and {b!r} are not the same {what}")
    return None


def _gap(x: Value, y: Value) -> float:
    """How far apart two values are, as a share. Only a change of unit excuses a small gap."""
    if x.amount == y.amount:
        return 0.0
    gap = float(abs(x.amount - y.amount) / max(abs(x.amount), abs(y.amount)))
    if x.kind == "number" and sum(bool(10**9 % v.amount.denominator) for v in (x, y)) == 1:
        return gap if gap <= _ROUNDING else 1.0  # a third has no exact decimal
    if not (x.unit and y.unit) or x.unit == y.unit:
        return 1.0
    if x.kind == "temperature":
        return 10 * gap  # as it is counted from absolute zero
    exact = (max(x.unit, y.unit) / min(x.unit, y.unit)).denominator == 1
    return 1.0 if exact else gap


def rank(a: Answer, b: Answer) -> Verdict | None:
    """Before a noun, a rank is not a count: "third floor" need not be "three floors"."""
    if a.singular != b.singular or len(a.words) < 2 or not is_number(a.words[0]) or values(a):
        return None
    if any(map(is_ordinal, a.written[:-1])) == any(map(is_ordinal, b.written[:-1])):
        return None
    return Verdict.close(0.3, Rule.NUMBER, f"of {a!r} and {b!r}, one ranks and the other counts")


def number(a: Answer, b: Answer) -> Verdict | None:
    """Each answer has a number that the other lacks, and they count the same sort of thing."""
    if not _differ(a, b) or restated(a, b) or _is_clue(a) != _is_clue(b) or _one_name(a, b):
        return None
    if corrected(a) is not a.bare or corrected(b) is not b.bare:
        fixed = corrected(a), corrected(b)  # the slip may be in a number word or a unit
        if fixed[0].numbers and fixed[0].numbers == fixed[1].numbers:
            return None
        if (verdict := quantity(*fixed)) is not None and verdict.probability:
            return Verdict.close(min(verdict.probability, 0.9), verdict.rule, verdict.reason)
    if {value.amount for value in values(a)} & {value.amount for value in values(b)}:
        return Verdict.close(0.6, Rule.NUMBER, f"{a!r} and {b!r} may be one amount")
    if len(a.numbers) != len(b.numbers) and any(map(_NOTATION.search, (a.text, b.text))):
        return Verdict.close(0.3, Rule.NUMBER, "the numbers differ, but may come to the same")
    counted = [{word for word in x.singular if not is_number(word)} for x in (a, b)]
    if counted[0] and counted[1] and counted[0].isdisjoint(counted[1]):
        return None  # the numbers may be in two units that the table lacks
    numbers = " and ".join(" ".join(answer.numbers) for answer in (a, b))
    return Verdict.different(Rule.NUMBER, f"the numbers differ: {numbers}")


def restated(a: Answer, b: Answer) -> bool:
    """Whether the numbers may be one, said another way: nine one one, '69 or 3 pm."""
    if len(a.numbers) != len(b.numbers) and _digits(a) == _digits(b):
        return True
    return any(_is_short_for(x, y) for x, y in ((a, b), (b, a)) if x.numbers and y.numbers)


def _one_name(a: Answer, b: Answer) -> bool:
    return not set(thesaurus.things(a.text)).isdisjoint(thesaurus.things(b.text))


def _is_short_for(short: Answer, full: Answer) -> bool:
    first, other = short.numbers[0], full.numbers[0]
    if short.numbers[1:] != full.numbers[1:] or not (first.isdigit() and other.isdigit()):
        return False
    if "pm" in short.words:
        return int(first) + 12 == int(other) < 24 and not {"am", "pm"} & set(full.words)
    elided = any(q + first in short.text for q in "'’‘") or len(short.words) > 1
    return len(other) == 4 and other[:2] in ("19", "20") and other[2:] == first and elided


def _differ(a: Answer, b: Answer) -> bool:
    first, second = (Counter(n.removesuffix("th") for n in x.numbers) for x in (a, b))
    return bool(first - second and second - first)


def _digits(answer: Answer) -> list[str]:
    """Numbers that stand side by side, run together."""
    runs = groupby(answer.words, is_number)
    return ["".join(run).replace("/", "").replace(".", "") for digits, run in runs if digits]


def _is_clue(answer: Answer) -> bool:
    """In a clue a number describes the thing ("the one with six legs") and need not name it."""
    pointers = function_words("pointer", "joiner")
    if len(answer.written) < _CLUE_WORDS or thesaurus.things(answer.text):
        return False
    return not pointers.isdisjoint(set(answer.written) - {"and", "of", "one"})
