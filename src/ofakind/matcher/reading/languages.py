"""Whether an answer is in a language that the matcher does not read."""

from functools import lru_cache

from ofakind.language import lexicon, spelling, thesaurus
from ofakind.matcher.answer import Answer, parse
from ofakind.matcher.answer_pair import corrected
from ofakind.matcher.meanings import belongs, meanings

_LANGUAGES = ("es", "fr", "de", "pt", "it", "nl", "pl", "sv", "tr", "id")  # in Latin letters
# On the Zipf scale: a word is foreign if it is this common there, and this much rarer in English.
_COMMON, _LEAD = 3.3, 1.0
_VERY_COMMON = 4.5  # a word that is this common there is foreign, though it could be a slip
_ENGLISH = 4.0  # a word that is this common in English is English


def in_another_script(answer: Answer) -> bool:
    """Whether it has words in letters that are not Latin."""
    return any(letter.isalpha() for word in answer.signs for letter in word)


@lru_cache(maxsize=100_000)
def is_foreign(answer: Answer, category: str = "") -> bool:
    """Whether it is made of another language's words, and is no slip for an English answer."""
    if in_another_script(answer):
        return True
    strange = [word for word in answer.written if _is_strange(word)]
    english = [word for word in answer.written if len(word) > 3 and word not in strange]
    if len(strange) <= len(english) or thesaurus.things(answer.text) or lexicon.senses(answer.text):
        return False
    fixed = corrected(answer)
    slip = belongs(meanings(fixed, category), category) or (
        all(map(lexicon.is_word, fixed.written)) and _sound(fixed) == _sound(answer)
    )
    least = _VERY_COMMON if slip else _COMMON
    typed = [word for word in answer.text.lower().split() if any(map(str.isalpha, word))]
    return any(_is_in(language, typed, strange, least) for language in _LANGUAGES)


def _is_strange(word: str) -> bool:
    english = lexicon.is_word(word) or lexicon.senses(word) or thesaurus.things(word)
    return len(word) > 2 and word.isalpha() and not english and lexicon.frequency(word) < _ENGLISH


def _sound(answer: Answer) -> str:
    return spelling.skeleton("".join(answer.written)) + spelling.sound(answer.written[-1])[-1:]


def _is_in(language: str, typed: list[str], strange: list[str], least: float) -> bool:
    from wordfreq import zipf_frequency

    leads = []
    for word in typed:
        there = zipf_frequency(word, language, "small")
        if there < least:
            return False
        if (plain := parse(word).written[0]) in strange:
            leads.append(there - lexicon.frequency(word) - _LEAD * lexicon.is_name(plain))
    return max(leads, default=0) >= _LEAD
