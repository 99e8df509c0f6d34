"""Training pairs that follow from the lexicon, the vocabulary and the grouped answers."""

import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations, islice

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ofakind.language import inflection, lexicon, spelling, thesaurus
from ofakind.language.lexicon import Link
from ofakind.language.vocabulary import vocabulary
from ofakind.matcher.answer import parse
from ofakind.matcher.labelled import Pair, shipped_pairs
from ofakind.resources import resource

_EACH = 600  # pairs of each kind from the lexicon
_PER_CATEGORY = 8  # most pairs at a real table are plainly different, which hard pairs do not teach
_NARROWING = ("black", "white", "brown", "orange", "silver", "wooden", "plastic", "metal", "paper")
_SAME, _NEAR, _ANY, _MENTIONS = 2, 12, 18, 2  # pairs of answers to each open question


@cache
def derived_pairs() -> tuple[Pair, ...]:
    """The same few thousand pairs every time."""
    from wordfreq import top_n_list

    words = [
        word
        for word in top_n_list("en", 15_000)
        if len(word) > 3 and lexicon.is_word(word) and inflection.stem(word) == word
    ]
    random.Random(0).shuffle(words)
    makers = (_slips, _lookalikes, _synonyms, _kinds, _siblings)
    from_lexicon = (pair for make in makers for pair in islice(make(words), _EACH))
    narrowed = islice(_narrowed(words), _EACH // 3)
    return (
        *from_lexicon,
        *narrowed,
        *_members(),
        *_misspelt_members(),
        *_open_answers(),
        *_homophones(),
        *_clues_to_a_kind(),
        *islice(_stray_clues(), _EACH // 2),
    )


def _slips(words: list[str]) -> Iterator[Pair]:
    rng = random.Random(0)
    for word in words:
        slip = word
        for _ in range(1 + (rng.random() < (len(word) - 4) / 8)):  # long words draw more slips
            slip = slipped(slip, rng)
        if not spelling.is_real(slip):
            yield Pair(slip, word, "", True, "spelling")


def slipped(word: str, rng: random.Random) -> str:
    """The word with one letter dropped, doubled, changed, added or moved."""
    at = rng.randrange(1, len(word))
    head, here, tail = word[:at], word[at], word[at + 1 :]
    letter = rng.choice("aeiouy" if here in "aeiouy" else "cdlmnrstz")
    endings = ("", here * 2, letter, letter, letter + here)
    return head + rng.choice((*(end + tail for end in endings), tail[:1] + here + tail[1:]))


def _lookalikes(words: list[str]) -> Iterator[Pair]:
    for word in words:
        for other, *_ in process.extract(word, words, scorer=OSA.distance, score_cutoff=1)[1:2]:
            if _mean_different_things(word, other) and word[:-1] != other[: len(word) - 1]:
                yield Pair(word, other, "", False, "lookalike")


def _mean_different_things(a: str, b: str) -> bool:
    first, second = ({sense.id for sense, _ in lexicon.senses(word)} for word in (a, b))
    return bool(first and second) and first.isdisjoint(second)


def _main_sense(word: str) -> lexicon.Sense | None:
    senses = lexicon.senses(word)
    return max(senses, key=lambda entry: entry[1])[0] if senses else None


def _names(id: int, besides: str) -> list[str]:
    """The common words whose main sense this is."""
    sense = lexicon.sense(id)
    names = (name for name in sense.words if name != besides and name.isalpha() and name.islower())
    return [name for name in names if lexicon.frequency(name) > 3 and _main_sense(name) == sense]


def _synonyms(words: list[str]) -> Iterator[Pair]:
    for word in words:
        if sense := _main_sense(word):
            for name in _names(sense.id, word)[:1]:
                if not _listed_apart(word, name):
                    yield Pair(word, name, "", True, "synonym")


def _listed_apart(a: str, b: str) -> bool:
    """WordNet's senses are loose, so the thesaurus has the last word on two things of one sort."""
    first, second = (set(thesaurus.things(name)) for name in (a, b))
    sorts = ({thing.broader[0] for thing in things} for things in (first, second))
    return first.isdisjoint(second) and bool(set.intersection(*sorts))


def _kinds(words: list[str]) -> Iterator[Pair]:
    rng = random.Random(0)
    for word in words:
        if (sense := _main_sense(word)) and sense.part == "n":
            direct = rng.random() < 1 / 3  # the nearest broader term is now and then a synonym
            above = [id for id, steps in lexicon.ancestors(sense.id).items() if steps > 1 or direct]
            if names := [name for id in above for name in _names(id, word)]:
                yield Pair(word, rng.choice(names), "", False, "specificity")


def _siblings(words: list[str]) -> Iterator[Pair]:
    for word in words:
        if (sense := _main_sense(word)) and sense.part == "n":
            beside = (id for up in sense.linked(Link.KIND_OF) for id in lexicon.kinds(up))
            names = [name for id in beside if id != sense.id for name in _names(id, word)]
            yield from (Pair(word, name, "", False, "sibling") for name in names[:1])


def _narrowed(words: list[str]) -> Iterator[Pair]:
    """Something made, with and without its colour or material."""
    rng, made = random.Random(0), lexicon.senses("artifact")[0][0].id
    for word in words:
        if (sense := _main_sense(word)) and made in lexicon.ancestors(sense.id):
            yield Pair(f"{rng.choice(_NARROWING)} {word}", word, "", False, "specificity")


def _misspelt_members() -> Iterator[Pair]:
    """A slip or a strange word does not make an answer match some other one."""
    for category, members in vocabulary().items():
        rng = random.Random(category)
        for slips, heading in (
            (1, category),
            (2, category),
            (5, category),
            (rng.randint(1, 6), ""),
        ):
            slip, other = (names[0] for names in rng.sample(members, 2))
            for _ in range(slips if len(slip) > 3 else 0):
                slip = slipped(slip, rng) if len(slip) > 2 else slip
            yield Pair(slip, other, heading, False, "sibling")


def _members() -> Iterator[Pair]:
    """Members of one category: some at random, and some that share a word."""
    for category, members in vocabulary().items():
        rng = random.Random(category)
        pairs = list(combinations((names[0] for names in members), 2))
        rng.shuffle(pairs)
        near = (p for p in pairs[_PER_CATEGORY:] if _share_a_word(*p))
        for a, b in (*pairs[:_PER_CATEGORY], *islice(near, 1)):
            yield Pair(a, b, category, False, "sibling")


def _homophones() -> Iterator[Pair]:
    """A member, and a word that is said the same but is no member. The category joins them."""
    from wordfreq import top_n_list

    said = defaultdict(list)
    for word in filter(lexicon.is_word, top_n_list("en", 20_000)):
        said[lexicon.phonemes(word) or word].append(word)
    seen = set()
    for category, members in vocabulary().items():
        listed = {thesaurus.key(name) for names in members for name in names}
        for member in (names[0] for names in members):
            for word in said.get(lexicon.phonemes(member.lower()), ()):
                if len(word) > 2 and thesaurus.key(word) not in listed and word not in seen:
                    seen.add(word)
                    yield Pair(word, member, category, True, "spelling")
                    if _mean_different_things(word, member):
                        yield Pair(word, member, "", False, "lookalike")


def _stray_clues() -> Iterator[Pair]:
    """A fair clue, and some other answer that the thesaurus does not know."""
    rng, pairs = random.Random(0), shipped_pairs("train")
    clues = [pair for pair in pairs if pair.kind == "description"]
    names = [p.a for p in pairs if p.kind in ("lookalike", "sibling") and not thesaurus.things(p.a)]
    for pair in rng.sample(clues, len(clues)):
        category = rng.choice(("", pair.category))
        yield Pair(max(pair.a, pair.b, key=len), rng.choice(names), category, False, "miss")


def _clues_to_a_kind() -> Iterator[Pair]:
    """A fair clue is as narrow as what it points at, so it misses that thing's broader term."""
    for pair in shipped_pairs("train"):
        if pair.kind == "description":
            for clue, name in ((pair.a, pair.b), (pair.b, pair.a)):
                named = thesaurus.things(name)
                if len(named) == 1 and not thesaurus.things(clue):
                    yield Pair(clue, named[0].broader[0], pair.category, False, "specificity")


def _open_answers() -> Iterator[Pair]:
    """Phrases that answer one question: some that mean the same, and more that do not."""
    for path in sorted(resource("data", "answers").glob("*.txt")):
        for block in f"\n{path.read_text('utf-8')}".split("\n# ")[1:]:
            question, *lines = block.strip().splitlines()
            meant = {answer: line for line in lines for answer in line.split(" | ")}
            pairs = list(combinations(meant, 2))
            random.Random(question).shuffle(pairs)
            same = [(a, b) for a, b in pairs if meant[a] == meant[b]]
            other = [(a, b) for a, b in pairs if meant[a] != meant[b]]
            near = islice((pair for pair in other[_ANY:] if _share_a_word(*pair)), _NEAR)
            yield from (Pair(*pair, question, True, "synonym") for pair in same[:_SAME])
            yield from (Pair(*pair, question, False, "other") for pair in (*other[:_ANY], *near))
            yield from islice(_mentions(question, lines), _MENTIONS)


def _mentions(question: str, lines: list[str]) -> Iterator[Pair]:
    """A long phrase against one of its words, which its other wordings do without."""
    rng = random.Random(question)
    for line in rng.sample(lines, len(lines)):
        phrase, *others = sorted(map(parse, line.split(" | ")), key=lambda x: -len(x.stems))
        told = [word for word in phrase.stems if len(word) > 3 and lexicon.frequency(word) < 5.6]
        spare = [word for word in told if not any(word in other.stems for other in others)]
        if len(told) > 1 and len(phrase.written) > 3 and spare:
            yield Pair(rng.choice(spare), phrase.text, question, False, "other")


def _share_a_word(a: str, b: str) -> bool:
    return not set(parse(a).stems).isdisjoint(parse(b).stems)
