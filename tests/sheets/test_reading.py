import re

import pandas as pd
import pytest

from ofakind import InputError
from ofakind.sheets import read_sheet

pytestmark = pytest.mark.filterwarnings("error")
FORM = "Name,Best Pets,Worst Pets,Oldest Pets\nP1,a,b,c\nP2,d,e,f\nP3,g,h,i\n"


@pytest.fixture
def frame(samples):
    return pd.read_csv(samples / "round.csv", dtype=str)


def once_per_block(frame, columns):
    return frame.assign(**{c: frame[c].where(frame[c] != frame[c].shift()) for c in columns})


def test_a_form_export_is_the_same_sheet(samples):
    assert read_sheet(samples / "round_form.csv") == read_sheet(samples / "round.csv")


@pytest.mark.parametrize(
    "change",
    [
        lambda f: once_per_block(f, ["round", "category", "adjective"]),
        lambda f: once_per_block(f.sort_values("player", kind="stable"), ["round", "player"]),
        lambda f: f.assign(player=["P1", "p2", "P 3", " P4", *f.player[4:]]),
        lambda f: f.assign(round=["Round 1", "1.0", *f["round"][2:]]),
        lambda f: f.assign(adjective=["heaviest.", *f.adjective[1:]]),
        lambda f: f.drop(columns="round"),
        lambda f: f.iloc[:, ::-1].assign(Notes="x"),
        lambda f: f.set_axis(["Rd", "Topic", "ADJ", "Player Name", "Response"], axis=1),
        lambda f: f.assign(Question=f.adjective + " " + f.category).iloc[:, 3:],
        lambda f: pd.concat([f[:4], pd.DataFrame([f.columns], columns=f.columns), f[4:]]),
        lambda f: f.pivot_table("answer", ["category", "player"], "adjective", "first", sort=False),
    ],
)
def test_a_sheet_as_people_fill_it_in(frame, change):
    assert read_sheet(change(frame)) == read_sheet(frame)


def test_a_row_for_each_prompt_and_a_column_for_each_player(frame):
    across = frame.pivot_table("answer", ["category", "adjective"], "player", "first", sort=False)
    with pytest.warns(UserWarning, match="taken for a player's: 'P1', 'P2'"):
        assert read_sheet(across) == read_sheet(frame)


@pytest.mark.parametrize("heading", ["Who is playing?", ""])
def test_a_forms_names_are_found_under_any_heading(saved, heading):
    with pytest.warns(UserWarning, match="column 1, which begins with 'P1'"):
        assert read_sheet(saved(FORM.replace("Name", heading))) == read_sheet(saved(FORM))


def test_a_row_may_only_head_its_block(saved):
    text = "category,adjective,player,answer\nPets\n,Best\n,,P1,a\n,,P2,b\n"
    assert str(read_sheet(saved(text)).rounds[0][0]) == "Best Pets"


def test_invisible_characters_do_not_make_another_player(frame):
    assert len(read_sheet(frame.assign(player=["P1\u200b", *frame.player[1:]])).players) == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("category,player,answer\nPets,P1,a\nstray\nPets,P2,b\n", "row 3: no player and no answer"),
        ("category,player,answer\nPets,P1,a\nThanks!\nBye\n", "row 3: .* 1 more"),
        ("Time,Name,Best Pets\n1,P1,a\nThanks!\n", "row 3: no player and no answer"),
        ("guest,answer\nP1,a\n", "left out: 'guest'.*--column player=HEADING"),
    ],
)
def test_nothing_is_left_out_in_silence(saved, text, message):
    with pytest.warns(UserWarning) as caught:
        read_sheet(saved(text))
    assert any(re.search(message, str(warning.message)) for warning in caught)


@pytest.mark.parametrize(
    ("text", "sums"),
    [
        (FORM, "Total"),
        (FORM, "TOTAL:,3,3.5,=SUM(D2:D4)"),
        ("Time,Name,Best Pets,Worst Pets,Oldest Pets\n1,P1,a,b,c\n", "Totals,,1,1,1"),
        ("category,adjective,Ann,Bo,Cy\nPets,Best,a,b,c\n", ",Total points,2,2,0"),
        ("player,answer,points\nP1,a,0\nP2,b,0\n", "Sum,,0"),
    ],
)
def test_a_row_of_sums_is_no_player_and_no_prompt(saved, text, sums):
    with pytest.warns(UserWarning) as caught:
        assert read_sheet(saved(text + sums)) == read_sheet(saved(text))
    assert "taken for a row of sums" in str(caught[0].message)


def test_total_is_still_a_name_an_answer_and_a_card(saved):
    assert "Total" in read_sheet(saved(FORM + "Total,a,7,c")).players
    assert read_sheet(saved("answer\nsum\nTotal")).rounds[0][0].answers == ("sum", "Total")
    assert str(read_sheet(saved("category,answer\nSum\n,12\n")).rounds[0][0]) == "Sum"


def test_a_dash_is_no_answer(saved):
    with pytest.warns(UserWarning, match="row 2: .* dash"):
        sheet = read_sheet(saved("player,answer\nP1,-\nP2,—\nP3,-1\nP4,None\n"))
    assert sheet.rounds[0][0].answers == ("", "", "-1", "None")


