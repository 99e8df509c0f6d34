"""What an answer may be as a measure, a temperature, a time of day or a date."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache

from ofakind.language import inflection, lexicon
from ofakind.matcher.answer import Answer

_NUMBER = r"-?\d{1,12}(?:\.\d{1,9}|/[1-9]\d?)?"
_FRACTION = re.compile(r"(?:(\d{1,9}) )?(\d\d?)/([1-9]\d?)")
_SHARES = {"half": Fraction(1, 2), "quarter": Fraction(1, 4), "couple": Fraction(2)}
_NEXT_SMALLER = {"foot": 12, "ft": 12, "hour": 60, "hr": 60, "h": 60, "stone": 14, "pound": 100}
_TEMPERATURE = re.compile(rf"({_NUMBER})(?: degrees?)? (c|celsius|centigrade|f|fahrenheit|kelvin)")
_CLOCK = re.compile(r"(\d\d?)(?:[ .](\d\d))?(?: (?:in|at))?(?: ([ap]) ?m| (morning)| (\w+))?")
_LATER_IN_THE_DAY = ("afternoon", "evening", "night")
_NAMED_TIMES = {"noon": 12 * 60, "midday": 12 * 60, "midnight": 0}
_DIGIT_DATE = re.compile(r"(?:(\d{4})[-/.])?(\d\d?)[-/.](\d\d?)(?:[-/.](\d{4}|\d\d))?")


@dataclass(frozen=True)
class Value:
    """One way to read an answer. Two values can be compared if they are of one `kind`."""

    kind: str  # what is measured, with any other words of the answer
    amount: Fraction
    unit: Fraction | None = None  # the size of its first unit, if it is a measure


@lru_cache(maxsize=100_000)
def values(answer: Answer) -> frozenset[Value]:
    """Every value that the answer may have."""
    readers = (_measures, _temperatures, _times, _dates)
    return frozenset(value for read in readers for value in read(answer))


def is_unit(word: str) -> bool:
    """Whether a word is a unit of measure."""
    return bool(_sizes(word))


@cache
def _units() -> dict[str, dict[str, Fraction]]:
    units: dict[str, dict[str, Fraction]] = defaultdict(dict)
    for kind, size, names in lexicon.word_list("units.tsv"):
        for name in names.split():
            units[name][kind] = Fraction(size)
    return dict(units)


def _sizes(word: str) -> dict[str, Fraction]:
    forms = (word, *inflection.singulars(word), word.removesuffix("s") if len(word) > 2 else "")
    return next((_units()[form] for form in forms if form in _units()), {})


def _measures(answer: Answer) -> Iterator[Value]:
    words = [word for word in answer.words if word not in ("of", "and")]
    if len(words) == 1 and re.fullmatch(r"-?(?!0\d)\d{1,12}(\.\d{1,9})?", words[0]):
        yield Value("number", Fraction(words[0]))
    if (found := _FRACTION.fullmatch(" ".join(words))) and int(found[2]) % int(found[3]):
        yield Value("number", int(found[1] or 0) + Fraction(int(found[2]), int(found[3])))
    if len(words) == 1 and re.fullmatch(r"\d{1,4}s", words[0]):
        yield from (Value("time", Fraction(words[0][:-1])), Value(words[0], Fraction(0)))
    counted = (at for at, w in enumerate(words) if re.fullmatch(_NUMBER, w) or w in _SHARES)
    start = 0 if words and len(words[0]) > 2 and is_unit(words[0]) else next(counted, len(words))
    for kind in dict.fromkeys(kind for word in words[start:] for kind in _sizes(word)):
        total, unit, end = _total(words, start, kind)
        if unit:
            rest = map(inflection.singular, (*words[:start], *words[end:]))
            yield Value(" ".join((kind, *rest)), total, unit)


def _total(words: Sequence[str], at: int, kind: str) -> tuple[Fraction, Fraction | None, int]:
    """The sum of a run such as "1 hour 30 minutes", the size of its first unit, and its end."""
    total, sizes, last = Fraction(0), list[Fraction](), ""
    while at < len(words):
        count, end = _count(words, at)
        size = _sizes(words[end]).get(kind) if end < len(words) else None
        if size is None and end == at + 1 and not sizes and kind in _sizes(words[at]):
            count, end, size = Fraction(1), at, _sizes(words[at])[kind]  # a quarter, the coin
        if size is None or (sizes and (size >= sizes[-1] or end == at)):
            if sizes and end == len(words) and (count < 1 or last in _NEXT_SMALLER):
                total += count * sizes[-1] / (1 if count < 1 else _NEXT_SMALLER[last])
                at = end
            break
        total, last, at = total + count * size, inflection.singular(words[end]), end + 1
        sizes.append(size)
    return total, next(iter(sizes), None), at


def _count(words: Sequence[str], at: int) -> tuple[Fraction, int]:
    """The number that begins here, which is 1 if none does, and where it ends."""
    count = Fraction(1)
    if re.fullmatch(_NUMBER, words[at]):
        count, at = Fraction(words[at]), at + 1
    share = _SHARES.get(words[at].removesuffix("s")) if at < len(words) else None
    if share and (share != _SHARES["quarter"] or any(map(is_unit, words[at + 1 : at + 2]))):
        count, at = count * share, at + 1
    return count, at


def _temperatures(answer: Answer) -> Iterator[Value]:
    if found := _TEMPERATURE.fullmatch(answer.phrase):
        degrees, zero = Fraction(found[1]), Fraction("273.15")
        scales = {"c": degrees + zero, "f": (degrees - 32) * 5 / 9 + zero, "k": degrees}
        yield Value("temperature", scales[found[2][0]], Fraction(ord(found[2][0])))


def _times(answer: Answer) -> Iterator[Value]:
    """Minutes since midnight."""
    if (name := answer.phrase.removeprefix("12 ")) in _NAMED_TIMES:
        yield Value("time of day", Fraction(_NAMED_TIMES[name]))
    elif found := _CLOCK.fullmatch(answer.phrase):
        hour, minute = int(found[1]), int(found[2] or 0)
        if hour > 24 or minute > 59 or found[5] not in (None, *_LATER_IN_THE_DAY):
            return
        if found[3] or found[4] or found[5]:
            late = found[3] == "p" or (bool(found[5]) and (found[5], hour) != ("night", 12))
            hours = {hour % 12 + 12 * late}
        elif re.search(r"\d:\d\d|clock|past|quarter", answer.text.lower()):
            padded = answer.text.startswith("0")
            hours = {hour % 24} if hour > 12 or padded else {hour % 12, hour % 12 + 12}
        else:
            return
        yield from (Value("time of day", Fraction(60 * hour + minute)) for hour in hours)


def _dates(answer: Answer) -> Iterator[Value]:
    """A date as the number MMDD, or YYMMDD with a year. 3/4 may be in March or in April."""
    ways: list[tuple[int, int]] = []
    year = None
    if found := _DIGIT_DATE.fullmatch(answer.text.rstrip(".")):
        first, second, year = int(found[2]), int(found[3]), found[1] or found[4]
        if year or "." not in found[0].rstrip("."):
            ways = [(first, second)] if found[1] else [(first, second), (second, first)]
    else:
        words = [word for word in answer.words if word != "of"]
        months = [_months()[word] for word in words if word in _months()]
        days = [word for word in words if word.isascii() and word.isdigit()]
        if len(months) == 1 and len(days) == len(words) - 1 and len(days) in (1, 2):
            days.sort(key=lambda number: len(number) > 2)
            ways, year = [(months[0], int(days[0]))], next(iter(days[1:]), None)
    for month, day in ways:
        if 1 <= month <= 12 and 1 <= day <= 31:
            amount = int(year or 0) % 100 * 10_000 + month * 100 + day
            yield Value("date" if year else "day of the year", Fraction(amount))


@cache
def _months() -> dict[str, int]:
    (names,) = (
        words.split() for kind, words in lexicon.word_list("notation.tsv") if kind == "months"
    )
    return {name[:size]: at for at, name in enumerate(names, 1) for size in (3, 4, len(name))}
