"""The words that emoji and other signs stand for."""

import re
import unicodedata
from functools import cache, lru_cache

from ofakind.language import lexicon, phrases

_MODIFIERS = re.compile("[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]")  # styles and skin tones
_ANIMALS = 5  # the lexicographer file in WordNet
_GENDER = re.compile("\u200d[♀♂]")


def split(text: str) -> list[tuple[str, bool]]:
    """The text as runs of characters and single emoji, each with whether it is an emoji."""
    if text.isascii():
        return [(text, False)]
    import emoji

    pieces, at = [], 0
    for found in emoji.emoji_list(text):
        if found["emoji"][0] not in "™®©":
            pieces += [(text[at : found["match_start"]], False), (found["emoji"], True)]
            at = found["match_end"]
    pieces.append((text[at:], False))
    return [(piece, is_emoji) for piece, is_emoji in pieces if _MODIFIERS.sub("", piece).strip()]


def is_mood(sign: str) -> bool:
    """Whether an emoji is a face, a heart or a gesture, and so mostly shows a feeling."""
    words = _official(sign)[0].split() or [""]
    if any(sense.field == _ANIMALS for sense, _ in lexicon.senses(words[0])[:1]):
        return False
    return not phrases.words("notation.tsv", "mood").isdisjoint(words[-3:])


@lru_cache(maxsize=10_000)
def names(sign: str) -> tuple[str, ...]:
    """What an emoji or another sign may stand for, likeliest first."""
    ends = [word for word in _official(sign)[0].split()[::-1] if word not in _frame()]
    nouns = [word for word in ends if lexicon.has_part(word, "n")][:2]
    return tuple(dict.fromkeys((*whole_names(sign), *nouns)))


def whole_names(sign: str) -> tuple[str, ...]:
    """Its everyday meanings and its names in Unicode, without their single words."""
    official = _official(sign)
    trimmed = (_trimmed(name.split()) for name in official)
    return tuple(filter(None, (*_everyday().get(_plain(sign), ()), *trimmed, *official)))


def _frame() -> frozenset[str]:
    return phrases.words("notation.tsv", "emoji_frame")


@lru_cache(maxsize=10_000)
def _official(sign: str) -> tuple[str, ...]:
    """The short name in Unicode's CLDR, then the character's own name."""
    import emoji

    sign = _MODIFIERS.sub("", sign)
    short = emoji.demojize(sign, delimiters=("", "")) if emoji.is_emoji(sign) else ""
    own = unicodedata.name(sign, "") if len(sign) == 1 else ""
    return tuple(name.replace("_", " ").lower() for name in (short, own) if name) or ("",)


def _trimmed(words: list[str]) -> str:
    kept = [at for at, word in enumerate(words) if word not in _frame()]
    return " ".join(words[kept[0] : kept[-1] + 1] if kept else words)


@cache
def _everyday() -> dict[str, list[str]]:
    rows = lexicon.word_list("emoji.tsv")
    return {_plain(sign): meant.split(", ") for signs, meant in rows for sign, _ in split(signs)}


def _plain(sign: str) -> str:
    return _GENDER.sub("", _MODIFIERS.sub("", sign))
