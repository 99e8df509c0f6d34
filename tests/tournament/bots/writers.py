"""Writers whose answers are known in advance."""

import numpy as np

from ofakind import Writer
from ofakind.games.three_of_a_kind import RankStyle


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


class Prickly(str):
    def __eq__(self, other):
        raise TypeError("no comparing")

    __str__ = __len__ = __eq__


class OddTypes(Writer):
    """Every value is of a type that is right, but not plain."""

    def answer(self, category, adjective):
        return Prickly(adjective)

    def choose_category(self, view):
        return Prickly(view.cards[0])

    def rank_style(self, view):
        return RankStyle([np.int64(seat) for seat, _ in view.rivals], object)
