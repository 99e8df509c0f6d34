"""Reading XLSX workbooks."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import repeat
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from ofakind.errors import InputError, suggestion
from ofakind.tables.grid import (
    EXCEL_ROWS,
    HEADER_WITHIN,
    MAX_ROWS,
    Row,
    cell_text,
    filled,
    find_header,
    too_many_rows,
)
from ofakind.tables.merged import Merge, unmerged
from ofakind.tables.names import ColumnNames

_CHUNK_BYTES = 2**22
_MERGE = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]{1,3}\d+:[A-Z]{1,3}\d+)["']""")
# Strict Open XML is the usual format under other namespaces, which openpyxl does not know.
_STRICT = re.compile(
    rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument|drawingml)/(?=main|relationships)"
)
_TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/"


def read_workbook(
    data: bytes, names: ColumnNames, worksheet: str | None, warn: Callable[[str], None]
) -> list[Row]:
    """The rows of the named worksheet, or of the one that has the wanted columns."""
    strict = False
    try:
        if strict := _is_strict(data):
            data = _transitional(data)
        has_formulas, merges = _survey(data)
        values = _open(data, computed=True)
        title = _choose(values, names, worksheet, warn)
        formulas = _open(data, computed=False)[title] if has_formulas else None
        return list(_rows(values[title], formulas, merges[values[title]._worksheet_path]))
    except (InputError, Warning):
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise
        cause = "damaged, or not an XLSX workbook"
        if strict:
            cause = "a Strict Open XML workbook with a part that cannot be read"
        raise InputError(f"{cause} ({error}); save it again as a plain XLSX or as CSV") from error


def _is_strict(data: bytes) -> bool:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = (name for name in archive.namelist() if name.endswith(("workbook.xml", ".rels")))
        return any(_STRICT.search(archive.read(name)) for name in parts)


def _transitional(data: bytes) -> bytes:
    converted = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(converted, "w") as copy:
        for name in archive.namelist():
            if not name.startswith("docProps/"):  # these have namespaces of their own
                copy.writestr(name, _STRICT.sub(_TRANSITIONAL, archive.read(name)))
    return converted.getvalue()


def _survey(data: bytes) -> tuple[bool, dict[str, set[Merge]]]:
    """Whether a workbook has any formula, and each part's merged cells. A long one is refused.

    openpyxl reads merged cells only along with every cell of a workbook at once.
    """
    has_formulas = False
    merges: dict[str, set[Merge]] = defaultdict(set)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            rows, tail = 0, b""
            with archive.open(name) as part:
                while chunk := part.read(_CHUNK_BYTES):
                    rows += chunk.count(b"</row>")
                    has_formulas |= bool(re.search(rb"</(?:\w+:)?f>", tail + chunk))
                    merges[name].update(map(_merge, _MERGE.findall(tail + chunk)))
                    tail = chunk[-64:]
            if rows > MAX_ROWS + HEADER_WITHIN:
                raise too_many_rows()
    return has_formulas, merges


def _merge(reference: bytes) -> Merge:
    left, top, right, bottom = range_boundaries(reference.decode())
    return Merge(top, bottom, left - 1, max(left, right) - 1)


def _open(data: bytes, *, computed: bool) -> Any:
    # Its warnings are about styles and extensions, which we do not read.
    warnings.filterwarnings("ignore", module=r"openpyxl\.")
    return load_workbook(io.BytesIO(data), read_only=True, data_only=computed, keep_links=False)


def _choose(book: Any, names: ColumnNames, wanted: str | None, warn: Callable[[str], None]) -> str:
    if wanted is not None:
        for title in book.sheetnames:
            if title.casefold() == wanted.casefold():
                return title
        raise InputError(
            f"no worksheet is called {wanted!r}. {suggestion(wanted, book.sheetnames)}"
        )
    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    headers = {sheet.title: find_header(_rows(sheet), names) for sheet in shown}
    used = [title for title, header in headers.items() if header.width]
    if not used:
        raise InputError("the workbook is empty")
    best = max(used, key=lambda title: headers[title].names)
    rivals = [title for title in used if headers[title].names == headers[best].names]
    if len(rivals) > 1 and headers[best].names:
        raise InputError(
            f"the worksheets {', '.join(map(repr, rivals))} could each be the table; "
            "put the rows on one, or name one (adjudicate --worksheet NAME)"
        )
    if others := ", ".join(repr(title) for title in used if title != best):
        warn(f"read the worksheet {best!r}, and not {others}")
    return best


def _rows(sheet: Any, formulas: Any = None, merges: Iterable[Merge] = ()) -> Iterator[Row]:
    def cells_of(worksheet: Any) -> Iterator[Any]:
        worksheet.reset_dimensions()  # the stated size may be wrong, and would hide rows
        return worksheet.iter_rows()

    def numbered() -> Iterator[Row]:
        typed = repeat(None) if formulas is None else cells_of(formulas)
        for number, (cells, sources) in enumerate(zip(cells_of(sheet), typed, strict=False), 1):
            if number > EXCEL_ROWS:
                raise too_many_rows()
            yield Row(number, list(map(_text, cells, sources or cells)))

    return filled(unmerged(numbered(), merges))


def _text(cell: Any, source: Any) -> str:
    """The cell as it shows. An answer that was taken for a formula and failed is as typed."""
    value = cell.value
    failed = cell.data_type == "e" or (value is None and cell.data_type == "n")
    if failed and source.data_type == "f":
        value = getattr(source.value, "text", source.value)
    if isinstance(value, str):
        return unescape(value).strip()
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, cell.number_format or "")
    return cell_text(value)


def _number(value: float, style: str) -> str:
    if style.endswith("%"):
        return f"{value * 100:g}%"
    if "?/" in style:
        whole, part = divmod(Fraction(value).limit_denominator(1000), 1)
        return f"{whole or ''} {part or ''}".strip() or "0"
    return cell_text(value).zfill(len(style) if re.fullmatch("0+", style) else 0)
