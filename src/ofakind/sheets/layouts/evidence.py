"""What a heading says for or against its column being a prompt."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations

from ofakind.games.three_of_a_kind.decks import default_categories
from ofakind.sheets.layouts.headings import unnumbered
from ofakind.sheets.layouts.words import Words, has, letters_only, only, phrases, starts, words

NEIGHBOURS = 8  # on each side: a round's three prompts may have other columns between them
_LONGEST_AFFIX = 8  # words
# Regular superlatives: English, German and Dutch, Nordic, and Slavic.
_SUPERLATIVE = re.compile(r"\w{3,}est|\w{4,}ste[nrs]?|\w{3,}aste?|(naj|nej|най)\w{5,}")
_SET_OFF = re.compile(r"[\[\]()（）:|]|\s[-–—]\s")


def names_a_card(heading: str) -> bool:
    """Whether a heading has a superlative, as an Adjective card does, or asks to name a thing."""
    text = words(unnumbered(heading))
    regular = (word for word in text if (word,) not in phrases("not_superlative"))
    return (
        any(map(_SUPERLATIVE.fullmatch, regular))
        or has(text, "irregular")
        or has(text[:-1], "superlative")
        or starts(text, "opener")
    )


def is_numbered_prompt(heading: str) -> bool:
    """Whether a heading is only such as "Q2" or "Round 1, answer 3"."""
    text = tuple(word for word in letters_only(heading) if word not in ("b", "c"))
    return any(map(str.isdigit, heading)) and only(text, "numbered")


def is_bookkeeping(heading: str) -> bool:
    """Whether a heading is only such as "Points 2" or "Host notes"."""
    text = letters_only(heading)
    return has(text, "bookkeeping") and only(text, "bookkeeping", "filler")


def is_question(heading: str) -> bool:
    """Whether a heading has a question mark."""
    return any(mark in heading for mark in "?？؟")


def is_personal(heading: str) -> bool:
    """Whether a heading asks about the person, as "Your house" and "Did you win?" do."""
    text = words(unnumbered(heading))
    return starts(text, "personal") or (is_question(heading) and has(text, "personal"))


def asks_for_profile(heading: str) -> bool:
    """Whether a heading has a word such as "age" or "class", which forms ask of a person."""
    text = words(unnumbered(heading))
    return has(text[1:] if starts(text, "opener") else text, "profile")


def names_a_topic(heading: str) -> bool:
    """Whether a heading has a word of a Category card, such as "fruit"."""
    return not _topics().isdisjoint(map(_stem, words(heading)))


@cache
def _topics() -> frozenset[str]:
    return frozenset(_stem(words(card)[-1]) for card in default_categories())


def _stem(word: str) -> str:
    return re.sub("(ies|y|s)$", "", word).replace("our", "or")


def kindred(headings: Sequence[str]) -> set[int]:
    """Which headings share a good part of their words with two near them, as a round's do."""
    texts = [words(unnumbered(heading)) for heading in headings]
    found: set[int] = set()
    for first, text in enumerate(texts):
        later = range(first + 1, min(first + 1 + NEIGHBOURS, len(texts)))
        alike = [other for other in later if _share_a_stem(text, texts[other])]
        for second, third in combinations(alike, 2):
            if _share_a_stem(texts[second], texts[third]):
                found |= {first, second, third}
    return found


def _share_a_stem(a: Words, b: Words) -> bool:
    """Whether two headings begin or end alike, and differ by more than a number."""
    start = _common_start(a, b)
    end = _common_start(a[len(start) :][::-1], b[len(start) :][::-1])
    own = (text[len(start) : len(text) - len(end)] for text in (a, b))
    if not all(any(not word.isdigit() for word in rest) for rest in own):
        return False
    shared, shorter = _size(start + end), min(_size(a), _size(b))
    return shared >= max(3, 0.2 * shorter) and not only(start + end, "personal", "superlative")


def _common_start(a: Words, b: Words) -> Words:
    differences = (at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y)
    return a[: next(differences, min(len(a), len(b)))]


def _size(text: Words) -> int:
    return len("".join(text).encode())  # in bytes, as one Chinese character says more than a letter


def companions(header: Sequence[str], figures: Mapping[int, bool]) -> set[int]:
    """The columns that are about another, such as "Q [Score]" and "Points - Q", in any language.

    `figures` says of each column whether it has only figures or blanks.
    """
    known = {words(heading) for heading in header} - {()}
    found: dict[Words, dict[int, Words]] = defaultdict(dict)  # by what is added, and to which
    for place, text in enumerate(map(words, header)):
        for cut in range(1, min(len(text), _LONGEST_AFFIX + 1)):
            for added, base in ((text[:cut], text[cut:]), (text[-cut:], text[:-cut])):
                if base in known and not all(map(str.isdigit, added)):
                    found[added][place] = base
    places = {
        place: added
        for added, bases in found.items()
        for place in bases
        if _is_companion(header[place], added, len(set(bases.values())), figures[place])
    }
    # The column that one is about may have been deleted, or reworded since.
    affixes = set(places.values())
    orphans = (p for p, text in enumerate(header) if _SET_OFF.search(text) and p not in places)
    return {*places, *(p for p in orphans if not affixes.isdisjoint(_ends(header[p])))}


def _ends(heading: str) -> tuple[Words, Words]:
    parts = [part for part in map(words, _SET_OFF.split(heading)) if part] or [()]
    return parts[0], parts[-1]


def _is_companion(heading: str, added: Words, bases: int, figures: bool) -> bool:
    if names_a_card(" ".join(added)) or has(added, "superlative"):
        return False  # "Useful Tools" and "Least Useful Tools" are two prompts
    if is_bookkeeping(" ".join(added)):
        return True
    return (bases > 1) + figures + bool(_SET_OFF.search(heading)) >= 2 or bases > 2
