import pytest

from ofakind.bots.writers.ranker.boards import shipped_boards
from ofakind.bots.writers.ranker.normal_form import normal_form
from ofakind.bots.writers.ranker.ranking import ranker
from ofakind.bots.writers.ranker.wording import prompt_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("Hair Colors", ""), ("a colour of hair", "Most Obvious")),
        (("Garden Tools", ""), ("a gardener's tool", "first that comes to mind")),
        (("Horse Breeds", ""), ("a breed of horse", "")),
        (("Things That Sting", ""), ("an object that stings", "")),
        (("US States", ""), ("Name a U.S. state", "")),
        (("Things", "Loudest"), ("something that is noisy", "")),
    ],
)
def test_wordings_of_one_prompt_share_a_normal_form(one, other):
    assert normal_form(*one) == normal_form(*other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Fruit Trees", "Tree Fruits"),
        ("Cars", "Things in a Car"),
        ("Movies", "Kinds of Movies"),
        ("Things That Bite", "Things People Bite"),
        ("Things on a Bed", "Things Under a Bed"),
        ("Alcoholic Drinks", "Non-Alcoholic Drinks"),
    ],
)
def test_other_categories_have_other_normal_forms(one, other):
    assert normal_form(one, "") != normal_form(other, "")


def test_every_known_prompt_finds_a_board_in_its_own_words():
    for board in shipped_boards():
        found = ranker("american").knowledge.answering(board.category, board.adjective)
        keys = {prompt_key(other.category, other.adjective) for other in found}
        assert keys == {prompt_key(board.category, board.adjective)}


@pytest.mark.parametrize(
    ("asked", "listed"),
    [
        ("a type of book", "Book Genres"),
        ("a book", "Books"),
        ("a horse", "Horse Breeds"),
        ("kinds of reptiles", "Reptiles"),
        ("a piece of jewellery", "Jewelry"),
        ("a piece of music", "Pieces of Music"),
        ("a type of music", "Kinds of Music"),
    ],
)
def test_the_most_obvious_member_comes_from_the_list_that_is_meant(asked, listed):
    (board,) = (b for b in shipped_boards() if (b.category, b.adjective) == (listed, "obvious"))
    assert ranker("american").forecast(asked, "most obvious").answers[0] == next(iter(board.shares))


def test_a_prompt_about_movies_is_not_answered_from_one_about_their_genres():
    for asked, meant in (("Kinds of Movies", "Movie Genres"), ("Films", "Movies")):
        found = ranker("american").knowledge.answering(asked, "Loudest")
        assert {board.category for board in found} == {meant}


def test_an_unlisted_category_is_answered_from_near_ones(seated):
    assert not ranker("american").knowledge.answering("a member of the clergy", "")
    assert seated("embedding").answer("a member of the clergy", "") == "priest"
    assert seated("embedding").answer("a Scandinavian country", "") in {"Sweden", "Norway"}
