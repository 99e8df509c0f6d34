import pickle
from itertools import combinations

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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


def by_model(a, b, same, category=""):
    return a, b, same, category, "", "", "small-chat"


def test_a_models_ruling_holds_and_its_reason_says_whose_it_is():
    matcher = ruled(by_model("turnip", "piano", True), ("piano", "ladder", True))
    assert matcher.judge("turnip", "piano").reason.startswith("the model small-chat ruled")
    implied = matcher.judge("turnips", "ladder")
    assert implied.match and "says the model small-chat" in implied.reason


@pytest.mark.parametrize(
    "overruled",
    [
        by_model("turnip", "ladder", False),
        by_model("turnips", "pianos", False),
        by_model("turnip", "turnips", False),
        by_model("turnip", "piano", False, "Things"),
    ],
)
def test_a_models_ruling_gives_way_to_what_peoples_imply(overruled):
    matcher = ruled(("turnip", "piano", True), ("piano", "ladder", True), overruled)
    assert len(matcher.group(["turnip", "turnips", "pianos", "piano", "ladder"], "Things")) == 1
    assert Precedents(matcher.rulings).sets_aside(Ruling(*overruled))
    assert not contradictions(matcher)


THINGS = ["turnip", "turnips", "piano", "ladder", "violin", "kettle"]
RULED = st.tuples(st.permutations(THINGS), st.booleans(), st.sampled_from(["", "Things"]))


@settings(max_examples=300)
@given(st.lists(RULED, max_size=3), st.lists(RULED, max_size=5), st.randoms())
def test_no_rulings_of_a_model_undo_what_peoples_decide(people, models, rng):
    people = [(*things[:2], *rest) for things, *rest in people]
    mixed = list(people)
    for things, *rest in models:
        mixed.insert(rng.randint(0, len(mixed)), by_model(*things[:2], *rest))
    if contradictions(alone := ruled(*people)):
        return

    def together(matcher):
        groups = matcher.group(THINGS, "Things")
        return {pair for group in groups for pair in combinations(sorted(group), 2)}

    decided = Precedents(alone.rulings).verdicts(THINGS, "Things").keys()
    assert together(ruled(*mixed)) & decided == together(alone) & decided


@pytest.mark.filterwarnings("ignore:these rulings contradict")
@given(st.lists(RULED | st.integers(0, 3), max_size=10))
def test_rulings_that_come_and_go_decide_what_they_would_from_the_start(changes):
    following = Precedents(rulings := Rulings())
    for change in changes:
        if isinstance(change, int):
            rulings.remove(*list(rulings)[change : change + 1])
        else:
            rulings.add(Ruling(*change[0][:2], *change[1:]))
        fresh = pickle.loads(pickle.dumps(following))
        assert following.verdicts(THINGS, "Things") == fresh.verdicts(THINGS, "Things")
