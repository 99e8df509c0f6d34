"""The readings of one answer: the whole of it without chatter, and the parts that may be meant."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from ofakind.language import lexicon, thesaurus
from ofakind.matcher.answer import Answer, function_words, parse
from ofakind.matcher.answer_pair import corrected
from ofakind.matcher.meanings import belongs, is_a_question, meanings
from ofakind.matcher.quantities import values
from ofakind.matcher.reading import chatter, symbols

_BRACKETS = re.compile(r"[(\[{]([^()\[\]{}]*)(?:[)\]}]|$)")
_PAUSE = re.compile(r"[,;:](?!\d)|[!?…]+|\.{2,}|\s[-–—]+\s|[–—](?!\d)|(?<=[a-z]{4})\.\s")
_MOST_PARTS = 4
_LONGEST_NAME = 4  # words
_LONGEST_QUALIFIER = 2


class Cut(StrEnum):
    """How a part was set off from the rest of its answer."""

    BRACKETS = "brackets"
    PAUSE = "pause"
    ASIDE = "aside"  # by a word such as "because"
    CLAUSE = "clause"  # by a word such as "it", which may as well carry the answer on
    IDLE = "idle"
    EMOJI = "emoji"  # from one before it, which may be a word


@dataclass(frozen=True)
class Reading:
    """What an answer may mean."""

    answer: Answer
    source: Answer  # as it was written
    whole: Answer  # without chatter, and with its emoji as words
    cut: Cut | None = None
    dropped: tuple[str, ...] = ()  # the words that the cut leaves out
    emoji: int = 0  # if it is an emoji's name: 1 for the likeliest, and so on

    @property
    def qualifier(self) -> tuple[str, ...]:
        """What was left out, if it may tell two things apart, as in "tiger (white)"."""
        if self.cut not in (Cut.BRACKETS, Cut.PAUSE, Cut.EMOJI) or self.dropped[:1] == ("for",):
            return ()
        small = function_words("article", "joiner") | {"one", "ones", "kind", "type"}
        words = tuple(word for word in self.dropped if word not in small)
        return words if len(words) <= _LONGEST_QUALIFIER and not any(map(_comments, words)) else ()

    @property
    def certain(self) -> bool:
        """Whether nothing that could matter is left out."""
        return self.emoji < 2 and (
            not self.cut or (self.cut is Cut.BRACKETS and not self.qualifier)
        )


def _comments(word: str) -> bool:
    talk = chatter.words_of("anywhere", "start", "end", "idle", "afterthought", "aside", "clause")
    adverb = word.endswith("ly") and lexicon.has_part(word, "r")
    return adverb or word in talk or word in function_words("frame", "filler")


@lru_cache(maxsize=100_000)
def readings(source: Answer, category: str) -> tuple[Reading, ...]:
    """Every reading of an answer, the likeliest first."""
    pieces = symbols.split(source.text)
    if len(source.text) == 1 and not source.text.isalnum():
        pieces = [(source.text, True)]
    signs = list(dict.fromkeys(piece for piece, is_emoji in pieces if is_emoji))
    written = " ".join(piece.strip() for piece, is_emoji in pieces if not is_emoji)
    text = chatter.without_chatter(written)
    things = [sign for sign in signs if not symbols.is_mood(sign)]
    idle = chatter.words_of("idle", "afterthought") | function_words("article")
    if not re.search(r"\w", written) or (things and _only(text, idle, but=things[0])):
        return tuple(_of_signs(source, things or signs)) or (Reading(source, source, source),)
    found = _of_words(source, text if re.search(r"\w", text) else written, category)
    return _with_emoji(found, pieces) if signs else found


def _only(text: str, idle: frozenset[str], but: str) -> bool:
    """Whether the words are all idle, and none is what the emoji shows."""
    words = {word for word in map(chatter.bare_word, text.split()) if word}
    return words <= idle and words.isdisjoint(" ".join(symbols.names(but)).split())


def _of_signs(source: Answer, signs: list[str]) -> Iterator[Reading]:
    named = [names for sign in signs[:_MOST_PARTS] if (names := symbols.names(sign))]
    firsts = list(dict.fromkeys(names[0] for names in named))
    if len(firsts) > 1:
        whole = parse(" ".join(firsts))
        yield Reading(whole, source, whole, emoji=1)
        yield Reading(parse(" and ".join(firsts)), source, whole, emoji=2)
    for names in named:
        for rank, name in enumerate(map(parse, names), 1 + 2 * (len(firsts) > 1)):
            yield Reading(name, source, name, emoji=rank)


def _with_emoji(found: tuple[Reading, ...], pieces: list[tuple[str, bool]]) -> tuple[Reading, ...]:
    """An emoji beside words only decorates them, unless they need it or it makes a known name."""
    plain, places = found[0], range(len(pieces))
    at = next((at for at in places if pieces[at][1] and not symbols.is_mood(pieces[at][0])), None)
    if at is None or _repeats(names := symbols.names(pieces[at][0]), plain.whole):
        return found
    before, after = (
        " ".join(piece.strip() for piece, is_emoji in side if not is_emoji)
        for side in (pieces[:at], pieces[at + 1 :])
    )
    texts = [chatter.without_chatter(f"{before} {name} {after}".strip()) for name in names]
    known = [text for text in texts if chatter.is_known(text)]
    spelled = [Reading(x, plain.source, x, emoji=2) for x in map(parse, known or texts)]
    hanging = function_words("article", "filler", "joiner")
    needed = not hanging.isdisjoint((*parse(before).written[-1:], *parse(after).written[:1]))
    if needed or (known and not before):
        return replace(spelled[0], emoji=1), *spelled[1:]
    if not before:
        found = tuple(replace(x, cut=Cut.EMOJI, dropped=parse(names[0]).written) for x in found)
    return *found, *spelled


def _repeats(names: tuple[str, ...], words: Answer) -> bool:
    """Whether an emoji shows what the words say, or a broader term for it."""
    meant = meanings(corrected(words), "")
    for name in map(parse, names):
        shown = meanings(name, "")
        if set(name.stems) & set(corrected(words).stems) or shown.things & meant.things:
            return True
        if shown.keys & meant.broader or shown.senses.keys() & {*meant.senses, *meant.above}:
            return True
    return not names


def _of_words(source: Answer, text: str, category: str) -> tuple[Reading, ...]:
    remarks = [remark for remark in _BRACKETS.findall(text) if re.search(r"\w", remark)]
    main = _tidy(_BRACKETS.sub(" ", text))
    whole = parse(_tidy(_BRACKETS.sub(r", \1,", text)) or text) if main != text else parse(text)
    full = Reading(whole, source, whole)
    if len(whole.written) < 2 or chatter.is_known(whole.text) or _is_a_value(whole):
        return (full,)

    def part(words: str, cut: Cut) -> Reading:
        answer = parse(words)
        return Reading(answer, source, whole, cut, _without(whole.written, answer.written))

    clauses = [c for c in map(_tidy, _PAUSE.split(main)) if re.search(r"\w", c)][:_MOST_PARTS]
    parts = [part(main, Cut.BRACKETS)] if remarks and clauses else []
    parts += [part(clause, Cut.PAUSE) for clause in clauses if len(clauses) > 1]
    parts += [part(*cut) for clause in clauses for cut in _shorter(clause)]
    parts += [part(_tidy(remark), Cut.PAUSE) for remark in remarks[:_MOST_PARTS]]
    parts = [reading for reading in parts if reading.dropped and _says_something(reading.answer)]
    if parts and (added := parts[0].qualifier):
        turned = parse(" ".join((*added, parts[0].answer.text)))
        if chatter.is_known(turned.text):
            return Reading(turned, source, turned), full
        parts.append(Reading(turned, source, whole))
    return tuple(sorted((full, *parts), key=lambda reading: _doubtfulness(reading, category)))


def _is_a_value(answer: Answer) -> bool:
    """Whether it is one date or one measure, whose commas set nothing off."""
    return any(value.kind == "date" or " " not in value.kind for value in values(answer))


def _tidy(text: str) -> str:
    return chatter.without_chatter(" ".join(text.split()).replace(" ,", ",").strip(" ,;:"))


def _without(words: tuple[str, ...], kept: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word for word in words if word not in kept)


def _shorter(clause: str) -> Iterator[tuple[str, Cut]]:
    """The clause without its idle words, and without a remark that no punctuation sets off."""
    tokens = clause.split()
    words = list(map(chatter.bare_word, tokens))
    start, end, articles = 0, len(words), function_words("article")
    while start < end - 1 and words[start] in chatter.words_of("idle") | articles:
        start += 1
    start *= not articles.issuperset(words[:start])
    while end > start + 1 and words[end - 1] in chatter.words_of("idle", "afterthought"):
        end -= 1
    for first, last in dict.fromkeys(((start, len(words)), (start, end))):
        yield " ".join(tokens[first:last]), Cut.IDLE
    for at in range(start + 1, min(start + _LONGEST_NAME + 2, len(words) - 1)):
        cut = next((c for c in (Cut.ASIDE, Cut.CLAUSE) if words[at] in chatter.words_of(c)), None)
        if cut and words[at - 1] not in function_words("joiner"):
            yield _tidy(" ".join(tokens[start:at])), cut
            break


def _says_something(answer: Answer) -> bool:
    small = function_words("article", "filler", "joiner", "pointer", "frame", "negation")
    return not (small | chatter.words_of("anywhere", "start", "idle")).issuperset(answer.written)


def _doubtfulness(reading: Reading, category: str) -> int:
    """A member of the category comes first, then the part before a pause, then the whole."""
    if reading.cut is None:
        return 3
    if not function_words("pointer").isdisjoint(reading.answer.written[:-1]):
        return 4
    fixed = corrected(reading.answer)
    weak = reading.cut in (Cut.CLAUSE, Cut.IDLE)
    if belongs(meanings(fixed, category), category) and not (weak and is_a_question(category)):
        return 0
    if weak or reading.whole.written[0] in reading.dropped:
        return 4
    if thesaurus.things(fixed.text):
        return 1
    named = function_words("pointer").isdisjoint(fixed.written)
    return 2 if named and reading.cut is not Cut.ASIDE else 4
