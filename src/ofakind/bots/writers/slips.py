"""How a hurried hand changes a word."""

import random
import re
from functools import lru_cache

from ofakind.language import inflection, lexicon, spelling

_VOWELS = "aeiou"
_SHORTEST = 5  # letters in a word that anyone misspells
_TRIES = 5


def misspell(answer: str, rng: random.Random) -> str:
    """The answer with one slip in its longest word. The slip never makes another real word."""
    word = max(re.findall("[A-Za-z]+", answer), key=len, default="")
    for _ in range(_TRIES if len(word) >= _SHORTEST else 0):
        at = rng.randrange(1, len(word) - 1)
        head, here, tail = word[:at], word[at], word[at + 1 :]
        by_ear = rng.choice(_VOWELS) if here in _VOWELS else here * 2
        slip = head + rng.choice((tail, tail[0] + here + tail[1:], by_ear + tail))
        if slip != word and not spelling.is_real(slip.lower()):
            return answer.replace(word, slip, 1)
    return answer


@lru_cache(maxsize=20_000)
def plural(answer: str) -> str:
    """The plural of a common noun that people do put in the plural; otherwise the answer."""
    *before, last = answer.split(" ")
    if not (answer.islower() and lexicon.has_part(last, "n")) or inflection.singulars(last):
        return answer
    irregular = [form for form, base in lexicon.irregular("n").items() if base == last]
    forms = [f"{last}s", f"{last}es", re.sub("y$", "ies", last), *irregular]
    plurals = [form for form in forms if last in inflection.singulars(form)]
    best = max(plurals, key=lexicon.frequency, default=last)
    # "Milks" and "musics" exist, but are far rarer than their singulars.
    in_use = lexicon.frequency(best) > lexicon.frequency(last) - 1
    return " ".join([*before, best]) if in_use else answer
