"""Which of a form's columns are prompts, and which holds the names."""

import json
import re
import shlex
from pathlib import Path

import pandas as pd
import pytest

from ofakind import InputError, Matcher
from ofakind.sheets import adjudicate, read_sheet

pytestmark = pytest.mark.filterwarnings("ignore")
SAMPLES = sorted((Path(__file__).parent / "samples" / "layouts").iterdir())
NAMES = ["Ann", "Bo", "Cy", "Di"]
ANSWERS = [
    ("ox", "ox", "hen", "cat"),
    ("elk", "emu", "emu", "time"),
    ("bee", "bee", "bee", "yak"),
    ("tea", "jam", "tea", "pie"),
    ("rye", "oat", "oat", "fig"),
    ("ham", "ham", "egg", "nut"),
]
ZOO = ["Heaviest Zoo Animals", "Tallest Zoo Animals", "Scariest Zoo Animals"]
TIMES = [f"2026/12/20 19:0{n}:11" for n in range(4)]
MAILS = [f"{name}@x.example" for name in NAMES]
FIGURES, BLANK, YES = list("2230"), [""] * 4, ["Yes", "Yes", "No", "Yes"]
HOUSES = ["Ash", "Ash", "Elm", "Ash"]
HEADINGS = [
    ZOO,
    [*ZOO, "Pets: Best", "Pets: Most Useful", "Pets: Loudest"],
    [*ZOO, "Loud Pets", "Soft Pets", "Shiny Pets"],
    [*ZOO, "Name a fruit", "Something cold", "Name a school subject"],
    [*ZOO, "What is the fastest car?", "Which bird is the loudest?", "Best pizza topping?"],
    [*ZOO, "Highest Musical Notes", "Lowest Musical Notes", "Best Musical Notes"],
    [*ZOO, "Best Foods"],
    ["Heaviest", "Tallest", "Scariest"],
    ["Question 1", "Question 2", "Question 3"],
    ["Fruit", "Country", "Animal", "Sport", "Drink", "Movie"],
    ["What would you take to an island?", "Where do you hide keys?", "What do you eat first?"],
    ["Boy's name", "Girl's name", "Dog's name"],
    ["Fruit", "Number", "Colour"],
    ["Funniest Dog Name", "Best Dog Name", "Worst Dog Name"],
    ["Useful Tools", "Most Useful Tools", "Least Useful Tools"],
    ["Best Hair Style", "Worst Hair Style", "Oldest Hair Style"],
    ["Animal le plus lourd", "Animal le plus grand", "Animal le plus effrayant"],
    ["Mnyama mzito zaidi", "Mnyama mrefu zaidi", "Mnyama wa kutisha zaidi"],
    ["一番重い動物", "一番背が高い動物", "一番怖い動物"],
]


def form(headings=ZOO, before=(("Name", NAMES),), each=lambda heading, number: (), after=()):
    columns = list(before)
    for number, (heading, answers) in enumerate(zip(headings, ANSWERS, strict=False), 1):
        columns += [(heading, answers), *each(heading, number)]
    header, cells = zip(*columns, *after, strict=True)
    return pd.DataFrame(zip(*cells, strict=True), columns=header)


def assert_read(frame, count=3, **options):
    sheet = read_sheet(frame, **options)
    assert list(sheet.players) == NAMES
    assert [p.answers for three in sheet.rounds for p in three] == ANSWERS[:count]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_one_round_in_many_shapes(path):
    result = adjudicate(path, Matcher("lexical"))
    names = ["P1", "P2", "Cat" if "player_cat" in path.name else "P3", "P4"]
    points = [6, 6] if "footer" in path.name else [5, 5, 5, 2]
    assert result.scores == dict(zip(names, points, strict=False))
    assert [str(outcome.prompt) for outcome in result.outcomes] == ZOO


