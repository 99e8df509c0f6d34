"""Answers that only say "I have no answer"."""

import re
from functools import lru_cache

from ofakind.language import phrases, thesaurus
from ofakind.matcher.answer import parse
from ofakind.matcher.reading import chatter, symbols

_LIST = "non_answers.tsv"
_SHRUG = re.compile(r"[?¿？.…\-–—_/\\!\s]*[?¿？.…\-–—_][?¿？.…\-–—_/\\!\s]*|.*ツ\)_/.*")
_SHRUGGING = ("shrugging", "question", "thinking")  # in the names of emoji


@lru_cache(maxsize=100_000)
def is_non_answer(text: str, category: str) -> bool:
    """Whether the text says that its writer has no answer, and cannot be one in this category."""
    topic = set(parse(category).written)

    def about(kind: str) -> bool:
        return not topic.isdisjoint(phrases.words(_LIST, kind))

    pieces = symbols.split(parse(text).text)
    written = " ".join(piece for piece, is_emoji in pieces if not is_emoji).strip()
    signs = [" ".join(symbols.names(piece)) for piece, is_emoji in pieces if is_emoji]
    if not written or _SHRUG.fullmatch(written):
        shrugs = all(any(word in name for word in _SHRUGGING) for name in signs)
        return bool(pieces) and shrugs and not about("signs")
    if about("speech") or _is_a_member(written, topic):
        return False
    kinds = ("plain",) if about("doing") else ("plain", "double")
    return _says_only(written, phrases.listed(_LIST, *kinds))


def _is_a_member(text: str, topic: set[str]) -> bool:
    terms = (term for thing in thesaurus.things(text) for term in thing.broader)
    return any(thesaurus.key(word) == thesaurus.key(term) for term in terms for word in topic)


def _says_only(text: str, listed: frozenset[phrases.Phrase]) -> bool:
    """Whether the words are such phrases and padding, and nothing else."""
    if re.fullmatch(r"\w[&.]\w\.?|[A-Z]{2}|[A-Z]R[A-Z]", text) and text.upper() != "ID":
        return False  # initials, as in H&M or DK
    words = [word for word in map(chatter.bare_word, re.split(r"[\s,.;!?…()-]+", text)) if word]
    padding = phrases.words(_LIST, "padding") | chatter.words_of("anywhere", "end")
    found, padded, at = [], [], 0
    while at < len(words):
        if count := phrases.longest(words[at:], listed):
            found.append(tuple(words[at : at + count]))
        elif words[at] in padding:
            padded.append(words[at])
        else:
            return False
        at += count or 1
    # "Pass it on" is an answer, and so is "um, love": these two kinds take little beside them.
    plain = phrases.listed(_LIST, "plain")
    if any(p in plain and (len(p) > 1 or p[0] not in chatter.words_of("anywhere")) for p in found):
        return True
    slight = chatter.words_of("anywhere", "end") | {"i", "ill", "this", "one"}
    return bool(found) and (slight.issuperset(padded) or (("idk",) in found and len(padded) > 1))
