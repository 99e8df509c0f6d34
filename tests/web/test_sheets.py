"""Settling a dropped sheet."""

import io

import pandas as pd
import pytest

ANSWERS = {"Ann": "ottoman", "Bo": "ottomans", "Cy": "footstool", "Di": "=1+1"}
SHEET = "category,adjective,player,answer\n" + "".join(
    f"Seats,Softest,{player},{answer}\n" for player, answer in ANSWERS.items()
)


@pytest.fixture
def drop(server):
    def upload(content, name="night.csv"):
        number = server.api("sheets", params={"name": name}, content=content).json()["number"]
        return lambda **asked: server.api(f"sheets/{number}", json=asked)

    return upload


def test_moving_an_answer_rescores_and_can_be_undone(drop):
    ask = drop(SHEET)
    assert dict(ask().json()["scores"]) == {"Ann": 2, "Bo": 2, "Cy": 0, "Di": 0}
    moved = ask(do="move", answer="ottomans", to="footstool").json()
    assert dict(moved["scores"]) == {"Ann": 0, "Bo": 2, "Cy": 2, "Di": 0}
    scores = pd.read_excel(io.BytesIO(ask(do="xlsx").content)).set_index("player")
    assert scores.total.to_dict() == dict(moved["scores"]) and scores.answer["Di"] == "=1+1"

    owed = ask(do="move", answer="footstool").json()["question"]
    assert dict(ask(do="award", question=owed["key"], player="Di").json()["scores"])["Di"] == 1
    assert "settled" in ask(do="award", question=owed["key"], player="Di").json()["error"]
    for _ in range(3):
        undone = ask(do="undo").json()
    assert dict(undone["scores"])["Ann"] == 2 and not undone["can_undo"]


def test_a_workbook_with_unusual_headings_is_read_with_the_options(drop):
    book = io.BytesIO()
    columns = {"category": "Seats", "player": list(ANSWERS), "Scribble": list(ANSWERS.values())}
    pd.DataFrame(columns).to_excel(book, index=False)
    ask = drop(book.getvalue(), "../../night.xlsx")
    assert "Scrawl" in ask(reading={"columns": [["answer", "Scrawl"]]}).json()["error"]
    page = ask(reading={"columns": [["answer", "Scribble"]]}, find="FOOT").json()
    assert "/" not in page["name"] and [g["answers"] for g in page["groups"]] == [
        [["footstool", 1]]
    ]


def test_what_is_no_sheet_is_refused_by_its_name(drop, server):
    error = drop(b"", "empty.csv")().json()["error"]
    assert error.startswith("empty.csv") and str(server.folder) not in error
    assert server.api("sheets/999", json={}).json()["error"] == "There is no such sheet."
