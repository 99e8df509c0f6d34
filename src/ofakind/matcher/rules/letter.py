"""Letters as names: A major is not major, and neither F sharp nor G is F."""

import re

from ofakind.language import lexicon, phrases
from ofakind.matcher.answer import Answer, parse
from ofakind.matcher.verdict import Rule, Verdict


def letter(a: Answer, b: Answer, category: str) -> Verdict | None:
    """Answers that are alike but for a letter, or for the sign after one, are different."""
    lettered = not _listed("lettered").isdisjoint(parse(category).written)
    for short, long in ((a, b), (b, a)):
        if long.written[:1] == ("a",) and long.written[1:] == short.written:
            return _leading_a(short, long, lettered)
    first, second = _split(a, lettered), _split(b, lettered)
    if first and second and first[0] != second[0] and first[1] == second[1]:
        return Verdict.different(Rule.FORM, f"“{first[0]}” is not “{second[0]}”")
    return None


def _listed(kind: str) -> frozenset[str]:
    return phrases.words("notation.tsv", kind)


def _leading_a(short: Answer, long: Answer, lettered: bool) -> Verdict | None:
    follows = short.written[0] in _listed("after_a_letter")
    if lettered and follows:
        return Verdict.different(Rule.FORM, f"the A in {long!r} is a letter")
    named = any(name[:2] in ("A ", "A-") for name in _names(long))
    if (follows and len(short.written) == 1 and long.text[0] == "A") or named:
        chance = 0.3 if named or short.singular != short.words else 0.6
        return Verdict.close(chance, Rule.FORM, f"the A in {long!r} may be a letter or an article")
    return None


def _names(answer: Answer) -> list[str]:
    return [word for sense, _ in lexicon.senses(answer.text) for word in sense.words]


def _split(answer: Answer, lettered: bool) -> tuple[str, tuple[str, ...]] | None:
    """The answer's one letter with its signs, and its other words."""
    words = tuple(word for word in answer.written if word != "the")
    if len(words) > 1 and words[0] == "a" and not lettered:
        words = words[words[1] not in _listed("after_a_letter") | _listed("letter_signs") :]
    places = [at for at, word in enumerate(words) if re.fullmatch("[a-z]|ab", word)]
    if len(places) != 1:
        return None
    start = end = places[0]
    while (end := end + 1) < len(words) and words[end] in _listed("letter_signs"):
        pass
    starred = ("star",) * bool(re.search(r"\b[A-Za-z]\*", answer.text))
    name = " ".join((words[start].upper(), *words[start + 1 : end], *starred))
    return name, (*words[:start], *words[end:])
