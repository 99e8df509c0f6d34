"""An answer in its normal forms."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import groupby, islice, product

from ofakind.language import inflection, lexicon
from ofakind.matcher.numerals import amount, is_number, with_digits

_MOST_READINGS = 16  # of the plurals in one phrase
_LETTERS = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}
    | {"⁄": "/", "−": "-", "♯": "#", "♭": " flat", "\ufe0f": None, "\ufe0e": None}
    | dict.fromkeys("'’‘`ʼʻ")
)
_UNSEEN = ("Cf", "Cs")
_HEIGHT = re.compile(r"(?<![\d.])(\d)['’′] ?(\d\d?)(?!\d)(?:[\"”″]|'')?")
_REMARK = re.compile(r"[(\[{][^()\[\]{}]*(?:[)\]}]|$)")
_MONEY = {"$": "dollars", "¢": "cents", "£": "pounds", "€": "euros", "¥": "yen", "₹": "rupees"}
# Signs that carry meaning are spelled out; all other punctuation only separates words.
_SIGNS = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=\d),(?=\d{3}\b)", ""),
        (r"(?<![\d,])(\d+),(\d\d?)(?![\d,])", r"\1.\2"),  # a decimal comma
        (r"(?<![\w#])# ?(?=\d)", "number "),
        (r"(?<=\d) ?\+ ?(?=\d)", " plus "),
        (r"^(?:–|- )(?=\d)", "-"),
        (r"(?<=[a-z] )-(?=\d)", "minus "),
        (r"\bkm/h(?:r|our)?\b", "kph"),
        (r"(?<=[$£€¥₹])([\d.]+) ?m\b", r"\1 million"),
        (r"\b(\d\d?)p\b", r"\1 pence"),
        *(
            (rf"[{sign}] ?([\d.]+(?: ?(?:k|[mb]illion)\b)?)", rf" \1 {name} ")
            for sign, name in _MONEY.items()
        ),
        *((rf"(?<=\d) ?[{sign}]", f" {name} ") for sign, name in _MONEY.items()),
        (r"(?<=\d) ?%", " percent "),
        (r"(?<=\d) ?°", " degrees "),
        (r"\b(\d\d?)\.(\d\d)(?= ?[ap]\.?m\b)", r"\1:\2"),
        (r"(?<![\w-])a-(?=[a-z]{3})", "a"),  # A-list: the letter is part of the word
        (r"(?<![\d:])0(?=\d:\d\d)", ""),
        (r"(?<=\d):00\b", ""),
        (r"\b(1\d|20)(\d\d) ?[-–] ?(1[3-9]|[2-9]\d)\b", r"\1\2 \1\3"),  # 1939-45, not a month
        (r"(?<![\w.])\.(?=\d)", "0."),
        (r"&|(?<=\w\w) ?\+ ?(?=\w)", " and "),
        (r"(?<=[\w+])\+|\+(?= |$)", " plus "),
        (r"(?<=\b[a-z])#", " sharp "),
        (r"\b([a-z]|ab) ?-(?:ve)?$", r"\1 minus"),
        (r"\b([abo]|ab)[ -](?:pos|positive|plus ve)$", r"\1 plus"),
        (r"\b([abo]|ab)[ -](?:neg|negative)$", r"\1 minus"),
        (r"\bw/o\b", "without"),
        (r"\bw/", "with "),
    )
)
_WORD = re.compile(r"(?:^-)?[0-9]+(?:[./][0-9]+)*(?:(?:st|nd|rd|th|s)\b)?|[a-z]+|[^\x00-\x7f]+")


@cache
def function_words(*classes: str) -> frozenset[str]:
    """The articles, fillers, joiners, pointers, negations or words of a sentence frame."""
    rows = lexicon.word_list("function_words.tsv")
    return frozenset(word for name, words in rows if name in classes for word in words.split())


@dataclass(frozen=True)
class Answer:
    """What the rules compare. `parse` makes one."""

    text: str  # as written, on one line
    written: tuple[str, ...]  # its words without case, accents and punctuation

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The words that count: no articles, numbers in digits, abbreviations spelled out."""
        words = with_digits(_without_articles(self.written)) if self.written else []
        return tuple(_spelled_out(words))

    @cached_property
    def phrase(self) -> str:
        """The normal form, for people to read."""
        return " ".join(self.words)

    @cached_property
    def forms(self) -> frozenset[str]:
        """Keys that ignore spacing and the order in "x and y". Equal keys are one form."""
        keys = {join(self.written), join(self.words), _unordered(self.words)}
        value = amount(self.phrase)
        return frozenset(keys if value is None else {*keys, f"={value}"})

    @cached_property
    def singular(self) -> tuple[str, ...]:
        """The words, each in the singular."""
        return tuple(map(inflection.singular, self.words))

    @cached_property
    def singular_forms(self) -> frozenset[str]:
        """The keys of every way to read its plurals as singulars."""
        readings = product(*(inflection.singulars(word) or (word,) for word in self.words))
        return self.forms.union(
            key
            for words in islice(readings, _MOST_READINGS)
            for key in (join(words), _unordered(words))
        )

    @cached_property
    def stems(self) -> tuple[str, ...]:
        """The stems of the words that carry meaning."""
        small = function_words("joiner", "filler")
        return tuple(inflection.stem(w) for w in self.words if w not in small) or self.words

    @cached_property
    def content_stems(self) -> frozenset[str]:
        """The stems without their frame: "they give a hug" and "hugging" have the same."""
        small = function_words("joiner", "filler", "frame")
        return frozenset([inflection.stem(w) for w in self.words if w not in small] or self.stems)

    @cached_property
    def numbers(self) -> tuple[str, ...]:
        """The numbers in it, in digits."""
        return tuple(word for word in self.words if is_number(word))

    @cached_property
    def bare(self) -> "Answer":
        """The answer without a remark in brackets or a decorative emoji."""
        text = _REMARK.sub(" ", self.text)
        text = "".join(c for c in text if unicodedata.category(c) not in ("So", "Sk"))
        return parse(text) if text != self.text and re.search(r"\w", text) else self

    @cached_property
    def english(self) -> bool:
        """Whether it is written in letters and digits that the lexicon and the models can read."""
        return not self.signs

    @cached_property
    def signs(self) -> tuple[str, ...]:
        """Its emoji, bare punctuation and words in other scripts."""
        return tuple(word for word in self.written if not (word.isascii() and word[-1].isalnum()))

    def __repr__(self) -> str:
        return f"“{self.text}”"


