from types import SimpleNamespace

import pytest


class Literal:
    """A referee for whom answers match if their letters do. A question mark makes it unsure."""

    def judge(self, a, b, *, category, adjective):
        return SimpleNamespace(match=self.key(a) == self.key(b), sure="?" not in a + b)

    def group(self, answers, *, category, adjective):
        groups = {}
        for position, answer in enumerate(answers):
            groups.setdefault(self.key(answer), []).append(position)
        return SimpleNamespace(positions=tuple(map(tuple, groups.values())))

    @staticmethod
    def key(answer):
        return answer.casefold().strip(" ?")


@pytest.fixture
def referee():
    return Literal()
