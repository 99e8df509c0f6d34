"""How words sound, and what a misspelt word was meant to be."""

import re
from collections import defaultdict
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ofakind.language import lexicon, thesaurus

_COMMON_WORDS = 60_000
_ESTABLISHED = 3.3  # a word this frequent is real, whatever the lists say
_SLIP_COST = 2.0  # one slip by eye or ear makes a reading this much less likely, on the Zipf scale
_LONGEST_WORD = 30


@cache
def _sound_rules() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), sound) for pattern, sound in lexicon.word_list("sounds.tsv")]


@lru_cache(maxsize=100_000)
def sound(word: str) -> str:
    """The word as its letters would be said, roughly, vowels included."""
    for pattern, replacement in _sound_rules():
        word = pattern.sub(replacement, word)
    return word


@lru_cache(maxsize=100_000)
def skeleton(word: str) -> str:
    """The word's sound with every run of vowels alike."""
    return re.sub("[aeiou]+", "a", sound(word))


@cache
def _letters() -> dict[str, str]:
    rows = lexicon.word_list("phonemes.tsv")
    return {phoneme: letters for letters, phonemes in rows for phoneme in phonemes.split()}


@lru_cache(maxsize=100_000)
def by_ear(word: str) -> str:
    """A known word as it would be spelt by someone who has only heard it."""
    return "".join(_letters().get(p, p.lower()) for p in lexicon.phonemes(word)) or word


@lru_cache(maxsize=100_000)
def is_real(word: str) -> bool:
    """Whether this is a word or a name, and so not a mere slip."""
    return (
        not word.isalpha()
        or lexicon.is_word(word)
        or lexicon.is_name(word)
        or bool(thesaurus.things(word))
        or (lexicon.frequency(word) >= _ESTABLISHED and not _lacks_its_g(word))
    )


def _lacks_its_g(word: str) -> bool:
    return word.endswith("in") and lexicon.is_word(word + "g")


@cache
def _words_by_length() -> dict[int, list[str]]:
    from wordfreq import top_n_list

    common = (
        w for w in top_n_list("en", _COMMON_WORDS) if lexicon.is_word(w) or lexicon.is_name(w)
    )
    named = (name.lower() for thing in thesaurus.all_things() for name in thing.names)
    by_length = defaultdict(list)
    for word in filter(str.isalpha, dict.fromkeys((*common, *filter(str.isascii, named)))):
        by_length[len(word)].append(word)
    return dict(by_length)


def likelihood(slip: str, word: str) -> float:
    """How likely it is that someone who wrote `slip` meant `word`, on the Zipf scale."""
    heard = OSA.distance(sound(slip), sound(word)) + OSA.distance(skeleton(slip), skeleton(word))
    slips = (OSA.distance(slip, word) + heard / 2) / 2 + (slip[:1] != word[:1]) / 2
    return lexicon.frequency(word) - _SLIP_COST * slips


@lru_cache(maxsize=100_000)
def correction(word: str) -> str:
    """The likeliest intended word; a real word, or one near to none, stays as it is."""
    if not 2 < len(word) <= _LONGEST_WORD or is_real(word):
        return word
    reach = 1 if len(word) < 5 else 2 if len(word) < 8 else 3
    near = [
        found
        for length in range(len(word) - reach, len(word) + reach + 1)
        for found, *_ in process.extract(
            word, _words_by_length().get(length, ()), scorer=OSA.distance, score_cutoff=reach
        )
    ]
    return max(near, key=lambda found: likelihood(word, found), default=word)
