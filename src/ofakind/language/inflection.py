"""Singulars and stems of English words."""

from functools import lru_cache

from ofakind.language import lexicon

_PLURAL_ENDINGS = (
    ("s", ""),
    ("ies", "y"),
    *((f"{end}es", end) for end in ("s", "x", "z", "ch", "sh", "o")),
    ("ves", "f"),
    ("ves", "fe"),
    ("men", "man"),
    ("people", "person"),
    ("children", "child"),
    ("i", "us"),
)
_VERB_ENDINGS = (("ing", "e"), ("ing", ""), ("ied", "y"), ("ed", "e"), ("ed", ""))


@lru_cache(maxsize=100_000)
def singulars(word: str) -> tuple[str, ...]:
    """What a lower-case word can be the plural of, likeliest first; nothing for a singular."""
    listed = lexicon.irregular("n").get(word, word)
    found = [] if listed == word else [listed]
    if word.endswith("ss") or not word.isalpha():
        return tuple(found)
    stems = [word.removesuffix(end) + new for end, new in _PLURAL_ENDINGS if word.endswith(end)]
    own_noun = lexicon.has_part(word, "n")
    if word.endswith("i") and own_noun:
        return tuple(found)
    if word.endswith("ves") and lexicon.has_part(word[:-1], "n"):
        stems = stems[:1]  # caves are not cafes; leaves and the like are in the irregular list
    shortest = 3 if own_noun or lexicon.is_word(word) else 2
    found += [stem for stem in stems if len(stem) >= shortest and lexicon.has_part(stem, "n")]
    if not found and not own_noun and word.endswith("s") and len(word) > 3:
        # A noun that the lexicon lacks. A name that merely ends in -s is left as it is.
        known = [stem for stem in stems if lexicon.is_word(stem)]
        found = known or ([] if word.endswith(("us", "is")) else stems[:1])
    return tuple(sorted(dict.fromkeys(found), key=lambda stem: -lexicon.frequency(stem)))


def singular(word: str) -> str:
    """The likeliest singular of a word, or the word itself."""
    return next(iter(singulars(word)), word)


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """The word without a plural or verb ending: swims, swimming and swam all give swim."""
    word = singular(word)
    if (listed := lexicon.irregular("v").get(word)) and not _mostly_noun(word):
        return listed
    stems = (word.removesuffix(end) + new for end, new in _VERB_ENDINGS if word.endswith(end))
    return next((s for s in stems if len(s) > 1 and lexicon.has_part(s, "v")), word)


def _mostly_noun(word: str) -> bool:
    """Whether a form such as saw or rose is better read as a noun of its own."""
    return not word.endswith("ing") and lexicon.has_part(word, "n")
