"""Each rule alone. None of these needs a model."""

import pytest

from ofakind import Matcher
from ofakind.matcher.answer import parse
from ofakind.matcher.answer_pair import AnswerPair
from ofakind.matcher.rules import description, form, number, plural, specificity, spelling, synonym

lexical = Matcher("lexical")


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("CRÈME brûlée", "creme brulee"),
        ("Spider-Man!", "spiderman"),
        ("  the  Eiffel Tower ", "eiffel tower"),
        ("salt & pepper", "Pepper and salt"),
        ("rock 'n' roll", "rock and roll"),
        ("Ocean's Eleven", "oceans 11"),
        ("Henry VIII", "Henry the eighth"),
        ("1,500", "one thousand five hundred"),
        ("nineteen eighty-four", "1984"),
        ("two point five", "2.5"),
        ("three quarters", "75%"),
        ("10k", "ten thousand"),
        ("quarter to six", "5:45"),
        ("to swim", "swim"),
        ("07:30", "7:30"),
        ("1914-18", "1914–1918"),
        ("¥500", "five hundred yen"),
        ("$2m", "two million dollars"),
        ("20€", "€20"),
        ("Mt. Everest", "mount everest"),
        ("J.K. Rowling", "JK Rowling"),
        ("Москва", "МОСКВА"),
        ("東京", "東京"),
        ("🐘", "🐘"),
        ("???", "???"),
    ],
)
def test_form_matches(a, b):
    assert form.form(parse(a), parse(b)).match


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("C", "C++"),
        ("vitamin A", "vitamin"),
        ("1.5", "15"),
        ("-5", "5"),
        ("007", "7"),
        ("50/50", "1"),
        ("bat (animal)", "bat (sport)"),
        ("мой", "мои"),
    ],
)
def test_form_passes(a, b):
    assert form.form(parse(a), parse(b)) is None


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("mice", "mouse"),
        ("cacti", "cactus"),
        ("puppies", "a puppy"),
        ("pocket knives", "pocket knife"),
        ("mothers-in-law", "mother in law"),
        ("firemen", "fireman"),
    ],
)
def test_plurals(a, b):
    assert plural.plural(parse(a), parse(b)).match


@pytest.mark.parametrize(("a", "b"), [("princess", "prince"), ("caves", "cafe"), ("bass", "bas")])
def test_what_only_looks_like_a_plural(a, b):
    assert plural.plural(parse(a), parse(b)) is None


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Rocky II", "Rocky 4"),
        ("Toy Stroy two", "Toy Story 3"),
        ("12", "twenty-one"),
        ("1", "1.5"),
        ("2 or 3", "23"),
    ],
)
def test_different_numbers_never_match(a, b):
    assert number.number(parse(a), parse(b)).match is False


@pytest.mark.parametrize(("a", "b"), [("sevnty two", "72"), ("'84", "1984"), ("4 pm", "16:00")])
def test_one_number_said_two_ways_is_left_to_the_classifier(a, b):
    assert number.number(parse(a), parse(b)) is None


def test_spelling_tells_a_slip_from_another_word():
    slip = spelling.evidence(AnswerPair.of("rinoseros", "rhinoceros", ""))
    assert slip["one_is_no_word"] and slip["same_sound"]
    assert spelling.evidence(AnswerPair.of("house", "horse", ""))["both_common_words"]
    assert lexical.judge("rinoseros", "rhinoceros").rule == "spelling"
    assert lexical.judge("talkin", "talking") and not lexical.judge("robin", "robing")
    assert not lexical.judge("house", "horse") and not lexical.judge("rinoseros", "walrus")


def test_spelling_knows_how_a_word_is_really_said():
    found = spelling.evidence(AnswerPair.of("balay", "ballet", ""))
    assert found["spoken_consonants_alike"] == 1 > found["consonants_alike"]
    assert spelling.evidence(AnswerPair.of("colonel", "kernel", ""))["homophones"]
    assert not spelling.evidence(AnswerPair.of("cough", "dough", ""))["homophones"]


def test_a_sentence_frame_is_no_part_of_the_gist():
    assert synonym.evidence(AnswerPair.of("they give a speech", "speeches", ""))["same_gist"]
    assert not synonym.evidence(AnswerPair.of("they give a speech", "give up", ""))["same_gist"]


def test_the_category_picks_the_sense():
    def shared(category):
        return synonym.evidence(AnswerPair.of("spud", "murphy", category))["shared_sense"]

    assert shared("Vegetables") > 0
    assert shared("Vegetables") > shared("Tools")


@pytest.mark.parametrize(
    ("narrow", "broad"), [("poodle", "dog"), ("oak", "tree"), ("red wine", "wine")]
)
def test_specificity_names_the_narrower_answer(narrow, broad):
    verdict = lexical.judge(broad, narrow)
    assert not verdict.match
    assert verdict.reason == f"“{narrow}” is narrower than “{broad}”"


def test_siblings_are_seen_as_such():
    assert specificity.evidence(AnswerPair.of("violin", "cello", ""))["siblings"] > 0


def test_a_fair_clue_leads_its_rivals_and_a_vague_one_has_many():
    def found(clue, name):
        return description.evidence(AnswerPair.of(clue, name, "Painters"))

    fair = found("the painter who cut off his ear", "Van Gogh")
    assert fair["clue_words_lead"] > 0 and fair["clue_words_rivals"] == 0
    assert found("the painter who cut off his ear", "Monet")["clue_words_lead"] < 0
    assert found("some French painter", "Monet")["clue_words_rivals"] > 0
