"""Training pairs made by typing a category's members as people do on phones."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator

import emoji

from ofakind.language import thesaurus
from ofakind.language.vocabulary import short_lists, vocabulary
from ofakind.matcher.answer import parse
from ofakind.matcher.labelled import Pair
from ofakind.matcher.learning.derived import slipped
from ofakind.matcher.reading import symbols
from ofakind.resources import resource

_EACH = 3  # members of each category
_REFUSALS = ("anything but {}", "not {}", "everything except {}", "anything other than {}", "no {}")


def typed_pairs() -> list[Pair]:
    """Members with remarks, as emoji, and without the word that their category supplies."""
    return [*_remarked(), *_pictured(), *_shortened()]


def _pictured() -> Iterator[Pair]:
    """An emoji matches the member that it stands for, and no other."""
    signs, used = defaultdict(list), Counter[str]()
    for sign, data in emoji.EMOJI_DATA.items():
        if data["status"] == emoji.STATUS["fully_qualified"] and "skin_tone" not in data["en"]:
            for name in symbols.whole_names(sign):
                signs[thesaurus.key(name)].append(sign)
    for category, members in vocabulary().items():
        rng = random.Random(category)
        keys = {names[0]: thesaurus.key(names[0]) for names in members}
        shown = [(sign, name) for name, key in keys.items() for sign in signs.get(key, ())[:1]]
        fresh = [(sign, name) for sign, name in shown if used[sign] < 2]
        for sign, name in rng.sample(fresh, min(_EACH, len(fresh))):
            used[sign] += 1
            yield Pair(sign, name, category, True, "form")
            if (sign, other := rng.choice(list(keys))) not in shown:
                yield Pair(sign, other, category, False, "sibling")


def _shortened() -> Iterator[Pair]:
    """Among soups "onion" is onion soup, as the category or most members have that last word."""
    lists = {name: [names[0] for names in members] for name, members in vocabulary().items()}
    for category, members in (short_lists() | lists).items():
        ends = Counter(parse(member).singular[-1] for member in members if " " in member)
        implied = {end for end, count in ends.items() if 3 * count > len(members)}
        implied.add(parse(category).singular[-1])
        listed = set(map(thesaurus.key, members))
        split = (m.rpartition(" ") for m in members if parse(m).singular[-1] in implied)
        found = [(start, end) for start, _, end in split if start]
        found = [(start, end) for start, end in found if thesaurus.key(start) not in listed]
        for start, end in random.Random(category).sample(found, min(2, len(found))):
            yield Pair(start.lower(), f"{start} {end}", category, True, "synonym")
            yield Pair(end.lower(), f"{start} {end}", category, False, "specificity")


def _remarked() -> Iterator[Pair]:
    """A member with a remark matches that member alone. One that is refused or hedged does not."""
    remarks = resource("data", "pairs", "typed", "remarks.txt").read_text("utf-8").splitlines()
    for category, members in vocabulary().items():
        rng = random.Random(category)
        for _ in range(_EACH):
            names, others = rng.sample(members, 2)
            name, other, remark = names[0].lower(), others[0], rng.choice(remarks)
            plain = slipped(name, rng) if len(name) > 4 and rng.random() < 0.2 else name
            match rng.randrange(8):
                case 0 | 1 | 2:
                    yield Pair(remark.format(name), plain, category, True, "form")
                case 3:
                    both = remark.format(name), rng.choice(remarks).format(plain)
                    yield Pair(*both, category, True, "form")
                case 4:
                    yield Pair(remark.format(name), other, category, False, "sibling")
                case 5:
                    both = remark.format(name), remark.format(other.lower())
                    yield Pair(*both, category, False, "sibling")
                case 6 if rng.random() < 0.4:
                    yield Pair(rng.choice(_REFUSALS).format(name), name, category, False, "sibling")
                case 7 if rng.random() < 0.4:
                    both = f"{name} {rng.choice(('or', 'and'))} {other}", rng.choice((name, other))
                    yield Pair(*both, category, False, "sibling")
