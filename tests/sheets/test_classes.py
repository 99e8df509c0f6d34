"""A class's form: second submissions, bad rows and several files."""

import io
import json

import pytest

from ofakind import InputError
from ofakind.sheets import read_sheet

pytestmark = pytest.mark.filterwarnings("ignore")
PETS = "Name,Best Pets,Worst Pets,Oldest Pets\n"
TOYS = PETS.replace("Pets", "Toys")
ANN, BO, CY = "Ann,cat,ox,hen\n", "Bo,cat,elk,emu\n", "Cy,dog,ox,bee\n"


def sheet(*texts, **options):
    return read_sheet([io.StringIO(text) for text in texts], **options)


def stamped(new, old):
    return f"Sent,{PETS}{new},{ANN}{old},{BO}{old},ann,x,y,z\n{old},{CY}"


def test_the_lowest_row_is_the_latest_where_there_are_no_times():
    text = PETS + "Ann,x,y,z\n" + BO + CY + ANN
    with pytest.warns(UserWarning, match="row 2: left out, as Ann sent row 5 later"):
        assert sheet(text, latest=True) == sheet(PETS + ANN + BO + CY)


@pytest.mark.parametrize(
    ("new", "old"),
    [
        ("2026/12/20 1:02:11 PM GMT+1", "2026/12/20 11:59:00 AM GMT+1"),
        ("2026/12/20 1:02:11 p. m. CET", "2026/12/20 12:30:00 p. m. CET"),
        ("2026/12/20 1:02:11 午後 GMT+9", "2026/12/20 9:00:00 午前 GMT+9"),
        ("2026-02-01T10:00:00Z", "2026-01-02T11:00:00Z"),
        ("46376.8", "46376.75"),
        ("2026-12-21", "2026-12-20"),
        ("01.12.2026 09:00", "02.11.2026 10:00"),
        ("1/12/2026 9:00:00", "30/11/2026 10:00:00"),
        ("1/2/27 10:00:00", "1/2/27 9:00:00"),
        ('"Jan 2, 2027 9:00 AM"', '"Dec 30, 2026 7:02 PM"'),
    ],
)
def test_the_latest_is_found_by_its_time(new, old):
    assert sheet(stamped(new, old), latest=True) == sheet(PETS + ANN + BO + CY)


def test_dates_that_read_two_ways_stop_it():
    with pytest.raises(InputError, match="day or the month first"):
        sheet(stamped("1/2/2026 9:00", "2/1/2026 9:00"), latest=True)


def test_one_name_from_two_addresses_gets_a_warning():
    text = f"Email,{PETS}a@x.example,{ANN}b@x.example,{ANN}"
    with pytest.warns(UserWarning, match="if they are two people"):
        sheet(text, latest=True)


@pytest.mark.parametrize(
    "row", ["Bo,x,y,z", ",x,y,z", f"Di,x,{'y' * 301},z", "Di,salt, pepper,y,z"], ids=range(4)
)
def test_one_bad_row_stops_a_class_until_its_advice_is_followed(run, saved, row):
    command = ("adjudicate", saved(f"{PETS}{ANN}{row}\n{BO}{CY}"), "--matcher", "lexical", "--json")
    flag = run(*command, status=2).err.split()[-1].rstrip(".")
    result = json.loads(run(*command, flag).out)
    assert result["scores"] == {"Ann": 4, "Bo": 2, "Cy": 2}
    assert result["layout"]["files"][0]["rows_left_out"] == [3]
    assert "row 3" in result["layout"]["warnings"][0]


def test_files_with_the_same_prompts_add_players():
    turned = "Your name,Oldest Pets,best pets,Worst Pets\nCy,bee,dog,ox\n"
    assert sheet(PETS + ANN + BO, turned) == sheet(PETS + ANN + BO + CY)


@pytest.mark.parametrize("long", [False, True])
def test_files_with_other_prompts_add_rounds(long):
    second = TOYS + BO + ANN
    if long:
        second = "round,category,adjective,player,answer\n1,Toys,Best,Ann,cat\n1,Toys,Best,Bo,top\n"
    game = sheet(PETS + ANN + BO, second, PETS + CY)
    assert [(three[0].round, three[0].category) for three in game.rounds] == [
        (1, "Pets"),
        (2, "Toys"),
    ]
    assert game.players == game.rounds[0][0].players == ("Ann", "Bo", "Cy")


def test_several_files_on_the_command_line(run, saved):
    files = saved(PETS + ANN + BO + "Cy,x,y,z", "a.csv"), saved(PETS + CY, "b.csv")
    command = ("adjudicate", *files, "--matcher", "lexical", "--json")
    assert "a.csv, row 4" in run(*command, status=2).err
    assert json.loads(run(*command, "--latest").out)["scores"] == {"Ann": 4, "Bo": 2, "Cy": 2}
    run(*command, "--latest", "--out", files[1], status=2)


def test_an_option_may_name_a_column_that_only_one_file_has():
    odd = "Guest,Best Pets,Worst Pets,Oldest Pets,Dorm\nCy,dog,ox,bee,Ash\n"
    game = sheet(PETS + ANN + BO, odd, columns={"player": "Guest"}, ignore="Dorm")
    assert game == sheet(PETS + ANN + BO + CY)