def test_options_map_and_ignore_columns(frame):
    odd = frame.rename(columns={"answer": "Wrote", "player": "Guest"}).assign(Name="x")
    assert read_sheet(odd, columns={"answer": "wrote", "player": "Guest"}) == read_sheet(frame)
    assert read_sheet(frame, ignore=["Player"]).players == ()
    with pytest.raises(InputError, match="no 'Typo' column"):
        read_sheet(frame, columns={"player": "Typo"})


@pytest.mark.parametrize(
    "headings",
    [
        "Pets [Best],Pets [Worst],Pets [Oldest]",
        "Pets: Best,Pets: Worst,Pets: Oldest",
        "1. Best Pets?,2. Worst pets,3. Oldest Pets",
        "Round 1: Best Pets,Round 1: Worst Pets,Round 1: Oldest Pets",
    ],
)
def test_headings_of_a_form(saved, headings):
    other = FORM.replace("Best Pets,Worst Pets,Oldest Pets", headings)
    assert read_sheet(saved(other)) == read_sheet(saved(FORM))


def test_three_columns_in_a_row_make_a_round(saved):
    header = "Email,Name,Best Pets,Worst Pets,Oldest Pets,Most Useful Hair Style,Most Odd,Most Big"
    sheet = read_sheet(saved(f"{header}\nx,P1,a,b,c,d,e,f\ny,P2,a,b,c,d,e,\n"))
    assert [[str(p) for p in prompts] for prompts in sheet.rounds] == [
        header.split(",")[2:5],
        header.split(",")[5:],
    ]
    assert sheet.rounds[1][2].answers == ("f", "")


def test_a_form_says_who_chose_and_who_got_the_style_point(saved):
    text = (
        "Name,Best Pets,Chooser,Worst Pets,Style point,Oldest Pets,Style: Best Pets\n"
        "P1,a,p2,b,,c,P3\nP2,d,,e,x,f,\nP3,g,,h,,i,\n"
    )
    (prompts,) = read_sheet(saved(text)).rounds
    assert [(p.chooser, p.style) for p in prompts] == [("P2", "P3"), (None, "P2"), (None, None)]


@pytest.mark.parametrize("marks", [["P2", "", ""], ["p2"] * 3, ["", "x", ""], ["0", "1", "0"]])
def test_an_award_is_a_name_or_a_mark(marks):
    frame = pd.DataFrame({"player": ["P1", "P2", "P3"], "answer": "a", "style point": marks})
    assert read_sheet(frame).rounds[0][0].style == "P2"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("player,answer\nP1,a\nP2,b\np1,c\n", "row 4: P1 already has a row.*row 2. Delete"),
        (FORM + "P2,x,y,z\n", "row 5: P2 already has a row.*row 3"),
        (FORM + ",x,y,z\n", "row 5: these answers have no player"),
        ("player,answer\n,a\nP2,b\n", "row 2: this answer has no player"),
        ("player,answer\nP1,a\nP2,b\n,12\n", "row 4: this answer has no player"),
        ("category,guest,wrote\nPets,P1,x\nPets,P2,y\n", "no 'answer' column"),
        ("round,category,adjective,player,wrote\n1,a,b,P1,x\n", "--column answer=HEADING"),
        ("category,player,wrote\nPets,P1,x\n", "no 'answer' column"),
        ("foo,bar\n1,2\n", "no 'answer' column among 'foo', 'bar'"),
        ("player,answer\nP1,\n", "no answers"),
        ("player,answer,chooser\nP1,a,P9\n", "row 2: the chooser cell 'P9' names no player"),
        ("player,answer,style\nP1,a,P1\nP2,b,P2\n", "row 3.*row 2 says P1"),
        ("Name,Dorm,Best Pets,Worst Pets,Oldest Pets\nP1,Ash,a,b,c\nP2,Ash,d,e,f\n", "--ignore"),
    ],
)
def test_what_is_ambiguous_gets_its_row_and_a_way_out(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_sheet(saved(text))


@pytest.mark.parametrize(
    ("column", "message"),
    [
        ("player", r"fewer than the 3 prompts: P2 \(2\)|Slip \(1\)"),
        ("category", "row 2: round 1 has a second"),
        ("adjective", "row 2: round 1 has 4"),
    ],
)
def test_a_slip_that_would_cost_points_gets_a_warning(frame, column, message):
    frame.loc[1, column] = "Slip"
    with pytest.warns(UserWarning) as caught:
        read_sheet(frame)
    assert any(re.search(message, str(warning.message)) for warning in caught)


@pytest.mark.parametrize(("second", "doubted"), [("Marai", True), ("Tom", False)])
def test_a_mistyped_name_is_told_from_a_player_who_took_over(saved, second, doubted):
    rows = ["Big,Maria,a", "Big,Jo,b", f"Old,{second},c", "Old,Jo,d"]
    with pytest.warns(UserWarning, match="fewer than the 2 prompts") as caught:
        read_sheet(saved("\n".join(["adjective,player,answer", *rows])))
    assert any("are one player" in str(warning.message) for warning in caught) == doubted