@pytest.mark.parametrize("headings", HEADINGS, ids=lambda headings: headings[-1])
@pytest.mark.parametrize(
    "each",
    [
        lambda heading, n: [],
        lambda heading, n: [(f"{heading} [Alama]", ["-- / 0"] * 4), (f"{heading} [Maoni]", HOUSES)],
        lambda heading, n: [(f"Pisteet - {heading}", FIGURES), (f"Palaute - {heading}", BLANK)],
        lambda heading, n: [(f"Q{n} score", FIGURES), ("Why?", HOUSES)],
        lambda heading, n: [(f"Maelezo {n}", HOUSES)],
    ],
    ids=["plain", "google", "microsoft", "host", "numbered"],
)
def test_prompts_are_told_from_the_columns_beside_them(saved, headings, each):
    assert_read(saved(form(headings, each=each).to_csv(index=False)), len(headings))


@pytest.mark.parametrize(
    "before",
    [
        [("Zeitstempel", TIMES), ("E-Mail-Adresse", MAILS), ("Wie heißt du?", NAMES)],
        [("Début", TIMES), ("Messagerie", ["anonymous"] * 4), ("Nom", BLANK), ("Prénom", NAMES)],
        [("Muhuri wa muda", TIMES), ("Barua pepe", MAILS), ("Jina lako", NAMES)],
        [("タイムスタンプ", TIMES), ("お名前", NAMES)],
        [("Student name", NAMES), ("Age", FIGURES), ("Teacher's name", ["Ms Day"] * 4)],
        [("Your group", NAMES)],
        [
            ("Hora de inicio", TIMES),
            ("Hora de fin", TIMES),
            ("Hora de cambio", BLANK),
            ("Nombre", NAMES),
        ],
        [
            ("Posta", ["anoniem"] * 4),
            ("Naam", BLANK),
            ("Laatste wijziging", BLANK),
            ("Naam2", NAMES),
        ],
        [("Name", BLANK), ("Gesamtpunkte", FIGURES), ("Name2", NAMES), ("Punkte - Name2", FIGURES)],
        [("Pupil name", NAMES), ("Teacher name", HOUSES), ("Team name", HOUSES)],
        [("First name", NAMES), ("Last name", HOUSES), ("Class", HOUSES)],
    ],
)
def test_names_under_other_headings(before):
    assert_read(form(before=before))


def test_a_column_that_is_named_for_the_players_is_not_ignored():
    frame = form(before=[("Username", list("WXYZ")), ("Guest", NAMES)])
    assert_read(frame, columns={"player": "Guest"}, ignore="Guest")


def test_a_surname_tells_two_players_of_one_name_apart():
    before = [("First name", ["Ann", "Ann", "Bo", "Cy"]), ("Surname", list("WXYZ"))]
    assert read_sheet(form(before=before)).players[:2] == ("Ann W", "Ann X")


@pytest.mark.parametrize(
    "after",
    [
        [("Hast du gewonnen?", ["Ja"] * 4), ("Klasse", HOUSES), ("Tisch", FIGURES)],
        [(f"Rate the game [{what}]", ["Good"] * 4) for what in ("Fun", "Length", "Rules")],
        [(f"How {what} was it?", FIGURES) for what in ("fun", "hard", "long")],
        [("Theme", HOUSES)],
        [("Round 1 total", FIGURES), ("Bonus", FIGURES), ("Questions?", YES)],
        [("Response", ["Going"] * 4), ("Spare", BLANK), ("Thoughts", ["Fun", "", "", ""])],
    ],
)
def test_other_questions_are_left_out_and_listed(after):
    assert_read(form(after=after))
    (file,) = read_sheet(form(after=after)).layout.files
    assert list(file.columns_left_out) == [heading for heading, _ in after]


