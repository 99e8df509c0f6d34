"""Turning bytes into text, and comparing texts."""

import unicodedata
import warnings
from functools import lru_cache

from ofakind.errors import InputError

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text, with one kind of line end."""
    import chardet

    if encoding is None:
        found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
        encoding = found["encoding"] or "utf-8"  # it names none for text with control codes
        if encoding == "Windows-1252" and not data.isascii():
            advice = "If letters look wrong, save it as UTF-8 or name its encoding."
            warnings.warn(f"{name} is not UTF-8, and was read as cp1252. {advice}", stacklevel=1)
    try:
        text = data.decode(encoding)
    except LookupError:
        raise InputError(f"there is no text encoding called {encoding!r}") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"line {line} is not text in {encoding}; save the file as UTF-8") from None
    return text.replace("\ufeff", "").replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")


@lru_cache(2**16)
def fold(text: str) -> str:
    """The text without regard to letter case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
