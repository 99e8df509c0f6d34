import datetime
import io
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ofakind import InputError
from ofakind.matcher.pair_files import read_pairs
from ofakind.sheets import load_deck
from ofakind.tables.reading import read_table
from ofakind.tables.writing import SUFFIXES, save_table

CLEAN = "player,answer\nP1,Crème brûlée\nP2,it’s 007\n"
ROWS = [["P1", "Crème brûlée"], ["P2", "it’s 007"]]
TRICKY = [
    "NA",
    "None",
    "007",
    "1/2",
    "1.10",
    "null",
    "=1+1",
    "-x",
    "@me",
    "'=a",
    "cat;=1+1;",
    "a;'-b,'=c\n@d",
    "＝1+1",
    'a,"b"\nc',
    "\x1b[31m",
    "_x0041_",
]


def cells(source, **options):
    table = read_table(source, ("player", "answer"), **options)
    places = table.require("player"), table.require("answer")
    return [[table.answer(row, place) for place in places] for row in table.rows]


def workbook(tmp_path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


@pytest.mark.parametrize(
    "text",
    [
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", ", ")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",\n", "\n,\n")),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Game night\n\n" + CLEAN,
        "```csv\n" + CLEAN + "```\n",
        CLEAN.replace("player,answer", "Your Name:,RESPONSE (optional) "),
        "| player | answer |\n|---|---|\n| P1 | Crème brûlée |\n| P2 | it’s 007 |\n",
        '{"player": "P1", "answer": "Crème brûlée"}\n\n{"Answer": "it’s 007", "Player": "P2"}',
        '[{"player": "P1", "answer": "Crème brûlée"},\n {"player": "P2", "answer": "it’s 007"}]',
    ],
)
def test_files_as_people_save_them(saved, text):
    assert cells(saved(text)) == ROWS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_encodings(saved, encoding):
    assert cells(saved(CLEAN.encode(encoding))) == ROWS


def test_a_guessed_encoding_is_named(saved):
    with pytest.warns(UserWarning, match="cp1252"):
        assert cells(saved(CLEAN.encode("cp1252"))) == ROWS


def test_an_encoding_can_be_named(saved):
    path = saved("player,answer\nP1,слон\n".encode("koi8-r"))
    assert cells(path, encoding="koi8-r") == [["P1", "слон"]]


def test_sources_that_are_not_paths():
    frame = pd.DataFrame(ROWS, columns=["player", "answer"])
    for source in (io.StringIO(CLEAN), io.BytesIO(CLEAN.encode()), frame.set_index("player")):
        assert cells(source) == ROWS
    assert cells(pd.DataFrame({"player": [1, 2], "answer": [7, None]})) == [["1", "7"], ["2", ""]]


def test_json_numbers_stay_as_written(saved):
    assert cells(saved('{"player": 1, "answer": 1.10}', "s.jsonl")) == [["1", "1.10"]]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_text_survives_saving_and_reading(tmp_path, suffix):
    rows = [["P1", answer] for answer in TRICKY]
    save_table(tmp_path / f"t{suffix}", ["player", "answer"], rows)
    assert cells(tmp_path / f"t{suffix}") == rows


def test_workbook_cells_read_as_they_show(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["player", "answer"])
    for value, style in [
        (7, "000"),
        (0.5, "# ?/?"),
        (0.5, "0%"),
        (11.0, "General"),
        ("=cat", "General"),
    ]:
        book.active.append(["P1", value])
        book.active.cell(book.active.max_row, 2).number_format = style
    book.save(tmp_path / "b.xlsx")
    assert [row[1] for row in cells(tmp_path / "b.xlsx")] == ["007", "1/2", "50%", "11", "=cat"]


def test_an_answer_that_became_a_date_gets_a_warning(tmp_path):
    path = workbook(tmp_path, game=[["player", "answer"], ["P1", datetime.date(2026, 1, 2)]])
    with pytest.warns(UserWarning, match="row 2.*not saved as text"):
        cells(path)


def test_the_worksheet_is_found_or_asked_for(tmp_path):
    table = [["player", "answer"], *ROWS]
    with pytest.warns(UserWarning, match="not 'notes'"):
        assert cells(workbook(tmp_path, notes=[["Bring snacks"]], game=table)) == ROWS
    path = workbook(tmp_path, one=table[:2], two=table)
    with pytest.raises(InputError, match="--worksheet"):
        cells(path)
    assert cells(path, worksheet="Two") == ROWS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("player,answer\nP1,salt, pepper\n", "row 2: 'pepper' is under no heading"),
        ('player,answer\nP1,"Jaws\nP2,Up\n', "row 2 opens a quotation mark"),
        ('n,player,answer\n1,P1,"Jaws\n1,P2,12"\n', "row 2 opens a quotation mark"),
        ("player,answer,Answer\nP1,a,b\n", "could each be the answer"),
        ("player,answer\nP1," + "x" * 301, "row 2.*limit is 300"),
        ('{"answer": "a"}\n{"answer": \n', "line 2 is not JSON"),
        ('{"answer": "a"}\n[1]\n', "row 2 must be an object"),
        (CLEAN.encode() + b"P3,\x81\n", "line 4 is not text"),
        (b"PK\x03\x04 cut short", "not an XLSX workbook"),
        (b"\xd0\xcf\x11\xe0", "old XLS"),
        (bytes(range(256)), "not text"),
    ],
)
def test_a_bad_file_gets_a_message_with_its_place(saved, content, message):
    with pytest.raises(InputError, match=rf"sheet\.csv.*{message}"):
        cells(saved(content))


