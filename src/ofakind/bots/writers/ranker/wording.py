"""Reading a prompt: what kind of thing it asks for, and which end of what quality."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from ofakind.language import lexicon
from ofakind.language.inflection import singular
from ofakind.language.lexicon import Link
from ofakind.language.vocabulary import scales
from ofakind.resources import resource

PLAIN = "obvious"  # the quality of a prompt that asks for whatever comes to mind first
NOT = "not "  # before a quality that has no named opposite
_MAX_WORDS = 40
# A category that is a whole sentence already, as in a survey.
_ORDER = re.compile(r"^(?:name|tell me|give me) |(?<! to) name (?:an?|the|some\w+) ")
_QUESTION = re.compile(r"^(?:\w+ )??(?:what|how)\b|^(?:which|who|where|when|why|if)\b")
_INDEX_STYLE = re.compile(r"^(\w+(?: \w+)?) ?[,:(] ?([\w'-]+(?: [\w'-]+)?)\)?$")
# What follows these nouns is a clause, though no joint opens it: "things owls do".
_CLAUSE = re.compile(r"(?:an? |the )?(?:(thing|reason|way)s?|something) (.+)")
_KIND = re.compile(r"(?:an? |the )?(?:kind|type|sort)s? of ")


@dataclass(frozen=True)
class Topic:
    """A category in its normal form: "Kinds of Jobs in a Circus" is "job in a circus"."""

    text: str
    phrase: str  # the noun with the words before it
    noun: str  # "job"


@cache
def word_lists() -> dict[str, Any]:
    """The word lists of `data/vocabulary/wording.toml`."""
    return tomllib.loads(resource("data", "vocabulary", "wording.toml").read_text("utf-8"))


def words(text: str) -> list[str]:
    """The words of a text, in lower case."""
    plain = unicodedata.normalize("NFKC", text).lower().replace("’", "'")
    return re.findall(r"[^\W_]+(?:['-][^\W_]+)*", plain)[:_MAX_WORDS]


def as_spoken(category: str) -> str:
    """A category's words in the order that one says them: "Animals (farm)" is "farm animals"."""
    return " ".join(words(_INDEX_STYLE.sub(r"\2 \1", category.strip())))


@lru_cache(maxsize=100_000)
def answer_key(answer: str) -> str:
    """What an answer's spellings share, whatever their case, spacing, article and number."""
    *rest, last = words(answer) or [answer]
    rest = rest[1:] if rest and rest[0] in ("a", "an", "the") else rest
    return lexicon.key("".join([*rest, singular(last)])) or answer


@lru_cache(maxsize=10_000)
def read_category(category: str) -> Topic:
    """The parts of a category."""
    wording = word_lists()
    text = re.sub(f"^(?:(?:{'|'.join(wording['openers'])}) )+", "", as_spoken(category))
    found = text.split() or ["thing"]
    start = 0
    if len(found) > 2 and found[1] == "of" and singular(found[0]) in wording["portions"]:
        start, found[0] = 2, singular(found[0])
    joints = (n for n, word in enumerate(found) if n > start and word in wording["joints"])
    end = next(joints, len(found))
    noun = found[end - 1] = wording["nouns"].get(found[end - 1]) or singular(found[end - 1])
    return Topic(" ".join(found), " ".join(found[start:end]), noun)


@lru_cache(maxsize=10_000)
def read_adjective(adjective: str) -> str:
    """The quality that an adjective asks for: "Largest" is "big", and "Least Safe" "dangerous"."""
    text = re.sub("^(the )?(most |more |very |really )?", "", " ".join(words(adjective)))
    lists = word_lists()
    if text in lists["plain"] or any(f" {part} " in f" {text} " for part in lists["plain_phrases"]):
        return PLAIN
    if text in scale_words():
        return scale_words()[text]
    negations = "|".join(sorted(lists["negations"], key=len, reverse=True))
    if negated := re.fullmatch(f"(?:{negations})[ -](.+)", text):
        return opposite(read_adjective(negated[1]))
    first, *rest = text.split()
    text = " ".join([_positive(first), *rest])
    if text not in scale_words() and (base := re.sub("^(un|in|im|dis)-?", "", text)) != text:
        is_negation = text.startswith("un") or base in _direct_opposites(text)
        if is_negation and base in scale_words():
            return opposite(scale_words()[base])
    return scale_words().get(text, text)


@cache
def scale_words() -> dict[str, str]:
    """The quality that each listed adjective stands for."""
    return {word: scale.quality for scale in scales().values() for word in scale.words}


def opposite(quality: str) -> str:
    """The other end of a quality's scale. What is only obvious has no other end."""
    if quality.startswith(NOT) or quality == PLAIN:
        return quality.removeprefix(NOT)
    if quality in scales():
        return scales()[quality].opposite or NOT + quality
    listed = sorted(_direct_opposites(quality) & scale_words().keys())
    return scale_words()[listed[0]] if listed else NOT + quality


def prompt_key(category: str, adjective: str) -> tuple[str, str]:
    """What the wordings of one prompt share."""
    return read_category(category).text, read_adjective(adjective)


def question(category: str, adjective: str) -> str:
    """The prompt as a host would ask it: "Name the heaviest zoo animal." """
    topic, said = read_category(category), " ".join(words(adjective)).removeprefix("the ")
    asked = as_spoken(category)
    wanted = f"kind of {topic.text}" if _KIND.match(asked) else topic.text
    if clause := _CLAUSE.match(asked):
        wanted = f"{clause[1] or 'thing'} {clause[2]}"
    is_thing = wanted.split()[0] == "thing"
    # "First" asks for the first thing to do, but only for any fruit.
    if read_adjective(adjective) != PLAIN or (said == "first" and wanted != topic.phrase):
        first = said.split()[0]
        if first in ("most", "least", "first", "last") or _positive(first) != first:
            return f"Name the {said} {wanted}."
        if is_thing:
            return f"Name something {said}{wanted.removeprefix('thing')}."
        return f"Name {_with_article(f'{said} {wanted}')}."
    if _ORDER.search(asked):
        return f"{asked.capitalize()}."
    if _QUESTION.search(asked) or category.rstrip().endswith("?"):
        return f"{asked.capitalize()}?"
    if is_thing:
        return f"Name some{wanted}."
    return f"Name {_with_article(wanted)}."


def _with_article(phrase: str) -> str:
    return f"{'an' if phrase[0] in 'aeiou' else 'a'} {phrase}"


def _positive(word: str) -> str:
    if word in word_lists()["superlatives"]:
        return word_lists()["superlatives"][word]
    if not word.endswith("est"):
        return word
    stem = word.removesuffix("est")
    undoubled = stem[:-1] if stem[-1:] == stem[-2:-1] else stem
    forms = [re.sub("i$", "y", stem), f"{stem}e", stem, undoubled]
    if re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", stem):  # "cut" would have made "cuttest"
        forms = [f"{stem}e"]
    found = [form for form in forms if len(form) > 2 and lexicon.has_part(form, "a")]
    if not found and stem.endswith("i") and lexicon.frequency(forms[0]):
        return forms[0]
    return max(found, key=lexicon.frequency, default=word)


def _direct_opposites(quality: str) -> set[str]:
    main = [sense for sense, _ in lexicon.senses(quality) if sense.part == "a"][:1]
    return {lexicon.sense(id).words[0] for sense in main for id in sense.linked(Link.OPPOSITE)}
