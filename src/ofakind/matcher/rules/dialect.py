"""Words with two regional senses: football, chips, pants."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from ofakind.errors import InputError, suggestion
from ofakind.language import lexicon, thesaurus
from ofakind.matcher.answer import Answer, parse
from ofakind.matcher.answer_pair import corrected
from ofakind.matcher.verdict import Rule, Verdict

DIALECTS = ("american", "british", "australian")
_TAKEN_AS_ONE, _TAKEN_AS_TWO = 0.7, 0.4


@dataclass(frozen=True)
class _Sense:
    dialects: tuple[str, ...]
    names: dict[str, bool]  # by key: whether the name is taken as the word, with no dialect stated


def checked(dialect: str | None) -> str | None:
    """A dialect's name in lower case, if it is one of `DIALECTS`."""
    if dialect is not None and str(dialect).lower() not in DIALECTS:
        raise InputError(f"there is no dialect {dialect!r}. {suggestion(str(dialect), DIALECTS)}")
    return dialect and dialect.lower()


def regional(a: Answer, b: Answer, dialect: str | None) -> Verdict | None:
    """Such a word and a name of one of its senses are a close call, unless a dialect is stated."""
    for word, other in ((a, b), (b, a)):
        senses = _senses().get(_key(word), ())
        if found := [sense for sense in senses if _key(other) in sense.names]:
            where = [name for sense in found for name in sense.dialects]
            if dialect:
                same = dialect in where
                reason = (
                    f"in {dialect.title()} English {word!r} is {'' if same else 'not '}{other!r}"
                )
                return (Verdict.same if same else Verdict.different)(Rule.SYNONYM, reason)
            chance = _TAKEN_AS_ONE if found[0].names[_key(other)] else _TAKEN_AS_TWO
            places = " and ".join(map(str.title, where))
            reason = f"{word!r} is {other!r} in {places} English, and something else elsewhere"
            return Verdict.close(chance, Rule.SYNONYM, reason)
    return None


def _key(answer: Answer) -> str:
    return thesaurus.key(corrected(answer).phrase)


@cache
def _senses() -> dict[str, list[_Sense]]:
    senses = defaultdict(list)
    for word, dialects, names in lexicon.word_list("dialects.tsv"):
        keys = {_key(parse(name)): name.startswith("*") for name in names.split(", ")}
        senses[_key(parse(word))].append(_Sense(tuple(dialects.split()), keys))
    return dict(senses)
