import json
from collections import Counter

import pytest

from ofakind.bots.writers import SurveyWriter
from ofakind.bots.writers.survey_files import Poll, read_survey
from ofakind.errors import InputError

PETS = {"category": "Pets", "adjective": "Best"}
SURVEY = """category,adjective,answer,count
Pets,Best,dog,60
,,cat,20
Pets,Cutest,dogs,50
Pets,Slowest,turtle/tortoise,30
Fruits,,apple,1
"""
LAYOUTS = {
    "counts.csv": "category,adjective,answer,count\nPets,Best,dog,2\nPets,Best,cat,1\n",
    "people.csv": "Player;Category;Adjective;Answer\nA;Pets;Best;dog\nB;;;dog\nC;;;cat\nD;;;\n",
    "board.jsonl": json.dumps(PETS | {"answers": {"dog": 2, "cat": 1}}),
    "list.json": json.dumps([PETS | {"answers": ["dog", "cat", "dog"]}]),
}


@pytest.fixture
def file(tmp_path):
    def write(text=SURVEY, name="survey.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_gives_the_same_poll(file, name):
    assert read_survey(file(LAYOUTS[name], name)) == [Poll("Pets", "Best", {"dog": 2, "cat": 1})]


def test_a_protoqa_question_becomes_a_category(file):
    line = {"question": {"original": "Name a pet."}, "answers": {"raw": {"dog": 9}, "clusters": {}}}
    assert read_survey(file(json.dumps(line), "a.jsonl")) == [Poll("Name a pet.", "", {"dog": 9})]


@pytest.mark.parametrize(
    ("count", "people"),
    [("12 %", 12), ("0,5", 0.5), ("0.125", 0.125), ("1,234,567", 1234567), ("1.400E+03", 1400)],
)
def test_a_count_may_be_written_in_many_ways(file, count, people):
    (poll,) = read_survey(file(f"category;answer;count\nPets;dog;{count}\n"))
    assert poll.counts == {"dog": people}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("category;answer;count\nPets;dog;many\n", "row 2: the count 'many' should be a number"),
        ("category;answer;count\nPets;dog;-3\n", "row 2: the count '-3'"),
        ("category;answer;count\nPets;dog;1,234\n", "row 2: the count '1,234' is ambiguous"),
        ("category;answer\n;dog\n", "row 2: there is no category"),
        ("category;answer;count\nPets;dog;0\n", "there are no answers"),
        ("category;adjective\nPets;Best\n", "no 'answer' column"),
        ("", "the file is empty"),
    ],
)
def test_a_bad_file_is_refused_with_the_place_and_cause(file, text, cause):
    with pytest.raises(InputError, match=f"survey.csv.*{cause}"):
        SurveyWriter(file(text)).prepare()


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.csv: No such file"):
        SurveyWriter(tmp_path / "absent.csv").prepare()


def test_it_draws_each_answer_as_often_as_people_gave_it(seated, file):
    writer = seated(SurveyWriter(file()))
    drawn = Counter(writer.answer("ｐｅｔｓ.", "BEST") for _ in range(2000))
    assert drawn.keys() == {"dog", "cat"}
    assert drawn["dog"] / 2000 == pytest.approx(0.75, abs=0.03)
    assert writer.forecast("Pets", "Slowest").shares == {"turtle": 0.5, "tortoise": 0.5}


def test_a_category_with_no_adjective_serves_for_any(seated, file):
    assert seated(SurveyWriter(file())).answer("Fruits", "Loudest") == "apple"


def test_it_repeats_no_answer_and_invents_none(seated, view, file):
    spaces = view("Pets", "Cutest", "Best", "Loudest")
    assert seated(SurveyWriter(file())).write(spaces) == ["dogs", "cat", ""]


def test_crowd_may_fill_the_gaps_with_new_answers(seated, view, file):
    spaces, path = view("Pets", "Cutest", "Best", "Friendliest"), file()
    for seed in range(10):
        card = seated(SurveyWriter(path, "crowd"), seed).write(spaces)
        assert card[:2] == ["dogs", "cat"] and card[2] not in ("", "dog", "dogs", "cat", "cats")


def test_it_chooses_the_cards_on_which_people_agreed(seated, view, file):
    writer = seated(SurveyWriter(file()))
    assert writer.choose_category(view(cards=("Tools", "Pets"))) == "Pets"
    assert writer.choose_adjective(view("Pets", cards=("Loudest", "Best", "Cutest"))) == "Cutest"


def test_an_edited_file_is_read_again_and_is_another_version(file):
    before = SurveyWriter(file()).model_versions()
    assert SurveyWriter(file(SURVEY + "Tools,,hammer,3\n")).model_versions() != before


def test_bots_sit_at_a_table_with_peoples_answers(play, file):
    rules = {"categories": ["Pets"] * 2, "adjectives": ["Best", "Slowest", "Loudest"] * 2}
    game, _ = play(["embedding", SurveyWriter(file()), SurveyWriter(file())], **rules)
    said = {c.answers[1] for played in game.history for c in played.comparisons}
    assert {"dog", ""} <= said <= {"dog", "cat", "turtle", "tortoise", ""}
    assert min(game.scores) > 0
