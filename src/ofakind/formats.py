"""The format and the version that every stored file names."""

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
    try:
        return check_format(document, form, version)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def check_format(document: object, form: str, version: int) -> dict[str, Any]:
    """The document, if it has this format and no newer version."""
    if not isinstance(document, dict) or document.get("format") != form:
        raise InputError(f"not an {form} file")
    if type(found := document.get("version")) is not int or found < 1:
        raise InputError(f"damaged: its version is {found!r}, and should be a number such as 1")
    if found > version:
        raise InputError(f"version {found} needs a newer ofakind; this one reads version {version}")
    return document
