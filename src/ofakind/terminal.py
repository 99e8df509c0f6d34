"""Printing for people. Users' text stays text, and standard output holds only results."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any

# Control codes, direction marks and overrides, and lone surrogates: none may reach a terminal as
# itself.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u206f\ud800-\udfff]"
)
_PIPED_WIDTH = 160


def printable(text: object) -> str:
    """The text on one line, with control codes spelled out."""
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), str(text))


def counted(count: int, noun: str) -> str:
    """A count with its noun, as in "2 points"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def note(message: str) -> None:
    """Print progress or a warning on standard error."""
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr, flush=True)


def show_warning(message: object, *_: object, **__: object) -> None:
    """In place of `warnings.showwarning`: the message, without its place in the code."""
    note(f"warning: {message}")


def print_json(value: object) -> None:
    """Print one line of strict JSON."""
    print(json.dumps(value, allow_nan=False))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    """Print a table whose cells are never read as markup."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console = Console(width=None if sys.stdout.isatty() else _PIPED_WIDTH)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        table.add_column(Text(printable(column)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    if title:
        console.print(Text(printable(title), style="bold"))
    console.print(table)


def progress(total: int, unit: str, *, show: bool = True, initial: int = 0) -> Any:
    """A tqdm bar on standard error that appears once a job has taken a second."""
    from tqdm import tqdm

    every = 0.1 if sys.stderr.isatty() else 5.0
    return tqdm(
        total=total, unit=unit, initial=initial, disable=not show, delay=1, mininterval=every
    )
