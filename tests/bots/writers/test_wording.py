import pytest

from ofakind.bots.writers.ranker.wording import (
    PLAIN,
    Topic,
    answer_key,
    question,
    read_adjective,
    read_category,
)


def test_a_category_has_a_phrase_and_a_noun():
    topic = read_category("Kinds of Odd Jobs in a Circus")
    assert topic == Topic("odd job in a circus", "odd job", "job")
    assert read_category("Pieces of Music") == Topic("piece of music", "music", "music")


@pytest.mark.parametrize(
    ("adjective", "quality"),
    [
        ("Heaviest", "heavy"),
        ("the biggest", "big"),
        ("Cutest", "cute"),
        ("Rarest", "rare"),
        ("Worst", "bad"),
        ("Most Honest", "honest"),
        ("Least Safe", "dangerous"),
        ("Largest", "big"),
        ("Most Harmless", "safe"),
        ("Least Harmful", "safe"),
        ("not very clever", "stupid"),
        ("Least Unpopular", "popular"),
        ("Most Unromantic", "not romantic"),
        ("Least Rusty", "not rusty"),
        ("Most Inflatable", "inflatable"),
        ("MOST OBVIOUS", PLAIN),
        ("the first that comes to mind", PLAIN),
        ("Best example", PLAIN),
        ("", PLAIN),
    ],
)
def test_an_adjective_is_read_as_its_quality(adjective, quality):
    assert read_adjective(adjective) == quality


@pytest.mark.parametrize(
    ("category", "adjective", "asked"),
    [
        ("Zoo Animals", "Heaviest", "Name the heaviest zoo animal."),
        ("Things in a Barn", "Rusty", "Name something rusty in a barn."),
        ("Birds", "Exotic", "Name an exotic bird."),
        ("Fruits", "Most Obvious", "Name a fruit."),
        ("Types of Movies", "Scariest", "Name the scariest kind of movie."),
        ("Things Owls Do at Dusk", "First", "Name the first thing owls do at dusk."),
        ("Things in a Barn", "", "Name something in a barn."),
        ("At What Age Do Cats Retire", "", "At what age do cats retire?"),
        ("Besides Milk, Name Something Cats Drink", "", "Besides milk name something cats drink."),
        ("What do cats eat?", "", "What do cats eat?"),
    ],
)
def test_a_prompt_is_asked_as_a_host_would(category, adjective, asked):
    assert question(category, adjective) == asked


def test_an_answers_forms_share_a_key():
    assert len({*map(answer_key, ["The Hot Dogs", "hot-dog", "hotdog", "a hot dog"])}) == 1
    assert answer_key("hot dog") != answer_key("dog")
