"""Keeping text in a CSV file from being run as a spreadsheet's formula."""

import re
from functools import cache

_FORMULA = r"""(?:['"]|[^\S\t\r\n])*[=+\-@＝＋－＠﹦﹢﹣﹫]"""


@cache
def _patterns(separator: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A cell starts at the text's start, and at whatever else a spreadsheet may split on.

    Quotation marks are no help there: under another separator, they do not begin a cell.
    """
    splits = re.escape(",;\t\r\n".replace(separator, ""))
    start = f"(?<![^{splits}])"
    return re.compile(f"{start}(?={_FORMULA})"), re.compile(f"{start}'(?={_FORMULA})")


def guarded(text: str, separator: str) -> str:
    """The text with an apostrophe before each would-be formula."""
    return _patterns(separator)[0].sub("'", text)


def unguarded(text: str, separator: str) -> str:
    """The text without the apostrophes that `guarded` put in."""
    return _patterns(separator)[1].sub("", text) if "'" in text else text
