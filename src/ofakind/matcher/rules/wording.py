"""Wording: which words of each answer the other accounts for, and what the rest are like."""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import pairwise, product

from rapidfuzz.distance import OSA

from ofakind.language import facts, inflection, lexicon, spelling, thesaurus
from ofakind.matcher.answer import Answer, function_words, join, parse
from ofakind.matcher.answer_pair import AnswerPair, Evidence
from ofakind.matcher.meanings import belongs, is_a_question, meanings, overlap, read
from ofakind.matcher.reading import chatter

Words = tuple[str, ...]
_COMMONEST = 7.0  # on the Zipf scale
_SLIP = 0.7  # the least likeness of a misspelt word to the one meant
_ACCOUNTED = 0.5
_LONGEST_NAME = 3
_MOST_WORDS = 12


def evidence(pair: AnswerPair) -> Evidence:
    """How much of each answer has a counterpart in the other, word by word."""
    a, b = _content(pair.a), _content(pair.b)
    of_a, of_b = read(pair)
    left_a, left_b = leftovers(pair)
    within, place = _within(pair)
    members = [_completions(answer, pair.category) for answer in pair.corrected]
    return {
        **_side("shorter", pair.a, a, b, pair),
        **_side("longer", pair.b, b, a, pair),
        "nothing_left_over": not left_a and not left_b,
        "both_have_leftovers": bool(left_a and left_b),
        "first_words_agree": _likeness(a[0], b[0]),
        "last_words_agree": _likeness(a[-1], b[-1]),
        "leftovers_opposed": any(_opposed(x, y) for x in left_a[:4] for y in left_b[:4]),
        "singulars_sound_alike": _sound(pair.a) == _sound(pair.b),
        "leftovers_look_alike": OSA.normalized_similarity(join(left_a), join(left_b))
        * bool(left_a),
        "leftover_kinds": _kinds(left_a, left_b),
        "order_changed": _crossed(a, b),
        "shorter_within": within,
        "shorter_opens": within * (place == "start"),
        "shorter_closes": within * (place == "end"),
        "shorter_belongs": belongs(of_a, pair.category),
        "longer_belongs": belongs(of_b, pair.category),
        "shorter_in_thesaurus": bool(of_a.things),
        "completes_a_member": bool(members[0] & of_b.things or members[1] & of_a.things),
        "ways_to_complete": min(len(members[0]), 5),
        "is_a_question": is_a_question(pair.category),
    }


def leftovers(pair: AnswerPair) -> tuple[Words, Words]:
    """The telling words of each answer that have no counterpart in the other."""
    a, b = _content(pair.a), _content(pair.b)
    return _leftover(a, b), _leftover(b, a)


def _side(name: str, answer: Answer, own: Words, other: Words, pair: AnswerPair) -> Evidence:
    weights = list(map(_weight, own))
    found = sum(w * _best(word, other) for word, w in zip(own, weights, strict=True))
    left = _leftover(own, other)
    topic = {facts.root(word) for word in pair.topic}
    new = [word for word in left if facts.root(word) not in topic]
    telling = [word for word in new if word not in _idle() and word not in _generic()]
    rest = set(answer.written) - set((pair.b if answer is pair.a else pair.a).written)
    parts = [_part(word) for word in telling]
    measures = {
        "accounted": found / sum(weights),
        "accounted_weight": min(found, 10),
        "left": min(len(left), 4),
        "left_beyond_category": min(len(new), 4),
        "left_telling": min(len(telling), 4),
        "left_weight": min(sum(map(_weight, telling)), 12),
        "left_heaviest": max(map(_weight, telling), default=0),
        "left_idle": any(word in _idle() for word in new),
        "left_generic": any(word in _generic() for word in new),
        "left_noun": "n" in parts,
        "left_verb": "v" in parts,
        "left_adjective": "a" in parts,
        "left_adverb": "r" in parts,
        "left_member": any(belongs(meanings(parse(w), pair.category), pair.category) for w in new),
        "left_title": any(len(word) == 1 or word in function_words("title") for word in left),
        "left_name": any(lexicon.is_name(word) and lexicon.frequency(word) < 5 for word in telling),
        "left_or": "or" in rest,
        "left_and": "and" in rest,
        "left_joiner": not (function_words("joiner") - {"and", "or"}).isdisjoint(rest),
        "left_particle": not function_words("particle").isdisjoint(rest),
        "left_except": not chatter.words_of("except").isdisjoint(rest),
        "left_speaker": not chatter.words_of("aside", "clause").isdisjoint(rest),
        "left_copula": not function_words("copula").isdisjoint(rest),
        "opens_with_a_verb": _part(answer.words[0]) == "v",
    }
    return {f"{name}_{measure}": value for measure, value in measures.items()}


@cache
def _idle() -> frozenset[str]:
    return chatter.words_of("anywhere", "start", "end", "idle", "afterthought", "mild")


@cache
def _generic() -> frozenset[str]:
    return function_words("generic")


