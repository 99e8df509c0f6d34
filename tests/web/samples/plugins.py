"""A matcher whose verdicts the tests know, and bots with known habits."""

import os
import time

from ofakind import Seeker, Writer
from ofakind.matcher import Verdict


def doubt(a, b):
    """Bench and settle are the only close call, and "treacle" is slow."""
    pair = {" ".join(answer.singular) for answer in (a, b)}
    if "treacle" in pair:
        time.sleep(600)
    if pair == {"bench", "settle"}:
        return Verdict(False, False, 0.4, "doubt", "tables disagree on this")
    if pair == {"stool", "tuffet"}:
        return Verdict(True, False, 0.6, "doubt", "a tuffet is a low seat")
    return None if len(pair) == 1 else Verdict.different("doubt", "they are different words")


class Fixed(Writer):
    def __init__(self, answers="sofa/throne/hammock"):
        self.answers = answers

    def write(self, view):
        print("a bot's chatter")
        return self.answers.split("/")


class Hangs(Seeker):
    def reveal(self, view):
        time.sleep(600)


class Crashes(Seeker):
    def reveal(self, view):
        os._exit(3)


class Cheats(Seeker):
    def reveal(self, view):
        return "the lot"
