"""Reading numbers however they are written: digits, words, ordinals and Roman numerals."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache

from ofakind.language.lexicon import word_list

_ROMAN = re.compile(r"(?=.)(xl|l?x{0,3})(ix|iv|v?i{0,3})")
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50}
_DECIMAL = re.compile(r"-?[0-9]{1,12}(\.[0-9]{1,9})?")

# Phrases that are one number or one time of day, once their own numbers are in digits.
_PHRASES: tuple[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]], ...] = (
    (re.compile(r"\b(\d+) point ((?:\d+\b ?)+)"), lambda m: f"{m[1]}.{m[2].replace(' ', '')} "),
    (re.compile(r"\b(\d\d?) o ?clock\b"), r"\1"),
    (re.compile(r"^half past (\d\d?)\b"), r"\1 30"),
    (re.compile(r"^quarter (?:past|after) (\d\d?)\b"), r"\1 15"),
    (re.compile(r"^quarter to (\d\d?)\b"), lambda m: f"{int(m[1]) - 1 or 12} 45"),
    (re.compile(r"^(\d\d?) past (\d\d?)\b"), lambda m: f"{m[2]} {m[1]:0>2}"),
    (re.compile(r"^(?:1 )?half$"), "1/2"),
    (re.compile(r"\b(\d+) and half\b"), r"\1.5"),
    (re.compile(r"^([13]) quarters?$"), r"\1/4"),
    (re.compile(r"^(\d) (\w+(?:rd|th))s$"), lambda m: _fraction(m)),
    (re.compile(r"\b(\d+) and (?:([13]) )?quarters?\b"), lambda m: f"{m[1]} {m[2] or 1}/4"),
    (re.compile(r"(?<![\d/.])(\d{1,9}) (?:and )?([1-7])/([248])\b(?!/)"), lambda m: _mixed(m)),
    (re.compile(r"\b(?:minus|negative) (?=\d)(?<!\d minus )"), "-"),
    (re.compile(r"^([\d.]+)( degrees?)? below(?: 0)?$"), r"-\1\2"),
)
_AMOUNT = re.compile(r"(?!0\d)(\d{1,12}(?:\.\d{1,9}|/[1-9]\d?)?)( k| percent)?")


@cache
def _values() -> dict[str, int]:
    return {word: int(value) for value, *words in word_list("numbers.tsv") for word in words}


def is_ordinal(word: str) -> bool:
    """Whether a word is such as first or 2nd."""
    return word in _ordinals() or bool(re.fullmatch(r"\d+(st|nd|rd|th)", word))


@cache
def _ordinals() -> frozenset[str]:
    return frozenset(row[2] for row in word_list("numbers.tsv"))


def is_number(word: str) -> bool:
    """Whether a word of a normal form is a number."""
    return word.lstrip("-")[:1].isdigit()


def with_digits(words: Sequence[str]) -> list[str]:
    """The words with every number in digits. An ordinal on its own stays apart from its number."""
    result: list[str] = []
    at = 0
    while at < len(words):
        value, end = _spelled(words, at)
        if end == at:
            result.append(_single(words, at))
        elif result == ["1"] and at == len(words) - 1 and words[at] in _ordinals() and value > 2:
            result[0] = f"1/{value}"
        elif words[at] == "second" and result and is_number(result[-1]):
            result.append("second")
        else:
            alone = at == 0 and end == len(words) and words[end - 1] in _ordinals()
            result.append(f"{value.normalize():f}{'th' if alone else ''}")
        at = max(end, at + 1)
    phrase = " ".join(result)
    for pattern, replacement in _PHRASES:
        phrase = pattern.sub(replacement, phrase)
    return phrase.split()


def _fraction(found: re.Match[str]) -> str:
    return f"{found[1]}/{_values()[found[2]]}" if found[2] in _ordinals() else found[0]


def _mixed(found: re.Match[str]) -> str:
    whole, above, below = map(Decimal, found.groups())
    return f"{whole + above / below:f}" if above < below else found[0]


def amount(phrase: str) -> Fraction | None:
    """The value of a normal form that is just a number: 0.5, 1/2 and 50 percent have the same."""
    if not (found := _AMOUNT.fullmatch(phrase)):
        return None
    value = Fraction(found[1]) * Fraction({" k": "1000", " percent": "0.01", None: "1"}[found[2]])
    is_share = "/" in phrase or "percent" in phrase
    return None if is_share and value >= 1 else value  # 24/7 and 50/50 are no fractions


def _spelled(words: Sequence[str], start: int) -> tuple[Decimal, int]:
    """The value of the spelled-out number that begins at `start`, and where it ends."""
    values = _values()
    total = group = Decimal(0)
    at, room = start, 100  # the next word must be worth less than `room`, or be a scale
    if _DECIMAL.fullmatch(words[at]) and values.get("".join(words[at + 1 : at + 2]), 0) >= 100:
        group, at, room = Decimal(words[at]), at + 1, 0
    while at < len(words):
        word = words[at]
        if word == "and" and at > start and values.get("".join(words[at + 1 : at + 2]), 100) < room:
            if room < 100:
                break
        elif (value := values.get(word)) is None:
            break
        elif value == 100:
            group, room = (group or Decimal(1)) * 100, 100
        elif value > 100:
            total, group, room = total + (group or Decimal(1)) * value, Decimal(0), 100
        elif value < room:
            group, room = group + value, 10 if value >= 20 else 0
        elif at == start + 1 and 10 <= group <= 20 and value >= 10:  # a year: nineteen sixty
            group, room = group * 100 + value, 10 if value >= 20 else 0
        else:
            break
        at += 1
        if word in _ordinals():
            break
    return total + group, at


def _single(words: Sequence[str], at: int) -> str:
    word = words[at]
    if found := re.fullmatch(r"([0-9]+)(st|nd|rd|th)", word):
        return found[1] + ("th" if len(words) == 1 else "")
    if found := re.fullmatch(r"19([2-9]0s)", word):
        return found[1]
    if word.endswith("ties") and (tens := _values().get(word[:-3] + "y")):
        return f"{tens}s"
    if "." in word and _DECIMAL.fullmatch(word):
        return f"{Decimal(word).normalize():f}"
    return str(_roman(word)) if _is_roman(words, at) else word


def _is_roman(words: Sequence[str], at: int) -> bool:
    """Numerals follow a name. A lone letter must also end the answer, or it is just a letter."""
    word = words[at]
    if not _ROMAN.fullmatch(word):
        return False
    if at == 0:
        return len(words) == 1 and len(word) > 1 and "l" not in word
    return len(word) > 1 or (at == len(words) - 1 and len(words[at - 1]) > 1)


def _roman(word: str) -> int:
    digits = [_ROMAN_DIGITS[letter] for letter in word]
    return sum(-d if d < after else d for d, after in zip(digits, [*digits[1:], 0], strict=True))
