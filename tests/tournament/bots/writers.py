"""Writers whose answers are known in advance."""

import numpy as np

from ofakind import Writer


class Fixed(Writer):
    def __init__(self, answers="a/b/c"):
        self.answers = answers

    def write(self, view):
        return self.answers.split("/")


class Careless(Writer):
    def answer(self, category, adjective):
        return None


class Odd(Writer):
    def write(self, view):
        return ["=1+1", "NA", "\ud800 <b>"]


class Unranking(Fixed):
    def rank_style(self, view):
        raise RuntimeError("no taste")


class Vectorised(Fixed):
    def choose_category(self, view):
        return np.array(view.cards)