@lru_cache(maxsize=200_000)
def parse(text: str) -> Answer:
    """The normal forms of an answer. One made of signs alone is its own only word."""
    joiners = re.finditer("(?<=[\u2600-\U0001faff])\u200d(?=[\u2600-\U0001faff])", text)
    in_emoji = {found.start() for found in joiners}
    visible = (
        c for at, c in enumerate(text) if at in in_emoji or unicodedata.category(c) not in _UNSEEN
    )
    text = " ".join("".join(visible).split())
    plain = _plain(_HEIGHT.sub(r"\1 feet \2 inches", text))
    spelled = plain
    for sign, replacement in _SIGNS:
        spelled = sign.sub(replacement, spelled)
    spaced = "".join(" " if _is_foreign_stop(c) else c for c in spelled)
    words = _WORD.findall(spaced) if any(c.isalnum() or c > "\x7f" for c in plain) else []
    return Answer(text, tuple(words or "".join(text.split()).split()))


def join(words: Sequence[str]) -> str:
    """The words without spaces, except that two numbers never run into one."""
    return "".join(("_" if digits else "").join(run) for digits, run in groupby(words, is_number))


def _plain(text: str) -> str:
    """Lower case without accents. In other scripts a mark changes the letter, so it stays."""
    if not text.isascii():
        text = re.sub("[´™®©]", "", re.sub("(?=[¼-¾⅐-⅞])", " ", text))
        text = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
        text = re.sub("(?<=[a-z])[\u0300-\u036f]+", "", text)
    return unicodedata.normalize("NFC", text.lower().translate(_LETTERS))


def _is_foreign_stop(character: str) -> bool:
    return character > "\x7f" and unicodedata.category(character)[0] in "PZC"


def _without_articles(words: Sequence[str]) -> list[str]:
    """An article never ends an answer, and a letter beside other letters is an initial."""
    small = function_words("article", "filler")
    if words[0] == "to" and words[1:] and lexicon.has_part(words[1], "v"):
        words = words[1:]  # an infinitive
    return [
        word
        for word, after in zip(words, [*words[1:], ""], strict=True)
        if word not in small or not after or (word == "a" and _is_letter_or_and(after))
    ]


def _is_letter_or_and(word: str) -> bool:
    return word in ("and", "or", "plus", "minus", "sharp") or (len(word) == 1 and word.isalpha())


@cache
def abbreviations() -> dict[str, str]:
    """The full word for each usual short form."""
    return {row[0]: row[1] for row in lexicon.word_list("abbreviations.tsv")}


def _spelled_out(words: list[str]) -> list[str]:
    if len(words) < 2 or all(len(word) == 1 for word in words):
        return words
    full = [abbreviations().get(word, word) for word in words]
    for end in (0, -1):
        if full[end] == "and":  # rock n roll, but not N Dakota
            full[end] = words[end]
    return [*full[:-1], "street"] if words[-1] == "st" else full


def _unordered(words: Sequence[str]) -> str:
    link = "or" if "or" in words else "and"
    parts = [join(list(run)) for is_link, run in groupby(words, link.__eq__) if not is_link]
    return link.join(sorted(parts)) if len(parts) > 1 else join(words)
