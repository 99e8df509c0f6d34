"""A rule is sure only of what it can know. None of these needs a model."""

import pytest

from ofakind import InputError, Matcher

lexical = Matcher("lexical")


def word(a, b, category=""):
    return lexical.judge(a, b, category).word


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("an hour and a half", "90 minutes"),
        ("1h30", "1 1/2 hours"),
        ("a fortnight", "two weeks"),
        ("5'10\"", "70 inches"),
        ("50 cents", "half a dollar"),
        ("half a dozen", "six"),
        ("2½", "2,5"),
        ("3 1/3", "10/3"),
        ("negative five", "-5"),
        ("0°C", "32°F"),
        ("noon", "12pm"),
        ("3pm", "15:00"),
        ("25/12", "Dec 25th"),
        ("2001-09-21", "September 21, 2001"),
        ("O-", "O negative"),
        ("C#", "c sharp"),
        ("#1", "number one"),
        ("tea or toast", "toast or tea"),
        ("Lima (so pretty)", "lima"),
    ],
)
def test_one_thing_in_two_notations(a, b):
    assert word(a, b) == "same"


@pytest.mark.parametrize(
    ("a", "b", "category"),
    [
        ("61 minutes", "1 hour", ""),
        ("5 km", "5 miles", ""),
        ("3am", "3pm", ""),
        ("minus five", "5", ""),
        ("July 4", "June 4", ""),
        ("C++", "C", ""),
        ("C++", "C#", ""),
        ("A+", "A", ""),
        ("vitamin A", "vitamin C", ""),
        ("A minor", "minor", "Chords"),
        ("A minor", "E minor", "Chords"),
    ],
)
def test_two_things_that_look_alike(a, b, category):
    assert word(a, b, category) == "different"


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("a month", "30 days"),
        ("3/4", "March 4th"),
        ("10^3", "1000"),
        ("A levels", "levels"),
        ("third floor", "3 floors"),
        ("кот", "cat"),
        ("東京", "京都"),
        ("perro", "dog"),
        ("pomme de terre", "potato"),
        ("football", "soccer"),
        ("chips", "crisps"),
        ("pants", "underwear"),
    ],
)
def test_what_cannot_be_known_is_a_close_call(a, b):
    assert not lexical.judge(a, b).sure
    assert Matcher("lexical", band=(0.5, 0.5)).judge(a, b).sure


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Springfield (Ohio)", "Springfield (Illinois)"),
        ("Mercury (planet)", "Mercury (element)"),
        ("fox eats hen", "hen eats fox"),
        ("garden rose", "rose garden"),
        ("show dog", "dog show"),
        ("Apple TV+", "Apple TV"),
        ("the A-Team", "team"),
    ],
)
def test_what_may_change_the_meaning_is_no_match(a, b):
    assert not lexical.judge(a, b).match


def test_a_word_in_brackets_is_never_surely_idle():
    assert word("wine (red)", "wine") != "same"
    assert word("bat (the animal)", "Bat").endswith("same")


def test_a_slip_is_not_taken_for_another_language():
    assert word("elefant", "hippo", "Animals") == "different"


@pytest.mark.parametrize(
    ("dialect", "words"), [("american", ("different", "same")), ("British", ("same", "different"))]
)
def test_a_dialect_settles_a_regional_word(dialect, words):
    matcher = Matcher("lexical", dialect=dialect)
    assert tuple(matcher.judge("chips", other).word for other in ("fries", "crisps")) == words


def test_an_unknown_dialect_is_refused():
    with pytest.raises(InputError, match="british"):
        Matcher("lexical", dialect="britsh")


@pytest.mark.parametrize(
    ("a", "b", "category", "said"),
    [
        ("Beemer", "BMW", "Cars", "known names"),
        ("girafe", "giraffe", "Animals", "“girafe” reads as another spelling of “giraffe”"),
        ("the Hamlet guy", "William Shakespeare", "Writers", "guy” points at"),
    ],
)
def test_a_reason_is_true(a, b, category, said):
    assert said in lexical.judge(a, b, category).reason
