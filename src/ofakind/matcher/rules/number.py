"""Different numbers never match."""

from collections import Counter
from itertools import groupby

from ofakind.language import thesaurus
from ofakind.matcher.answer import Answer, function_words
from ofakind.matcher.answer_pair import corrected
from ofakind.matcher.numerals import is_number
from ofakind.matcher.verdict import Rule, Verdict

_CLUE_WORDS = 4


def number(a: Answer, b: Answer) -> Verdict | None:
    """Each answer has a number that the other lacks."""
    if not _differ(a, b) or restated(a, b) or _is_clue(a) != _is_clue(b):
        return None
    if corrected(a) is not a.bare or corrected(b) is not b.bare:
        fixed = corrected(a), corrected(b)  # the slip may be in a number word
        if fixed[0].numbers and fixed[0].numbers == fixed[1].numbers:
            return None
    numbers = " and ".join(" ".join(answer.numbers) for answer in (a, b))
    return Verdict.different(Rule.NUMBER, f"the numbers differ: {numbers}")


def restated(a: Answer, b: Answer) -> bool:
    """Whether the numbers may be one, said another way: nine one one, '69 or 3 pm."""
    if len(a.numbers) != len(b.numbers) and _digits(a) == _digits(b):
        return True
    return any(_is_short_for(x, y) for x, y in ((a, b), (b, a)) if x.numbers and y.numbers)


def _is_short_for(short: Answer, full: Answer) -> bool:
    first, other = short.numbers[0], full.numbers[0]
    if short.numbers[1:] != full.numbers[1:] or not (first.isdigit() and other.isdigit()):
        return False
    if "pm" in short.words:
        return int(first) + 12 == int(other) < 24 and not {"am", "pm"} & set(full.words)
    return len(other) == 4 and other[2:] == first and any(q + first in short.text for q in "'’‘")


def _differ(a: Answer, b: Answer) -> bool:
    first, second = (Counter(n.removesuffix("th") for n in x.numbers) for x in (a, b))
    return bool(first - second and second - first)


def _digits(answer: Answer) -> list[str]:
    """Numbers that stand side by side, run together."""
    runs = groupby(answer.words, is_number)
    return ["".join(run).replace("/", "") for digits, run in runs if digits]


def _is_clue(answer: Answer) -> bool:
    """In a clue a number describes the thing ("the one with six legs") and need not name it."""
    pointers = function_words("pointer", "joiner")
    if len(answer.written) < _CLUE_WORDS or thesaurus.things(answer.text):
        return False
    return not pointers.isdisjoint(set(answer.written) - {"and", "of", "one"})
