"""How the answers were read, so that the classifier can weigh what a reading left out."""

from ofakind.matcher.answer import Answer, function_words, parse
from ofakind.matcher.answer_pair import Evidence, corrected
from ofakind.matcher.meanings import Meanings, belongs, is_under, meanings, read
from ofakind.matcher.reading import chatter
from ofakind.matcher.reading.pairing import ReadPair
from ofakind.matcher.reading.readings import Cut, Reading, readings


def evidence(pair: ReadPair) -> Evidence:
    """Emoji, cuts, and what the words that were cut are like."""
    sides = pair.first, pair.second
    cut = [reading for reading in sides if reading.cut]
    dropped = [word for reading in cut for word in reading.dropped]
    talk = chatter.words_of("anywhere", "start", "end", "idle", "afterthought", "aside")
    return {
        "emoji_read": sum(reading.emoji > 0 for reading in sides),
        "emoji_rank": min(max(reading.emoji for reading in sides), 4),
        "readings_cut": len(cut),
        **{f"cut_at_{how}": any(reading.cut is how for reading in cut) for how in Cut},
        "cut_from_the_start": any(x.whole.written[0] in x.dropped for x in cut),
        "unlikelier_reading": any(x != readings(x.source, pair.category)[0] for x in sides),
        "words_dropped": min(len(dropped), 8),
        "dropped_talk": sum(word in talk for word in dropped) / max(len(dropped), 1),
        "dropped_negation": not function_words("negation").isdisjoint(dropped),
        "dropped_choice": "or" in dropped or "and" in dropped,
        "dropped_a_member": any(_drops_a_member(reading, pair.category) for reading in cut),
        "dropped_its_kind": any(_drops_its_kind(reading, pair) for reading in cut),
        "qualifiers": sum(bool(reading.qualifier) for reading in cut),
        "both_understood": all(map(_understood, (pair.a, pair.b), read(pair))),
        "readings_alike": bool(pair.a.singular_forms & pair.b.singular_forms),
    }


def _understood(answer: Answer, meant: Meanings) -> bool:
    """Whether it is a name that the matcher knows as it is spelt, and so no slip or clue."""
    return bool(meant.things or meant.senses) and corrected(answer) is answer.bare


def _drops_a_member(reading: Reading, category: str) -> bool:
    return belongs(meanings(parse(" ".join(reading.dropped)), category), category)


def _drops_its_kind(reading: Reading, pair: ReadPair) -> bool:
    meant = meanings(reading.answer, pair.category)
    return any(word in pair.topic or is_under(meant, word) for word in reading.dropped)