@pytest.mark.parametrize(
    "headings", [ZOO, ["Heaviest", "Tallest", "Scariest"], ["Fruit", "Colour", "Animal"]]
)
@pytest.mark.parametrize(
    ("extra", "cells"),
    [
        (["Dorm", "Bus", "Coach's pick"], ["Ash"] * 4),
        ([f"Je, mchezo ulikuwa {what}?" for what in ("mzuri", "mgumu", "mrefu")], HOUSES),
        (["Ulifurahia?", "Darasa", "Maoni"], HOUSES),
        ([f"What did you {what}?" for what in ("like", "hate", "learn")], HOUSES),
        ([f"{what} part of the game" for what in ("Best", "Worst", "Hardest")], HOUSES),
    ],
)
def test_doubtful_columns_stop_it_and_the_advice_works(run, saved, headings, extra, cells):
    path = saved(form(headings, after=[(text, cells) for text in extra]).to_csv(index=False))
    command = ("adjudicate", path, "--matcher", "lexical", "--json")
    advice = shlex.split(re.search(r"add (--ignore .*)\. For", run(*command, status=2).err)[1])
    assert set(extra) <= set(advice)

    def rounds(*prompts):
        flags = (("--prompt" if text in prompts else "--ignore", text) for text in advice[1::2])
        printed = run(*command, *(word for pair in flags for word in pair))
        return len(json.loads(printed.out)["layout"]["rounds"])

    assert (rounds(*headings), rounds(*headings, *extra)) == (1, 2)


def test_a_column_that_was_left_out_can_be_scored():
    frame = form([*ZOO, "Age"])
    with pytest.warns(UserWarning, match="left out: 'Age'. To score one, add --prompt Age"):
        assert_read(frame)
    assert_read(frame, 4, prompts=["age"])


def test_a_question_that_is_ignored_takes_its_score_along():
    def score(heading, _):
        return [(f"{heading} [Alama]", HOUSES)]

    assert_read(form([*ZOO, "Dorm"], each=score), ignore="Dorm")
    assert_read(form([*ZOO, "Best Pets"], each=score).drop(columns="Best Pets"))


def test_a_round_that_may_be_a_vote_gets_a_warning():
    votes = [(f"{what} guest", ["Bo", "Bo", "Ann", "Di"]) for what in ("Best", "Loudest", "Nicest")]
    with pytest.warns(UserWarning, match="name each other under 'Best guest'"):
        read_sheet(form(after=votes))


def test_prompts_may_have_figures_for_answers():
    numbers = [(f"{what} Numbers", FIGURES) for what in ("Luckiest", "Biggest", "Oddest")]
    assert len(read_sheet(form(after=numbers)).rounds) == 2


@pytest.mark.parametrize("headings", HEADINGS, ids=lambda headings: headings[-1])
def test_a_prompt_that_nobody_answered_keeps_its_place(headings):
    sheet = read_sheet(form(headings).assign(**{headings[-2]: ""}))
    assert sum(map(len, sheet.rounds)) == len(headings)


def test_a_column_of_rounds_beside_several_rounds_stops_it():
    frame = form(HEADINGS[1], after=[("Round", FIGURES)])
    with pytest.raises(InputError, match="add --ignore Round"):
        read_sheet(frame)
    assert_read(frame, 6, ignore="Round")


def test_a_round_that_lacks_a_prompt_does_not_shift_the_next():
    headings = [*ZOO[:2], "Best Pets", "Worst Pets", "Oldest Pets"]
    with pytest.raises(InputError, match=r"do not make a round.*add an empty column"):
        read_sheet(form(headings))
    mended = form(headings)
    mended.insert(3, ZOO[2], "")
    assert len(read_sheet(mended).rounds) == 2


def test_what_was_inferred_is_above_the_scores_and_in_the_json(run, samples):
    command = ("adjudicate", samples / "layouts" / "host_notes.csv", "--matcher", "lexical")
    assert (
        "Read 4 players (P1, P2, P3, P4) from 'Name', and 3 prompts in 1 round: Zoo Animals "
        "(Heaviest, Tallest, Scariest).\nLeft out 1 column ('Host notes').\n\nScores"
    ) in run(*command).out
    layout = json.loads(run(*command, "--json").out)["layout"]
    assert (layout["columns_left_out"], layout["files"][0]["row_per"]) == (["Host notes"], "player")
    assert layout["rounds"][0]["prompts"][2] == {"category": "Zoo Animals", "adjective": "Scariest"}
