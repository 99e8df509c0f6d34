"""Reading a file of answer pairs."""

from typing import Any

from ofakind.matcher.labelled import Pair
from ofakind.tables.names import yes_or_no
from ofakind.tables.reading import Source, read_table
from ofakind.text import fold


def read_pairs(source: Source, labelled: bool, **options: Any) -> list[Pair]:
    """The pairs in columns `a` and `b`, with any `category` and `kind`, and `label` if wanted."""
    table = read_table(source, ("a", "b", "category", "label", "kind"), **options)
    a, b = table.require("a"), table.require("b")
    category, kind = table.find("category"), table.find("kind")
    label = table.require("label") if labelled else None
    pairs = []
    for row in table.without_totals(a, b).rows:
        same = yes_or_no(row.get(label)) if labelled else None
        if labelled and same is None:
            raise table.error(f"the label {row.get(label)!r} should be 1 (same) or 0", row)
        answers = table.answer(row, a), table.answer(row, b)
        pairs.append(Pair(*answers, row.get(category), same, fold(row.get(kind)).rstrip(".")))
    return pairs
