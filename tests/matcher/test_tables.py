"""Judging a table: each answer is weighed with the others in view."""

import csv
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ofakind import Matcher
from ofakind.matcher.clusters import Clusters
from ofakind.matcher.verdict import Verdict
from ofakind.resources import resource
from ofakind.sheets import adjudicate


def clusters(chances, weak=()):
    """Letters grouped by these probabilities. The weak pairs hold a slip or a clue."""
    letters = sorted(set("".join(chances)))
    verdicts = {}
    for a, b in combinations(letters, 2):
        p, known = chances.get(a + b, 0.01), {"both_understood": a + b not in weak}
        verdicts[a, b] = Verdict(p >= 0.5, not 0.05 < p < 0.95, p, "", "", known)
    return Clusters(letters, verdicts, None, 0.05).grouping(letters, "", "")


def calls(grouping):
    return [(call.a + call.b, call.joined) for call in grouping.disputes]


def test_one_weak_link_does_not_veto_a_sure_match():
    grouping = clusters({"ab": 0.99, "bc": 0.98}, weak=["ac"])
    assert list(grouping) == [("a", "b", "c")] and calls(grouping) == []


def test_a_match_that_a_firm_difference_vetoes_is_listed():
    grouping = clusters({"ab": 0.99, "bc": 0.98})
    assert list(grouping) == [("a", "b"), ("c",)] and calls(grouping) == [("bc", False)]
    assert not grouping.disputes[0].verdict.sure
    assert "“a” seems not to be “c”" in grouping.disputes[0].verdict.reason


def test_a_slip_that_surely_is_one_thing_is_not_asked_against_a_second():
    assert calls(clusters({"ab": 0.99, "bc": 0.4})) == []
    assert calls(clusters({"bc": 0.4})) == [("bc", False)]
    assert calls(clusters({"bc": 0.6})) == [("bc", True)]


def test_in_a_crowd_a_doubtful_match_needs_more_to_bring_a_group_along():
    chances = {"ab": 0.99, "bc": 0.6, "ac": 0.6, "de": 0.6}
    assert list(clusters(chances)) == [("a", "b", "c"), ("d", "e")]
    crowd = clusters(chances | {"fg": 0.0, "hi": 0.0, "jk": 0.0})
    assert list(crowd)[:3] == [("a", "b"), ("c",), ("d", "e")]
    assert sorted(calls(crowd)) == [("ac", False), ("de", True)]


@given(st.lists(st.sampled_from([0.0, 0.3, 0.6, 0.9, 1.0]), min_size=10, max_size=10))
def test_nothing_that_leans_to_a_match_is_dropped_unlisted(values):
    chances = dict(zip(map("".join, combinations("abcde", 2)), values, strict=True))
    grouping = clusters(chances, weak=["ab", "cd"])
    home = {letter: group for group in grouping for letter in group}
    listed = [{home[call.a], home[call.b]} for call in grouping.disputes]
    for (a, b), chance in chances.items():
        assert chance < 0.5 or home[a] == home[b] or {home[a], home[b]} in listed
    assert all(call.joined == (home[call.a] == home[call.b]) for call in grouping.disputes)


def test_a_rival_makes_a_doubtful_pair_less_likely():
    def chance(*others):
        grouping = Matcher("lexical").group(["gooce", "moose", *others], "Animals")
        return grouping.verdicts["gooce", "moose"].probability

    assert chance("goose", "mooses") < chance("zebra", "camel")


@pytest.mark.xdist_group("reader")
def test_a_class_keeps_the_matches_that_a_pair_gets():
    with (Path(__file__).parent / "samples" / "crowded.csv").open() as file:
        answers = [row["answer"] for row in csv.DictReader(file)]
    home = {answer: group for group in Matcher().group(answers, "Singers") for answer in group}
    assert set(home["Lady Gaga"]) == {"Lady Gaga", "lady gogga", "Stefani Germanotta"}
    assert "Marshall Mathers" in home["Eminem"] and "adell obviously" in home["Adele"]
    assert "the lady who sings jolene" in home["Dolly Parton"]
    assert home["Prince"] == ("Prince",) and home["idk"] == ("idk",)


@pytest.mark.xdist_group("reader")
def test_the_demo_asks_nothing_silly():
    result = adjudicate(resource("data", "examples", "game_night.csv"), matcher=Matcher())
    arguable = [{"Toffee apple", "caramel apples"}, {"Monkey", "Howler monkey"}]
    arguable += [{"Ferris wheel", "the big wheel"}, {"Crocodile", "Alligator"}]
    arguable += [{"Flamingoes", "the pink bird that stands on one leg"}]
    assert [d for d in result.disputes if {d.a, d.b} not in arguable] == []