@lru_cache(maxsize=100_000)
def _content(answer: Answer) -> Words:
    small = function_words("joiner", "filler", "frame", "pointer", "light") - {"up", "out"}
    words = tuple(word for word in answer.words if word not in small)[:_MOST_WORDS]
    return answer.words[:_MOST_WORDS] if function_words("negation").issuperset(words) else words


@lru_cache(maxsize=100_000)
def _weight(word: str) -> float:
    """How much a word tells: the rarer, the more."""
    return max(_COMMONEST - max(lexicon.frequency(spelling.correction(word)), 3.0), 0.5)


@lru_cache(maxsize=100_000)
def _part(word: str) -> str:
    """The word's commonest part of speech, or nothing if the lexicon lacks it."""
    senses = lexicon.senses(word) or lexicon.senses(inflection.stem(word))
    if word.endswith(("ing", "ed")) and inflection.stem(word) != word:
        return "v"
    return max(senses, key=lambda entry: entry[1])[0].part if senses else ""


def _best(word: str, others: Words) -> float:
    if len(others) > 1 and word in map(join, pairwise(others)):
        return 1.0
    return max(_likeness(word, other) for other in others)


@lru_cache(maxsize=10_000)
def _leftover(own: Words, other: Words) -> Words:
    return tuple(word for word in own if _best(word, other) < _ACCOUNTED)


@lru_cache(maxsize=500_000)
def _likeness(a: str, b: str) -> float:
    """How surely two words say the same: as forms of one word, as slips or as synonyms."""
    if a > b:
        return _likeness(b, a)
    x, y = (inflection.stem(spelling.correction(word)) for word in (a, b))
    if x == y:
        return 1.0
    if not (spelling.is_real(a) and spelling.is_real(b)):
        alike = OSA.normalized_similarity(a, b)
        if alike >= _SLIP or spelling.skeleton(a) == spelling.skeleton(b):
            return max(alike, _SLIP)
    if _alike().get(x, set()) & _alike().get(y, set()):
        return 0.9
    first, second = meanings(parse(x), ""), meanings(parse(y), "")
    if first.things & second.things:
        return 0.9
    derived = max(overlap(first.near, second.senses), overlap(second.near, first.senses))
    if len(x) > 3 and len(y) > 3 and x[:4] == y[:4] and derived:
        return 0.9
    return 0.8 * max(overlap(first.senses, second.senses), 0.7 * derived)


@cache
def _alike() -> dict[str, set[int]]:
    """For each word of `rewordings.tsv`, the lines that have it."""
    lines = defaultdict(set)
    for at, (words,) in enumerate(lexicon.word_list("rewordings.tsv")):
        for word in words.split():
            lines[inflection.stem(word)].add(at)
    return dict(lines)


def _opposed(a: str, b: str) -> bool:
    first, second = meanings(parse(a), ""), meanings(parse(b), "")
    return bool(overlap(first.opposites, second.senses))


def _sound(answer: Answer) -> str:
    return spelling.sound("".join(map(spelling.by_ear, answer.singular)))


def _kinds(left_a: Words, left_b: Words) -> float:
    """How surely a leftover of one answer is a kind of one of the other, or its sibling."""
    found = [0.0]
    for x, y in product(left_a[-2:], left_b[-2:]):
        a, b = meanings(parse(x), ""), meanings(parse(y), "")
        found += (
            overlap(a.above, b.senses),
            overlap(b.above, a.senses),
            overlap(a.parents, b.parents),
        )
    return max(found)


def _crossed(a: Words, b: Words) -> bool:
    places = [at for x in a for at, y in enumerate(b) if _likeness(x, y) >= _ACCOUNTED]
    return places != sorted(places)


def _within(pair: AnswerPair) -> tuple[float, str]:
    """How surely a run of the longer answer's words is the shorter answer, and where it lies."""
    words, short = pair.corrected[1].words, pair.corrected[0]
    things = set(thesaurus.things(short.phrase))
    for size in range(min(max(_LONGEST_NAME, len(short.words)), len(words) - 1), 0, -1):
        for start in range(len(words) - size + 1):
            run = words[start : start + size]
            same = join(tuple(map(inflection.singular, run))) in short.singular_forms
            if same or (things and not things.isdisjoint(thesaurus.things(" ".join(run)))):
                place = "start" if start == 0 else "end" if start + size == len(words) else ""
                return 1.0 if same else 0.7, place
    return 0.0, ""


@lru_cache(maxsize=50_000)
def _completions(answer: Answer, category: str) -> frozenset[thesaurus.Thing]:
    """The category's members that have the answer's words, and more, in one of their names."""
    holders = [_by_word().get(thesaurus.key(word), set()) for word in answer.written]
    topic = set(parse(category).singular) - function_words("joiner", "pointer")
    return frozenset(
        thing
        for thing in set.intersection(*holders)
        if any(word in topic for term in thing.broader for word in term.lower().split())
    )


@cache
def _by_word() -> dict[str, set[thesaurus.Thing]]:
    index = defaultdict(set)
    for thing in thesaurus.all_things():
        for word in {word for name in thing.names if " " in name for word in name.split()}:
            index[thesaurus.key(word)].add(thing)
    return dict(index)
