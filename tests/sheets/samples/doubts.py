"""A user's own rule that makes these pairs the only close calls, however the matcher changes."""

from ofakind.matcher import Verdict

DOUBTS = {
    ("bench", "settle"): 0.4,
    ("bureau", "dresser"): 0.6,
    ("pew", "settle"): 0.3,
    ("bench", "pew"): 0.45,
}


def doubt(a, b):
    first, second = sorted(" ".join(answer.singular) for answer in (a, b))
    if chance := DOUBTS.get((first, second)):
        return Verdict(chance > 0.5, False, chance, "doubt", "tables disagree on this")
    return None if first == second else Verdict.different("doubt", "they are different words")
