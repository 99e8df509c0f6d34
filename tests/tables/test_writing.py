import csv
import io
import unicodedata

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ofakind.markup import text_html
from ofakind.tables.formulas import guarded, unguarded
from ofakind.tables.writing import save_csv, save_table, write_csv
from ofakind.terminal import printable

AWKWARD = st.text("a=+-@＝;,\t\n\r\"' ", max_size=8)


def test_a_spreadsheet_runs_no_saved_answer(tmp_path):
    for name in ("t.xlsx", "t.csv"):
        save_table(tmp_path / name, ["answer"], [["=1+1"], ["+1"], ["@x"]])
    column = openpyxl.load_workbook(tmp_path / "t.xlsx").active["A"]
    assert {cell.data_type for cell in column} == {"s"}
    assert (tmp_path / "t.csv").read_text().split() == ["answer", "'=1+1", "'+1", "'@x"]


@settings(max_examples=300)
@example(["cat;=1+1;", "＝1+1"], ",", ";")
@given(st.lists(AWKWARD, min_size=2, max_size=2), st.sampled_from(",\t"), st.sampled_from(",;\t"))
def test_no_cell_is_a_formula_whatever_the_spreadsheet_splits_on(row, written_with, split_on):
    write_csv(file := io.StringIO(newline=""), ["a", "b"], [row], written_with)
    file.seek(0)
    for cells in csv.reader(file, delimiter=split_on):
        starts = {unicodedata.normalize("NFKC", cell).lstrip(" ")[:1] for cell in cells}
        assert starts.isdisjoint("=+-@")
    assert [unguarded(guarded(cell, written_with), written_with) for cell in row] == row


def test_csv_is_written_row_by_row():
    file = io.StringIO()
    write_csv(file, ["lines so far"], ([file.getvalue().count("\n")] for _ in range(3)))
    assert file.getvalue().split()[-3:] == ["1", "2", "3"]


@pytest.mark.parametrize(("last", "mark"), [("cream", ""), ("crème", "\ufeff")])
def test_a_csv_has_a_byte_order_mark_only_if_excel_needs_one(tmp_path, last, mark):
    save_csv(tmp_path / "t.csv", ["answer"], ([word] for word in ["tea"] * 5000 + [last]))
    assert (tmp_path / "t.csv").read_text("utf-8").split() == [
        mark + "answer",
        *["tea"] * 5000,
        last,
    ]
    assert [path.name for path in tmp_path.iterdir()] == ["t.csv"]


@pytest.mark.parametrize("mark", "\u200f\u200e\u061c\u202e\u2067")
def test_a_direction_mark_is_spelled_out(mark):
    assert printable(f"a{mark}b") == text_html(f"a{mark}b") == f"a\\u{ord(mark):04x}b"


def test_right_to_left_writing_is_isolated_in_a_page():
    assert text_html("פיל") == '<bdi dir="ltr">פיל</bdi>'