def test_data_above_the_header_is_not_dropped_in_silence(saved):
    with pytest.warns(UserWarning, match="row 1: left out"):
        assert cells(saved("P0,cat\n" + CLEAN)) == ROWS


def test_a_file_past_the_limit_on_rows_is_refused(saved):
    with pytest.raises(InputError, match="limit of 1,000,000"):
        read_table(saved("answer\n" + "x\n" * 1_000_001), ["answer"])


def test_a_workbook_that_unpacks_to_a_huge_size_is_refused(tmp_path):
    path = workbook(tmp_path, game=[["player", "answer"], *ROWS])
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 30 * 2**20)
    with pytest.raises(InputError, match="unpacks to 30 MB"):
        cells(path)


@pytest.mark.filterwarnings("ignore")
@given(st.binary(max_size=60) | st.text('ab,;\t"\n\r{}[:é', max_size=60).map(str.encode))
def test_any_bytes_give_rows_or_a_message(data):
    try:
        assert all(any(row.cells) for row in read_table(io.BytesIO(data), "ab").rows)
    except InputError as error:
        assert str(error).startswith("the table")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("d.txt", "Pets\n\nSalt, Pepper\n"),
        ("d.csv", 'Pets\n"Salt, Pepper"\n'),
        ("d.csv", "Pets;\nSalt, Pepper;\n"),
        ("d.csv", "My deck\nCategories\nPets\nSalt, Pepper\n"),
        ("d.tsv", "adjective\tcategory\nBest\tPets\nWorst\tSalt, Pepper\nLast\t\n"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*above the header")
def test_decks(saved, name, text):
    assert load_deck(saved(text, name), "category") == ("Pets", "Salt, Pepper")


def test_a_card_counts_once(saved):
    with pytest.warns(UserWarning, match="row 2"):
        assert load_deck(saved("Pets\npets\n")) == ("Pets",)


def test_a_row_of_sums_is_no_pair(saved):
    with pytest.warns(UserWarning, match="row 4: 'Total' is taken for a row of sums"):
        pairs = read_pairs(saved("a,b,label\ntotal,sum,1\nsum,100,0\nTotal,,1\n"), labelled=True)
    assert [pair.b for pair in pairs] == ["sum", "100"]


def test_pairs(saved):
    path = saved("A;B;Label\nNA;007;Yes.\na;b;0,00\n")
    assert [(p.a, p.b, p.label) for p in read_pairs(path, True)] == [
        ("NA", "007", 1),
        ("a", "b", 0),
    ]
    with pytest.raises(InputError, match="row 2: the label 'maybe'"):
        read_pairs(saved("a,b,label\nx,y,maybe\n"), labelled=True)
