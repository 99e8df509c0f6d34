"""Turning a text file's bytes into text, whatever saved them."""

import codecs
import re
import warnings

from ofakind.errors import InputError

_MARKS = (  # UTF-32's first, as one of them begins with one of UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SAMPLE_BYTES = 2**20


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text, with one kind of line end. A guessed encoding gets a warning."""
    encoding = encoding or _evident(data)
    if encoding is None:
        encoding = _guess(data)
        warnings.warn(
            f"{name} is not UTF-8, and was read as {encoding}. If letters look wrong, "
            "save it as UTF-8 or name its encoding.",
            stacklevel=1,
        )
    try:
        text = data.decode(encoding)
    except LookupError:
        raise InputError(f"there is no text encoding called {encoding!r}") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"line {line} is not {encoding} text; save the file as UTF-8") from None
    return text.replace("\ufeff", "").replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")


def _evident(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:1000]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4 and min(even, odd) < len(start) / 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    if len(re.findall(rb"[\x00-\x08\x0e-\x1a]", start)) > max(3, len(start) / 20):
        raise InputError("this is not text or a workbook; save it as CSV or XLSX")
    text = data.decode("utf-8", "replace")
    broken = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - broken
    # Mostly sound UTF-8 is UTF-8 with a damaged line, which is reported, not guessed around.
    return "utf-8" if sound >= broken or data.count("\ufffd".encode()) == broken else None


def _guess(data: bytes) -> str:
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE_BYTES]
    runs = [len(run) for run in re.findall(rb"[\x80-\xff]+", sample)]
    if sum(run for run in runs if run > 2) > sum(runs) / 2:  # whole words in another script
        from charset_normalizer import from_bytes

        if best := from_bytes(sample).best():
            return best.encoding
    # A detector does badly on a few accents in English text, so count likely letters instead.
    return max(("cp1252", "mac_roman", "cp850"), key=lambda name: _likely_letters(sample, name))


def _likely_letters(sample: bytes, encoding: str) -> int:
    text = sample.decode(encoding, "replace")
    return -1 if "\ufffd" in text else len(re.findall(r"[ß-öø-ÿ‘’“”–—…€£°\xa0]|\b[À-Ý]", text))
