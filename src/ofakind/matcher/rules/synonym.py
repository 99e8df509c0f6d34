"""The same thing by another name: synonyms, nicknames, initials, clippings and paraphrases."""

from ofakind.matcher.answer import Answer, abbreviations, function_words, join, parse
from ofakind.matcher.answer_pair import AnswerPair, Evidence
from ofakind.matcher.meanings import Meanings, is_member, overlap, read, read_rest


def evidence(pair: AnswerPair) -> Evidence:
    """Whether the lexicon or the thesaurus has both as names of one thing, whole or in part."""
    a, b = pair.corrected
    of_a, of_b = read(pair)
    rest_a, rest_b = read_rest(pair)
    shared = of_a.things & of_b.things
    short, long = join(a.words), join(b.words)
    return {
        "both_in_lexicon": bool(of_a.senses and of_b.senses),
        "longer_in_lexicon": bool(of_b.senses),
        "share_a_sense": not of_a.senses.keys().isdisjoint(of_b.senses),
        "shared_sense": overlap(of_a.senses, of_b.senses),
        "near_sense": max(overlap(of_a.near, of_b.senses), overlap(of_b.near, of_a.senses)),
        "fit_category": of_a.fits + of_b.fits,
        "both_in_thesaurus": bool(of_a.things and of_b.things),
        "longer_in_thesaurus": bool(of_b.things),
        "share_a_thing": bool(shared),
        "shared_thing": len(shared) / max(len(of_a.things), len(of_b.things), 1),
        "shared_thing_fits": any(is_member(thing, pair.category) for thing in shared),
        "other_thing_fits": any(
            is_member(thing, pair.category) for thing in of_a.things ^ of_b.things
        ),
        "share_a_name": not _names(of_a).isdisjoint(_names(of_b)),
        "rest_shared_sense": overlap(rest_a.senses, rest_b.senses),
        "rest_share_a_thing": bool(rest_a.things & rest_b.things),
        "same_stems": a.stems == b.stems,
        "same_stems_reordered": a.stems != b.stems and set(a.stems) == set(b.stems),
        "same_gist": a.content_stems == b.content_stems,
        "shared_gist": len(a.content_stems & b.content_stems)
        / len(a.content_stems | b.content_stems),
        "gist_inside": a.content_stems < b.content_stems or b.content_stems < a.content_stems,
        "initials": is_initials(pair.a, pair.b),
        "clipped": len(short) > 2 and len(b.words) == 1 and long.startswith(short.rstrip("osyie")),
        "words_cut_short": _cut_short(*pair.rest),
        "listed_abbreviation": abbreviations().get(short) == long,
        "remark_names_other": _in_remark(pair.a, pair.b) or _in_remark(pair.b, pair.a),
    }


def is_initials(short: Answer, long: Answer) -> bool:
    """Whether one answer is the other with some or all of its words cut to their first letter."""
    small = function_words("joiner")
    return len(long.words) > 1 and any(
        _spells(join(short.written), words)
        for words in (long.written, long.words, tuple(w for w in long.words if w not in small))
    )


def _cut_short(short: tuple[str, ...], long: tuple[str, ...]) -> bool:
    return 0 < len(short) == len(long) and all(map(str.startswith, long, short))


def _spells(letters: str, words: tuple[str, ...]) -> bool:
    rests = {letters}
    for word in words:
        rests = {r[len(part) :] for r in rests for part in (word, word[0]) if r.startswith(part)}
    return bool(rests & {"", "s"}) and len(letters) < len(join(words))


def _names(found: Meanings) -> set[str]:
    return {name for thing in found.things for name in thing.names}


def _in_remark(answer: Answer, other: Answer) -> bool:
    remark = parse(" ".join(word for word in other.written if word not in other.bare.written))
    return bool(remark.text) and bool(remark.singular_forms & answer.bare.singular_forms)
