import pytest
from hypothesis import given
from hypothesis import strategies as st

from ofakind import InputError, Matcher
from ofakind.games.three_of_a_kind.scoring import (
    challenge_rating,
    compare,
    compare_round,
    repeated_spaces,
    winners,
)


@pytest.fixture
def compared(referee):
    return lambda *answers, **options: compare("Food", "Tastiest", answers, referee, **options)


def test_the_rulebooks_tacos_and_yams(compared):
    assert compared("taco", "yams", "taco", "yams", "taco", "kale").points == (3, 2, 3, 2, 3, 0)


def test_the_rulebooks_hairiest_dinosaur_need_not_be_one():
    answers = ["Sabretooth Tiger", "Sabretooth Tiger", "Velociraptor"]
    assert compare("Dinosaur", "Hairiest", answers, Matcher("lexical")).points == (2, 2, 0)


def test_the_rulebooks_matching_example():
    """Close calls go to the table, which rules as the rulebook does."""
    same = [{"On Foot", "Walking"}, {"Apollo 11", "Buzz Aldrin's rocket"}]
    table = Matcher("lexical", band=(0, 1), override=lambda call: {call.a, call.b} in same)
    cards = [
        ["On Foot", "Apollo 11", "Snowboard"],
        ["Walking", "Buzz Aldrin's rocket", "Skateboard"],
        ["Bicycle", "Spaceship", "Skates"],
    ]
    for a, b in map(sorted, same):
        assert table.judge(a, b, "Modes of Transportation").match
    spaces = compare_round("Modes of Transportation", "ABC", cards, table, choosers=(1, 2, 0))
    assert [space.points for space in spaces] == [(2, 2, 0), (2, 2, 0), (0, 0, 0)]
    assert [space.style_candidates for space in spaces] == [(), (), (1, 2)]


@pytest.mark.parametrize(
    ("answers", "plain", "stylish"),
    [
        (["a", "b", "c", "d"], (1, 2, 3), (1, 2, 3)),
        (["a", "a", "c", "d"], (), (2, 3)),
        (["a", "b", "b", "d"], (), ()),  # the chooser's own answer is not one of the two
        (["a", "a", "c", ""], (), ()),  # nor is a blank
        (["a", "b", "", " "], (1,), (1,)),  # the variant takes no point away
        (["a", "", "\u200b", "\t"], (), ()),
        (["", "b", "c", "d"], (1, 2, 3), (1, 2, 3)),
    ],
)
def test_who_may_get_the_style_point(compared, answers, plain, stylish):
    assert compared(*answers, chooser=0).style_candidates == plain
    assert compared(*answers, chooser=0, stylish=True).style_candidates == stylish


def test_a_void_answer_matches_nothing_and_has_no_style(compared):
    space = compared("a", "a", "c", void=[1], chooser=0)
    assert (space.points, space.style_candidates) == ((0, 0, 0), (2,))
    assert compared("a", "a", "c", "d", void=[3], chooser=0, stylish=True).style_candidates == ()


def test_the_style_point_goes_to_the_best_ranked_seat_that_may_have_it(compared):
    space = compared("a", "a", "c", "d", chooser=0, stylish=True).with_style([1, 3, 2], "bold")
    assert (space.points, space.style_reason) == ((2, 2, 0, 1), "bold")
    space = compared("a", "a", "c", "d", chooser=0).with_style([1, 3, 2], "bold")
    assert (space.points, space.style, space.style_reason) == ((2, 2, 0, 0), None, "")


@pytest.mark.parametrize(
    ("card", "repeats"),
    [
        (["a", "b", "c"], {}),
        (["a", "b", "A"], {2: 0}),
        (["a", "a", "a"], {1: 0, 2: 0}),
        (["", "", "c"], {}),
        (["a", "a?", "c"], {}),  # only a sure verdict voids a space
    ],
)
def test_a_later_space_that_repeats_is_void(referee, card, repeats):
    assert repeated_spaces(card, referee, "Food") == repeats


def test_a_round_under_the_real_matcher():
    cards = [
        ["Elephant", "Giraffe", "Lion"],
        ["elephants", "a giraffe", "Tiger"],
        ["Hippo", "giraffes", "hippos"],
        ["Rhino", "Ostrich", "Hippo"],
    ]
    spaces = compare_round("Zoo Animals", "ABC", cards, Matcher("lexical"), choosers=(1, 2, 3))
    assert [space.points for space in spaces] == [(2, 2, 0, 0), (3, 3, 3, 0), (0, 0, 0, 0)]
    assert (spaces[2].void, spaces[2].style_candidates) == ({2}, (0, 1))


def test_the_challenge_gives_the_team_three_points_and_no_style(compared):
    assert compared("a", "a").points == (3, 3)
    assert compared("a", "b", chooser=0, stylish=True).with_style([1]).points == (0, 0)


@pytest.mark.parametrize(
    ("least", "most", "rating"),
    [
        (0, 6, "Brains Not Linking Up Yet"),
        (7, 12, "Picking Up Speed"),
        (13, 17, "Excellent Connections"),
        (18, 30, "Amazing Teamwork"),
        (31, 42, "Incredible Mind Meld"),
        (43, 53, "Superstar Brain Bond"),
        (54, 54, "Perfect Game!!!"),
    ],
)
def test_the_rating_bands(least, most, rating):
    assert challenge_rating(least) == challenge_rating(most) == rating


def test_no_team_has_fewer_than_no_points():
    with pytest.raises(InputError, match="0 or more"):
        challenge_rating(-3)


def test_a_drawing_shows_every_seat_and_keeps_text_as_text(compared):
    page = compared("<i>\u202e\ud800", "\u200b", "a")._repr_html_()
    assert r"&lt;i&gt;\u202e\ud800" in page and "seat 1 · left blank" in page


def test_a_tie_shares_the_win():
    assert winners([5, 9, 9, 2]) == (1, 2)


@given(st.lists(st.sampled_from(["a", "b", "c", "d", ""]), min_size=3, max_size=8))
def test_a_match_scores_the_number_who_wrote_it(compared, answers):
    counts = [answers.count(answer) if answer else 0 for answer in answers]
    assert compared(*answers).points == tuple(count if count > 1 else 0 for count in counts)
