"""Why a weighed pair got its verdict. A reason claims only what the evidence bears out."""

from collections.abc import Mapping

from ofakind.language import lexicon, spelling
from ofakind.matcher.answer import Answer, function_words
from ofakind.matcher.answer_pair import Evidence
from ofakind.matcher.classifier import MATCHING
from ofakind.matcher.clues import clue_in
from ofakind.matcher.meanings import overlap, read
from ofakind.matcher.reading.pairing import ReadPair
from ofakind.matcher.rules import specificity, synonym
from ofakind.matcher.verdict import PLAINLY_APART, Rule

Account = tuple[Rule, str]
_LOOK_ALIKE = 0.6


def account(pair: ReadPair, found: Evidence, chance: float, scores: Mapping[str, float]) -> Account:
    """The rule and the reason. `scores` is the classifier's guess at how the two are related."""
    if chance >= 0.5:
        return _for_a_match(pair, found, max(MATCHING, key=scores.__getitem__))
    relation = max((name for name in scores if name not in MATCHING), key=scores.__getitem__)
    clue, name = _clue_and_name(pair)
    if relation == "specificity" and (narrower := specificity.reason(pair, found)):
        return Rule.SPECIFICITY, narrower
    if relation == "vague" and clue:
        return Rule.DESCRIPTION, f"{clue!r} is too vague to single out {name!r}"
    if relation == "miss" and clue:
        return Rule.DESCRIPTION, f"{clue!r} seems to describe something other than {name!r}"
    if chance <= PLAINLY_APART:
        return Rule.DIFFERENT, f"{pair.a!r} and {pair.b!r} are different things"
    return Rule.DIFFERENT, f"{pair.a!r} and {pair.b!r} seem different, but {_but(pair, found)}"


def _for_a_match(pair: ReadPair, found: Evidence, relation: str) -> Account:
    a, b = pair.a, pair.b
    of_a, of_b = read(pair)
    slips = [x for x in (a, b) if not all(map(spelling.is_real, x.words))]
    if a.singular_forms & b.singular_forms:
        return Rule.FORM, f"both say {a!r}"
    if synonym.is_initials(a, b) or (found["clipped"] and not slips and len(a.words) == 1):
        return Rule.SYNONYM, f"{a!r} is short for {b!r}"
    known = of_a.things & of_b.things or overlap(of_a.senses, of_b.senses)
    respelt = found["same_sound"] or found["homophones"] or found["edits"] < 2
    if all(pair.rest) and (respelt or (_resemble(found) and (slips or not known))):
        slip, meant = sorted((a, b), key=lambda x: (x not in slips, lexicon.frequency(x.phrase)))
        return Rule.SPELLING, f"{slip!r} reads as another spelling of {meant!r}"
    if known:
        return Rule.SYNONYM, f"{a!r} and {b!r} are known names for the same thing"
    if found["words_inside"] and not _points(b):
        return Rule.SYNONYM, f"{b!r} reads as {a!r} said more fully"
    clue, name = _clue_and_name(pair)
    if clue and (relation == "description" or _points(clue)):
        return Rule.DESCRIPTION, f"{clue!r} points at {name!r}"
    return Rule.SYNONYM, f"{a!r} and {b!r} read as the same thing in other words"


def _resemble(found: Evidence) -> bool:
    alike = max(found["looks_alike"], found["sounds_alike"], found["spoken_alike"])
    return alike >= _LOOK_ALIKE or bool(found["same_consonants"])


def _points(answer: Answer) -> bool:
    return not function_words("pointer").isdisjoint(answer.written)


def _clue_and_name(pair: ReadPair) -> tuple[Answer | None, Answer]:
    """The answer that describes, if it is plain which does, and the other one."""
    clue = clue_in(pair)
    if clue is None:
        return None, pair.a
    describes, name = (pair.a, pair.b) if clue.answer is pair.corrected[0] else (pair.b, pair.a)
    if _points(name) and not _points(describes):
        return (name, describes) if not clue.own.size else (None, name)
    named = clue.own.size or len(name.words) < len(describes.words) - 1
    return describes if named or _points(describes) else None, name


def _but(pair: ReadPair, found: Evidence) -> str:
    """What speaks for a match."""
    clue, name = _clue_and_name(pair)
    small = function_words("joiner", "frame", "pointer")
    if found["share_a_thing"] or found["share_a_sense"]:
        return "in one sense they are names for the same thing"
    if found["words_inside"]:
        return f"“{' '.join(pair.rest[1])}” may add nothing"
    if all(pair.rest) and _resemble(found):
        return "one may be a slip for the other"
    if clue and _points(clue):
        return f"{clue!r} may describe {name!r}"
    if shared := [w for w in pair.a.words if w not in pair.rest[0] and w not in small]:
        return f"both speak of “{' '.join(shared)}”"
    return "one may be another name or wording for the other"
