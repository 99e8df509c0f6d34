"""A rule that makes one pair the only close call, however the matcher changes."""

from ofakind.matcher import Verdict


def doubt(a, b):
    pair = {" ".join(answer.singular) for answer in (a, b)}
    if pair == {"bench", "settle"}:
        return Verdict(False, False, 0.4, "doubt", "tables disagree on this")
    return None if len(pair) == 1 else Verdict.different("doubt", "they are different words")
