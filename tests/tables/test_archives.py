import datetime
import io
import zipfile

import openpyxl
import pytest

from ofakind import InputError
from ofakind.tables.reading import read_table

CSV = "player,answer\nP1,crème\n"
NAMESPACES = {
    b"http://schemas.openxmlformats.org/%s/2006/%s" % names: b"http://purl.oclc.org/ooxml/%s/%s"
    % names
    for names in [(b"spreadsheetml", b"main"), (b"officeDocument", b"relationships")]
}


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def workbook(*rows):
    book = openpyxl.Workbook(iso_dates=True)
    for row in (["player", "answer"], *rows):
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def rows(data):
    return [list(row.cells) for row in read_table(io.BytesIO(data), ["player", "answer"]).rows]


@pytest.mark.parametrize(
    "files",
    [
        {"Form.csv": CSV},
        {"a/Form.CSV": CSV, "__MACOSX/a/._Form.CSV": b"\0\5", "a/": "", "read me.txt": "Hello"},
        {"Form.xlsx": workbook(["P1", "crème"])},
    ],
)
def test_a_zipped_table_is_read(files):
    assert rows(zipped(files)) == [["P1", "crème"]]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.csv": CSV, "b.csv": CSV}, "several tables .'a.csv', 'b.csv'"),
        ({"photo.png": ""}, "holds no CSV"),
        ({}, "holds no CSV"),
        ({"mimetype": "", "content.xml": ""}, "OpenDocument"),
        ({"[Content_Types].xml": "", "word/document.xml": ""}, "Word document"),
        ({"a.xlsx": zipped({"a.csv": CSV})}, "inside a zip"),
        ({"a.csv": b"x\n" * 10 * 2**20}, "unpacks to 20 MB"),
    ],
)
def test_another_zip_is_refused_for_its_true_cause(files, cause):
    with pytest.raises(InputError, match=cause):
        rows(zipped(files))


def test_a_strict_open_xml_workbook_is_read():
    with zipfile.ZipFile(io.BytesIO(workbook(["P1", datetime.date(2026, 1, 2)]))) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    for usual, strict in NAMESPACES.items():
        files = {name: content.replace(usual, strict) for name, content in files.items()}
    book = files["xl/workbook.xml"]
    files["xl/workbook.xml"] = book.replace(b"<workbook ", b'<workbook conformance="strict" ')
    assert rows(zipped(files)) == [["P1", "2026-01-02"]]
