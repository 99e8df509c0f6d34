"""A user's own rule that makes a few pairs close calls, however good the matcher gets."""

from ofakind.matcher import Verdict

DOUBTS = {
    ("bench", "settle"): 0.4,
    ("bureau", "dresser"): 0.6,
    ("pew", "settle"): 0.3,
    ("bench", "pew"): 0.45,
}


def doubt(a, b):
    chance = DOUBTS.get(tuple(sorted(" ".join(answer.singular) for answer in (a, b))))
    return chance and Verdict(chance > 0.5, False, chance, "doubt", "tables disagree on this")
