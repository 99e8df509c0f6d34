"""Headers of several rows, merged cells, notes, and players who are named like columns."""

import io

import openpyxl
import pandas as pd
import pytest

from ofakind.bots.writers import SurveyWriter
from ofakind.bots.writers.survey_files import Poll, read_survey
from ofakind.errors import InputError
from ofakind.sheets import read_prompts, read_sheet

pytestmark = pytest.mark.filterwarnings("ignore")
CARDS = [("Pets", "Best"), ("Pets", "Worst"), ("Pets", "Oldest")]
CARDS += [("Toys", "Loud"), ("Toys", "Soft"), ("Toys", "Shiny")]
HEADER = "Name," + ",".join(f"{adjective} {category}" for category, adjective in CARDS) + "\n"
ADJECTIVES = "Best,Worst,Oldest,Loud,Soft,Shiny\n"
BODY = "Ann,cat,ox,hen,top,kite,ball\nBo,cat,elk,emu,top,doll,car\nCy,dog,ox,bee,drum,doll,bell\n"


def sheet(text, **options):
    return read_sheet(io.StringIO(text), **options)


def workbook(text, *merges):
    book = openpyxl.Workbook()
    for line in text.splitlines():
        book.active.append([cell or None for cell in line.split(",")])
    for merge in merges:
        book.active.merge_cells(merge)
    book.save(file := io.BytesIO())
    return io.BytesIO(file.getvalue())


def by_prompt(*names, cards="prompt"):
    frame = pd.read_csv(io.StringIO(HEADER + BODY), index_col=0).T.set_axis(names, axis=1)
    if cards == "prompt":
        return frame.rename_axis("prompt")
    return frame.set_axis(pd.MultiIndex.from_tuples(CARDS, names=cards))


@pytest.mark.parametrize(
    "header",
    [
        f",Pets,,,Toys,,\nName,{ADJECTIVES}",
        f"Name,Pets,,,Toys,,\n,{ADJECTIVES}",
        f"Name,Pets,,,Toys\nName,{ADJECTIVES}",
        f"Name,Pets,Pets,Pets,Toys,Toys,Toys\n,{ADJECTIVES}",
        f"Category,Pets,Pets,Pets,Toys,Toys,Toys\nPlayer,{ADJECTIVES}",
        f"Category,Pets,,,Toys,,\nAdjective,{ADJECTIVES}",
        f",,Pets,,,Toys,\nName,{ADJECTIVES}",
        f",Pets,,,Toys,,\n,{ADJECTIVES}",
        f",Pets,,,Toys,,\nJina,{ADJECTIVES}",
        f"Game night\n,Round 1: Pets,,,Round 2: Toys,,\nName,{ADJECTIVES}",
        f",Round 1,,,Round 2,,\n,Pets,,,Toys,,\nName,{ADJECTIVES}",
        f"Name,Round 1,,,Round 2,,\n,Pets,,,Toys,,\n,{ADJECTIVES}",
        f",Round 1,,,Round 2,,\n{HEADER}",
        f",Game night\n{HEADER}",
        f"Host:,Ann\n{HEADER}",
        f"{HEADER}{'Open-Ended Response,' * 6}Open-Ended Response\n",
    ],
)
def test_a_header_of_several_rows(header):
    assert sheet(header + BODY) == sheet(HEADER + BODY)


def test_a_header_of_ids_then_questions_then_json():
    lines = ["StartDate,Progress,Q0,Q1,Q2,Q3,Q4,Q5,Q6", f"Start Date,Progress,{HEADER.strip()}"]
    lines.append(",".join(['"{""ImportId"":""QID1""}"'] * 9))
    lines += [f"2026-12-20 19:02:11,100,{line}" for line in BODY.splitlines()]
    assert sheet("\n".join(lines)) == sheet(HEADER + BODY)


def test_a_dataframe_with_two_levels_of_headings():
    frame = pd.read_csv(io.StringIO(BODY), header=None, index_col=0).rename_axis("Name")
    frame.columns = pd.MultiIndex.from_tuples(CARDS)
    assert read_sheet(frame) == sheet(HEADER + BODY)


def test_each_player_may_head_an_answer_and_its_points():
    text = ",Ann,,Bo,\nprompt,Answer,Points,Answer,Points\nBest Pets,cat,3,cat,3\n"
    assert sheet(text) == sheet("prompt,Ann,Bo\nBest Pets,cat,cat\n")


@pytest.mark.parametrize(
    ("text", "merges"),
    [
        (HEADER + BODY.replace("Bo,cat", "Bo,"), ["B2:B3"]),
        (f"Game night\n{HEADER}{BODY}Thanks for playing", ["A1:G1", "A6:G6"]),
        (f"Name,Pets,,,Toys\n,{ADJECTIVES}{BODY}", ["A1:A2", "B1:D1", "E1:G1"]),
        (HEADER + BODY.replace("\n", "\n\n", 1), [f"{column}2:{column}3" for column in "ABCDEFG"]),
    ],
)
def test_merged_cells(text, merges):
    assert read_sheet(workbook(text, *merges)) == sheet(HEADER + BODY)


def test_an_answer_merged_across_two_players_is_both_of_theirs():
    book = workbook("prompt,Ann,Bo,Cy\nBest Pets,cat,,dog", "B2:C2")
    assert read_sheet(book).rounds[0][0].answers == ("cat", "cat", "dog")


