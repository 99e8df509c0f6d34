"""Telling what a zip file holds, within the limits on its size."""

import io
import zipfile
import zlib
from pathlib import PurePosixPath

from ofakind.errors import InputError
from ofakind.tables.grid import MAX_BYTES

# Real worksheets pack about 10 to 1. Small files are cheap to read however well they pack.
MAX_PACKING, SMALL_BYTES = 100, 16 * 2**20
_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".json", ".jsonl", ".ndjson")
_DOCUMENTS = {
    "content.xml": "an OpenDocument file, such as ODS",
    "Index/Document.iwa": "an Apple Numbers or Pages file",
    "xl/workbook.bin": "a binary XLSB workbook",
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint presentation",
}


def zipped_table(data: bytes) -> tuple[str, bytes] | None:
    """The name and the contents of the one table in a zip file, or None if it is a workbook."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(archive, len(data))
            names = archive.namelist()
            for name in _DOCUMENTS.keys() & names:
                raise InputError(f"this is {_DOCUMENTS[name]}; save the table as XLSX or CSV")
            if "[Content_Types].xml" in names:
                return None
            return (name := _only_table(names)), archive.read(name)
    except RuntimeError:  # what zipfile raises for a password, and for a method that it lacks
        raise InputError("the zip file has a password or an unusual packing; unzip it") from None
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise InputError(
            f"damaged, or not an XLSX workbook or a zip file ({error}); save or download it again"
        ) from None


def _check_size(archive: zipfile.ZipFile, packed: int) -> None:
    size = sum(member.file_size for member in archive.infolist())
    if size > min(MAX_BYTES, max(SMALL_BYTES, MAX_PACKING * packed)):
        raise InputError(
            f"it unpacks to {size >> 20:,} MB; the limit is {MAX_BYTES >> 20} MB, "
            f"and {MAX_PACKING} times its own size. Save the table as plain CSV."
        )


def _only_table(names: list[str]) -> str:
    paths = map(PurePosixPath, names)
    tables = [str(p) for p in paths if p.suffix.lower() in _TABLES and not p.name.startswith(".")]
    tables = [name for name in tables if not name.lower().endswith(".txt")] or tables
    if len(tables) == 1:
        return next(name for name in names if str(PurePosixPath(name)) == tables[0])
    if tables:
        listed = ", ".join(map(repr, tables[:8]))
        raise InputError(f"the zip file holds several tables ({listed}); unzip it and name them")
    raise InputError("the zip file holds no CSV, TSV, XLSX or JSON file")
