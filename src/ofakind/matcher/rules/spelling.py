"""Spelling by eye and by ear. Two real words are not slips for each other, as a rule."""

from collections.abc import Callable

import jellyfish
from rapidfuzz.distance import OSA, Indel, JaroWinkler

from ofakind.language import lexicon, spelling
from ofakind.matcher.answer import join
from ofakind.matcher.answer_pair import AnswerPair, Evidence
from ofakind.matcher.meanings import belongs, read

_FAR = 5  # edits; more than this are no more telling


def evidence(pair: AnswerPair) -> Evidence:
    """How alike the answers look and sound, and whether one of them is no word."""
    whole_a, whole_b = join(pair.a.words), join(pair.b.words)
    rest_a, rest_b = pair.rest if all(pair.rest) else (pair.a.words, pair.b.words)
    a, b = join(rest_a), join(rest_b)
    said_a, said_b = ("".join(map(spelling.sound, rest)) for rest in (rest_a, rest_b))
    bones_a, bones_b = ("".join(map(spelling.skeleton, rest)) for rest in (rest_a, rest_b))
    unreal_a, unreal_b = (not all(map(spelling.is_real, rest)) for rest in (rest_a, rest_b))
    rare, common = sorted(min(map(lexicon.frequency, rest)) for rest in (rest_a, rest_b))
    fixed_a, fixed_b = pair.corrected
    looks = OSA.normalized_similarity(a, b)
    sounds = OSA.normalized_similarity(bones_a, bones_b)
    one_fits = sum(belongs(found, pair.category) for found in read(pair)) == 1
    return {
        "whole_looks_alike": OSA.normalized_similarity(whole_a, whole_b),
        "looks_alike": looks,
        "edits": min(OSA.distance(a, b), _FAR),
        "starts_alike": JaroWinkler.similarity(a, b),
        "same_letters": Indel.normalized_similarity("".join(sorted(a)), "".join(sorted(b))),
        "same_first_sound": bones_a[:1] == bones_b[:1],
        "sounds_alike": OSA.normalized_similarity(said_a, said_b),
        "same_sound": said_a == said_b,
        "consonants_alike": sounds,
        "same_consonants": bones_a == bones_b,
        "spoken_alike": _alike(spelling.sound, rest_a, rest_b),
        "spoken_consonants_alike": _alike(spelling.skeleton, rest_a, rest_b),
        "homophones": _phonemes(rest_a) == _phonemes(rest_b),
        "same_metaphone": jellyfish.metaphone(a) == jellyfish.metaphone(b),
        "letters_compared": min(len(a), len(b), 12),
        "one_is_no_word": unreal_a != unreal_b,
        "both_are_no_word": unreal_a and unreal_b,
        "slip_resembles": max(looks, sounds) * (unreal_a or unreal_b),
        "both_common_words": all(map(lexicon.is_word, (*rest_a, *rest_b))),
        "rarer_frequency": rare,
        "commoner_frequency": common,
        "corrects_to_same": bool(fixed_a.singular_forms & fixed_b.singular_forms),
        "only_one_fits": one_fits,
        "homophone_out_of_place": one_fits and bones_a == bones_b and not (unreal_a or unreal_b),
        "better_reading": max(_better_reading(rest_a, b), _better_reading(rest_b, a)),
    }


def _alike(key: Callable[[str], str], *sides: tuple[str, ...]) -> float:
    """The likeness of two runs of words, each taken as it is spelt or as it is really said."""
    first, second = (
        {key("".join(words)), key("".join(map(spelling.by_ear, words)))} for words in sides
    )
    return max(OSA.normalized_similarity(a, b) for a in first for b in second)


def _phonemes(words: tuple[str, ...]) -> list[str]:
    return [phoneme for word in words for phoneme in lexicon.phonemes(word) or (word,)]


def _better_reading(words: tuple[str, ...], other: str) -> float:
    """By how much a slip is likelier to mean some third word than the other answer."""
    if len(words) != 1 or (best := spelling.correction(words[0])) == words[0]:
        return 0.0
    lead = spelling.likelihood(words[0], best) - spelling.likelihood(words[0], other)
    return min(max(lead, 0.0), _FAR)
