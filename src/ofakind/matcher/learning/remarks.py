"""Training pairs made by typing a category's members as people do on phones."""

import random
from collections.abc import Iterator

from ofakind.language.vocabulary import vocabulary
from ofakind.matcher.labelled import Pair
from ofakind.matcher.learning.derived import slipped
from ofakind.resources import resource

_EACH = 3  # members of each category
_REFUSALS = ("anything but {}", "not {}", "everything except {}", "anything other than {}", "no {}")


def remarked_pairs() -> Iterator[Pair]:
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
