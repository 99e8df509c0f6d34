"""Reading the versioned JSON files of runs and games."""

import json
from pathlib import Path
from typing import Any

from ofakind.errors import InputError

MAX_BYTES = 128 * 2**20
# What reading data of the wrong shape raises.
DAMAGE = (ValueError, TypeError, LookupError, AttributeError, RecursionError)


def read_document(path: Path, form: str, version: int) -> dict[str, Any]:
    """The object in a file, if it has this format and no newer version."""
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_BYTES >> 20} MB")
    try:
        document = json.loads(path.read_bytes())
    except DAMAGE as error:
        raise InputError(f"{path}: damaged, or not an {form} file ({error})") from None
    found = document.get("version") if isinstance(document, dict) else None
    if not isinstance(found, int) or document.get("format") != form:
        raise InputError(f"{path}: not an {form} file")
    if found > version:
        raise InputError(f"{path}: version {found} needs a newer ofakind; this one reads {version}")
    return document
