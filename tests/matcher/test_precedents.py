from itertools import combinations

import pandas as pd
import pytest

from ofakind.matcher import Matcher, Rule
from ofakind.matcher.precedents import Precedents
from ofakind.matcher.rules.variant import is_variant, variant_keys
from ofakind.resources import resource
from ofakind.rulings.ruling import Ruling, Rulings

LEXICAL = Matcher("lexical")


def ruled(*rulings):
    return LEXICAL.with_rulings(Rulings.of(Ruling(*ruling) for ruling in rulings))


def contradictions(matcher):
    return Precedents(matcher.rulings).contradictions_of(matcher.rulings)


@pytest.mark.parametrize(
    "pair", [("Turnip", "the giraffe"), ("giraffes", "turnips"), ("girafe", "turnip")]
)
def test_a_ruling_covers_the_variants_of_its_answers(pair):
    verdict = ruled(("turnip", "giraffe", True)).judge(*pair)
    assert (verdict.match, verdict.sure, verdict.rule) == (True, True, Rule.RULING)


def test_a_ruling_between_variants_binds_those_texts_alone():
    matcher = ruled(("glass", "glasses", False), ("glasses", "turnip", True))
    assert not matcher.judge("glass", "glasses")
    assert matcher.judge("glass", "Glass") and matcher.judge("glasses", "GLASSES")
    assert matcher.judge("a glass", "the glasses").rule != Rule.RULING
    assert matcher.judge("glasses", "turnips") and not matcher.judge("glass", "turnip")
    groups = matcher.group(["glass", "glasses", "Glass", "Glasses"])
    assert list(groups) == [("glass", "Glass"), ("glasses", "Glasses")]
    assert not contradictions(matcher)


def test_letter_case_alone_can_be_ruled_on():
    matcher = ruled(("Polish", "polish", False))
    assert not matcher.judge("Polish", "polish") and matcher.judge("polish", "polish")


def test_rulings_imply_others():
    matcher = ruled(
        ("turnip", "piano", True), ("pianos", "ladder", True), ("ladder", "couch", False)
    )
    assert matcher.judge("turnips", "ladder").reason.startswith("it follows")
    verdict = matcher.judge("turnip", "couches")
    assert (verdict.match, verdict.rule) == (False, Rule.RULING)


def test_answers_ruled_the_same_bring_their_own_matches_along():
    answers = ["couch", "sofa", "turnip", "piano"]
    assert list(ruled(("couch", "turnip", True)).group(answers)) == [(*answers[:3],), ("piano",)]
    matcher = ruled(("couch", "turnip", True), ("sofa", "turnip", False))
    assert list(matcher.group(answers)) == [("couch", "turnip"), ("sofa",), ("piano",)]


def test_any_two_variants_share_a_key_to_be_looked_up_by():
    answers = pd.read_csv(resource("data", "rounds", "labelled.csv"), keep_default_na=False)[:540]
    pairs = {p for _, rows in answers.groupby("round") for p in combinations(rows.answer, 2)}
    variants = [(a, b) for a, b in [*pairs, ("cat (my own)", "Cats")] if is_variant(a, b)]
    assert len(variants) > 100
    assert [(a, b) for a, b in variants if variant_keys(a).isdisjoint(variant_keys(b))] == []


def test_two_differences_imply_nothing():
    matcher = ruled(("turnip", "piano", False), ("piano", "ladder", False))
    assert matcher.judge("turnip", "ladder").rule != Rule.RULING


def test_a_category_has_its_own_exceptions():
    matcher = ruled(("bats", "clubs", False, "Zoo Animals"), ("bat", "club", True))
    assert not matcher.judge("bat", "club", category="zoo  animals")
    assert matcher.judge("bat", "club", category="Sports") and matcher.judge("bat", "club")
    assert not contradictions(matcher)


@pytest.mark.parametrize("scope", ["", "Things"])
def test_a_contradiction_is_shown_and_each_ruling_still_holds_for_its_pair(scope):
    matcher = ruled(
        ("turnip", "piano", True), ("piano", "ladder", True), ("turnip", "ladder", False, scope)
    )
    (found,) = contradictions(matcher)
    assert len(found.same) == 2 and found.different.b == "ladder"
    with pytest.warns(UserWarning, match="contradict"):
        verdict = matcher.judge("turnip", "ladder", category="Things")
        assert len(matcher.group(["turnip", "piano", "ladder"], category="Things")) == 2
    assert not verdict and "contradict" in verdict.reason


def test_rulings_on_variants_can_contradict_each_other():
    assert contradictions(ruled(("turnip", "piano", True), ("turnips", "pianos", False)))


def test_a_removed_ruling_stops_holding():
    matcher = ruled(("turnip", "piano", True))
    assert matcher.judge("turnip", "piano")
    matcher.rulings.remove(*matcher.rulings)
    assert not matcher.judge("turnip", "piano")