@pytest.mark.parametrize(
    "note",
    [
        '"Played at the pub, 20 Dec"',
        "Played at the pub, 20 Dec",
        "Thanks!",
        "Game night,,,,,,",
        "Host:,Ann",
        "Winner,Bo",
        "20/12/2026",
        "Average,2,3,1,0,0,1",
        "Exported by FormTool\nPage 1 of 1",
        "---",
    ],
)
def test_a_note_at_the_foot_is_no_player(note):
    with pytest.warns(UserWarning, match="row 5: .*left out"):
        assert sheet(HEADER + BODY + note) == sheet(HEADER + BODY)


def test_a_note_at_the_foot_of_the_other_layouts():
    long = "player,answer\nAnn,cat\nBo,cat\n"
    across = "prompt,Ann,Bo\nBest Pets,cat,cat\n"
    for text in (long, across):
        assert sheet(text + "Played at the pub") == sheet(text)


@pytest.mark.parametrize(
    "name", ["Di", "Mary Ann", "Mark", "Ana de la Cruz", "Uncle bob", "Team 3", "Host", "李明"]
)
@pytest.mark.parametrize("answers", ["", ",,,,,,", ",cat"])
def test_a_player_who_wrote_little_is_no_note(name, answers):
    assert sheet(HEADER + BODY + name + answers).players[-1] == name


@pytest.mark.parametrize(
    "name", ["Cat", "Theme", "Ronda", "Guess", "Who", "Token", "Mark", "Ann B"]
)
@pytest.mark.parametrize("cards", ["prompt", ("category", "adjective")])
@pytest.mark.parametrize("seat", [0, 2])
def test_a_player_named_like_a_column(name, cards, seat):
    names = ["Ann", "Bo"]
    names.insert(seat, name)
    frame = by_prompt(*names, cards=cards).reset_index()
    assert read_sheet(frame).players == tuple(names)
    assert set(read_sheet(frame.iloc[:, ::-1]).players) == set(names)


def test_a_row_for_each_prompt_may_have_short_headings_and_records():
    plain = by_prompt("Ann", "Bo", "Cy", cards=("Cat", "Adj"))
    records = {"Ann points": 2, "Pkt": 1, "Winner": "Bo", "Host notes": "ok", "Time": "19:02"}
    assert read_sheet(plain.assign(**records)) == sheet(HEADER + BODY)


def test_an_answer_that_is_a_columns_name_does_not_make_its_row_the_header():
    text = HEADER.replace("Name", "Jina") + BODY.replace("ox,hen", "time,topic")
    assert sheet(text).players == ("Ann", "Bo", "Cy")


def test_a_row_for_each_answer_in_other_words():
    rows = "1,Pets,Best,Ann,cat\n1,Pets,Best,Bo,cat\n"
    plain = sheet("round,category,adjective,player,answer\n" + rows)
    assert sheet("Runde,Kategorie,Adjektiv,Spieler,Antwort\n" + rows) == plain
    assert sheet("round,category,adjective,Please type your name,answer\n" + rows) == plain


def test_further_columns_can_be_kept_beside_the_answers():
    text = "round,player,answer,thing\n1,Ann,cats,cat\n1,Bo,ox,ox\n1,Cy,,\n2,Cy,emu,emu\n"
    rounds = sheet(text, keep=["thing", "near"]).rounds
    assert [three[0].extras for three in rounds] == [
        {"thing": ("cat", "ox", "")},
        {"thing": ("emu", "", "")},
    ]


@pytest.mark.parametrize(
    "text",
    [HEADER + BODY, f",Pets,,,Toys\nName,{ADJECTIVES}{BODY}", by_prompt("A", "B", "C").to_csv()],
)
def test_surveys_and_prompts_are_read_from_every_layout(saved, text):
    assert read_survey(saved(text))[0] == Poll("Pets", "Best", {"cat": 2, "dog": 1})
    assert read_prompts(saved(text)) == CARDS


@pytest.mark.parametrize("name", ["form.csv", "form.xlsx"])
def test_a_survey_may_be_a_dealt_form_or_its_saved_results(run, name):
    run("deal", "--form", "--players", 3, "--rounds", 1, "--seed", 1, "--out", name)
    prompts = read_prompts(name)
    frame = (pd.read_csv if name.endswith("csv") else pd.read_excel)(name, dtype=str)
    frame.iloc[:, 1:] = [line.split(",")[1:4] for line in BODY.splitlines()]
    (frame.to_csv if name.endswith("csv") else frame.to_excel)(name, index=False)
    run("adjudicate", name, "--matcher", "lexical", "--out", "results.csv")
    for file in (name, "results.csv"):
        assert SurveyWriter(file).forecast(*prompts[0]).shares == {"cat": 2 / 3, "dog": 1 / 3}


def test_a_survey_finds_a_prompt_that_is_written_whole(saved):
    writer = SurveyWriter(saved("Name,Best Pets\nAnn,cat\n"))
    assert writer.forecast("Pets", "Best").shares == {"cat": 1}


def test_a_survey_says_whose_options_its_advice_names(saved):
    text = HEADER.replace("\n", ",Dorm\n") + BODY.replace("\n", ",Ash\n")
    with pytest.raises(InputError, match=r"--ignore Dorm.*ofakind adjudicate"):
        read_survey(saved(text))
