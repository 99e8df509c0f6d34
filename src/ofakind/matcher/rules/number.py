"""Different numbers never match."""

from collections import Counter

from ofakind.matcher.answer import Answer, function_words
from ofakind.matcher.verdict import Rule, Verdict

_CLUE_WORDS = 4


def number(a: Answer, b: Answer) -> Verdict | None:
    """Each answer has a number that the other lacks."""
    first, second = _stated(a), _stated(b)
    same_digits = _digits(a) == _digits(b) and len(_digits(a)) > 2 and a.numbers != b.numbers
    if same_digits and len(a.numbers) != len(b.numbers):
        return None  # nine one one and 911
    if first - second and second - first and _is_clue(a) == _is_clue(b):
        numbers = " and ".join(" ".join(answer.numbers) for answer in (a, b))
        return Verdict.different(Rule.NUMBER, f"the numbers differ: {numbers}")
    return None


def _stated(answer: Answer) -> Counter[str]:
    return Counter(number.removesuffix("th") for number in answer.numbers)


def _digits(answer: Answer) -> str:
    return "".join(answer.numbers).replace("/", "")


def _is_clue(answer: Answer) -> bool:
    """In a clue a number describes the thing ("the one with six legs") and need not name it."""
    pointers = function_words("pointer", "joiner")
    return len(answer.written) >= _CLUE_WORDS and not pointers.isdisjoint(
        word for word in answer.written if word not in ("and", "of", "one")
    )
