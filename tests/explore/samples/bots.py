"""Writers whose answers are known in advance, and some of which look like code."""

from ofakind import Seeker, Writer
from ofakind.bots.seekers import MemorySeeker

MARKUP = "</script><img src=x onerror=alert(1)>"


class Fixed(Writer):
    def __init__(self, answers="couch/stool/hammock"):
        self.answers = answers

    def write(self, view):
        return self.answers.split("/")


class Unruly(Writer):
    def __init__(self, tag=""):
        self.tag = tag

    def write(self, view):
        if self.seat == 0 and view.round == 2:
            raise ValueError(MARKUP)
        return [MARKUP, "W" * 300, "{{ 6 * 7 }} \x1b[2J\u202e"]


class Broken(Seeker):
    def reveal(self, view):
        return 1 / 0


class Chatty(MemorySeeker):
    def reveal(self, view):
        self.annotate(f"<b>turn {view.turn}</b>")
        return super().reveal(view)
