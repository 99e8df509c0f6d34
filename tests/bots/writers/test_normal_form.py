import pytest

from ofakind.bots.writers.ranker.knowledge import shipped_boards
from ofakind.bots.writers.ranker.normal_form import normal_form
from ofakind.bots.writers.ranker.ranking import ranker
from ofakind.bots.writers.ranker.wording import prompt_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("Hair Colors", ""), ("a colour of hair", "Most Obvious")),
        (("Garden Tools", ""), ("Tool (gardener's)", "first that comes to mind")),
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
        found = ranker().knowledge.board(board.category, board.adjective)
        assert prompt_key(found.category, found.adjective) == prompt_key(
            board.category, board.adjective
        )


@pytest.mark.parametrize(
    ("asked", "listed"),
    [
        ("a type of book", "Book Genres"),
        ("a book", "Books"),
        ("a horse", "Horse Breeds"),
        ("species of reptile", "Reptiles"),
        ("jewellery item", "Jewelry"),
    ],
)
def test_the_most_obvious_member_comes_from_the_list_that_is_meant(asked, listed):
    (board,) = (b for b in shipped_boards() if (b.category, b.adjective) == (listed, "obvious"))
    assert ranker().forecast(asked, "most obvious").answers[0] == next(iter(board.shares))


def test_a_prompt_about_movies_is_not_answered_from_one_about_their_genres():
    assert ranker().knowledge.board("Kinds of Movies", "Loudest").category == "Movie Genres"
    assert ranker().knowledge.board("Movies", "Loudest") is None


def test_a_near_list_orders_the_answers_but_brings_in_no_outsider(seated):
    assert ranker().knowledge.board("a member of the clergy", "") is None
    assert seated("embedding").answer("a member of the clergy", "") == "priest"
    assert seated("embedding").answer("a Scandinavian country", "") in {"Sweden", "Norway"}
