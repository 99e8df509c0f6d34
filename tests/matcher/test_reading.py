"""What one answer is taken to mean. None of these needs a model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ofakind import InputError, Matcher
from ofakind.matcher.answer import parse
from ofakind.matcher.reading.readings import readings
from ofakind.rulings.ruling import Ruling, Rulings

lexical = Matcher("lexical")
PIECES = ["lol", "i think", "a", "cat", "(", ")", ",", "🐶", "😭", "🇫🇷", "100%", "-", "or", "cos"]
PIECES += ["i mean", "?", "é", "кот", "1/2", "so", "#", "+", "\u200d", "'", ":)", "3", "feet"]
messy = st.lists(st.sampled_from(PIECES), max_size=6).flatmap(
    lambda pieces: st.sampled_from(["", " "]).map(lambda gap: gap.join(pieces))
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("🦒", "giraffe"),
        ("🐶🐶🐶", "dog"),
        ("🇫🇷", "france"),
        ("👩🏽‍🚒", "firefighter"),
        ("£", "pound"),
        ("🍕 obviously 😭", "pizza"),
        ("walking the 🐕", "walking dog"),
        ("🥕 cake", "carrot cake"),
        ("soup 💀", "soup"),
        ("umm maybe soup i guess?? hahaha", "soup"),
        ("soooup :)", "soup"),
        ("toast i mean soup", "soup"),
        ("text ur ex", "text ex"),
        ("bear (polar)", "polar bear"),
        ("saying sorry", "saying sorry"),
        ("Love Actually", "love actually"),
        ("LOL", "lol"),
        ("electric guitar", "electric guitar"),
    ],
)
def test_the_likeliest_reading(typed, meant):
    assert readings(parse(typed), "")[0].answer.phrase == meant


@pytest.mark.parametrize(
    "typed", ["tuba because its heavy", "the big one, tuba", "Tuba (never again)", "stupid tuba"]
)
def test_an_aside_says_nothing(typed):
    assert lexical.judge(typed, "tubas", "Instruments")
    assert not lexical.judge(typed, "trumpet", "Instruments")


@pytest.mark.parametrize("typed", ["anything but a tuba", "not the tuba", "tuba or oboe"])
def test_a_refusal_or_a_choice_says_a_lot(typed):
    assert not lexical.judge(typed, "tuba", "Instruments")


def test_a_reason_says_how_an_answer_was_read():
    verdict = lexical.judge("🦒", "Giraffes lol")
    assert verdict.sure and "“🦒” as “giraffe”" in verdict.reason


@given(messy, messy)
def test_any_two_messy_answers_get_one_verdict_either_way_round(a, b):
    assert lexical.judge(a, b, "Pets") == Matcher("lexical").judge(b, a, "Pets")


@pytest.mark.parametrize(
    "answer", ["idk", "Dunno lol", "?", "???", "-", "🤷‍♀️", "n/a", "No idea, sorry", "pass", "ummm"]
)
def test_a_non_answer_is_blank(answer):
    assert lexical.is_blank(answer, "Vegetables")
    verdict = lexical.judge(answer, answer, "Vegetables")
    assert (verdict.match, verdict.sure, verdict.rule) == (False, True, "empty")


@pytest.mark.parametrize(
    ("answer", "category"),
    [
        ("None", "Vegetables"),
        ("NA", "Continents"),
        ("nothing", "Gifts"),
        ("idk maybe kale", "Vegetables"),
        ("pass", "Football Moves"),
        ("pass the parcel", "Parties"),
        ("I forgot", "Excuses"),
        ("idk", "Texting Abbreviations"),
        ("?", "Punctuation Marks"),
        ("H&M", "Shops"),
    ],
)
def test_what_only_looks_like_a_non_answer(answer, category):
    assert not lexical.is_blank(answer, category)


def test_blanks_stand_alone_and_say_why():
    grouping = lexical.group(["idk", "kale", "idk", "", "Kale"], "Vegetables")
    assert grouping.positions == ((0,), (1, 4), (2,), (3,))
    assert grouping.blanks == (0, 2) and "no answer" in grouping.reasons[0]


def test_a_house_may_keep_non_answers():
    grouping = Matcher("lexical", non_answers="keep").group(["idk", "kale", "IDK"])
    assert grouping.positions == ((0, 2), (1,)) and grouping.blanks == ()
    with pytest.raises(InputError, match="non_answers"):
        Matcher("lexical", non_answers="drop")


def test_a_ruling_makes_a_non_answer_an_answer():
    matcher = Matcher("lexical", rulings=Rulings.of([Ruling("skip", "dumpster", True)]))
    assert list(matcher.group(["skip", "dumpster"])) == [("skip", "dumpster")]


def test_a_ruling_covers_an_answer_with_chatter():
    matcher = Matcher("lexical", rulings=Rulings.of([Ruling("toad", "frog", True)]))
    assert matcher.judge("toad lol", "🐸").rule == "ruling"
