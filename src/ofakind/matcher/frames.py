"""The matcher on pandas objects: a label for each answer, and a verdict for each pair."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from numbers import Real
from typing import Any

import pandas as pd
from wordfreq import word_frequency

from ofakind.errors import InputError
from ofakind.limits import check_answer
from ofakind.matcher.answer import parse
from ofakind.matcher.grouping import Grouping
from ofakind.matcher.verdict import Verdict

_VERDICT_TYPES = {
    "match": "boolean",
    "sure": "boolean",
    "probability": "float64",
    "rule": "string",
    "reason": "string",
}


def labels(
    group: Callable[[list[str], str, str], Grouping], answers: Any, category: Any, adjective: Any
) -> pd.Series:
    """For each answer the name of its group, among the answers to the same prompt."""
    if isinstance(answers, str | pd.DataFrame):
        raise InputError("label() takes one column of answers: a Series or a list")
    column = answers if isinstance(answers, pd.Series) else pd.Series(list(answers), dtype=object)
    texts = _texts(column)
    prompts = zip(
        _per_row(category, column, "category"),
        _per_row(adjective, column, "adjective"),
        strict=True,
    )
    given: dict[tuple[str, str], dict[int, str]] = defaultdict(dict)
    for row, (text, prompt) in enumerate(zip(texts, prompts, strict=True)):
        if text is not None and parse(text).text:
            given[prompt][row] = text
    found: list[str | None] = [None] * len(column)
    for prompt, by_row in given.items():
        rows, grouping = list(by_row), group(list(by_row.values()), *prompt)
        for positions, members in zip(grouping.positions, grouping, strict=True):
            name = None if positions[0] in grouping.blanks else _usual(members)
            for at in positions:
                found[rows[at]] = name
    return pd.Series(found, column.index, dtype=str, name=column.name)


def verdicts(
    judge_many: Callable[[list[tuple[str, str, str]]], Sequence[Verdict]], pairs: pd.DataFrame
) -> pd.DataFrame:
    """A verdict for each row. A row with a missing answer has a missing verdict."""
    first, second = (pairs[name] for name in _answer_columns(pairs))
    categories = _per_row(pairs.get("category"), first, "category")
    rows = zip(_texts(first), _texts(second), categories, strict=True)
    whole = {at: (a, b, c) for at, (a, b, c) in enumerate(rows) if a is not None and b is not None}
    found = [verdict.to_json() for verdict in judge_many(list(whole.values()))]
    table = pd.DataFrame(found, list(whole), list(_VERDICT_TYPES)).astype(_VERDICT_TYPES)
    return table.reindex(range(len(pairs))).set_axis(pairs.index)


def _answer_columns(pairs: pd.DataFrame) -> list[Any]:
    others = [name for name in pairs.columns if name != "category"]
    names = ["a", "b"] if {"a", "b"} <= set(others) else others
    if len(names) != 2 or not pairs.columns.is_unique:
        raise InputError(
            "a table of pairs needs the columns 'a' and 'b', or just two columns of answers, "
            f"and may have a 'category'. This one has {list(pairs.columns)}"
        )
    return names


def _per_row(values: Any, answers: pd.Series, noun: str) -> list[str]:
    """One text for each answer, from a single value, a list, or a Series aligned by its index."""
    if not pd.api.types.is_list_like(values):
        return [_text(values) or ""] * len(answers)
    if not isinstance(values, pd.Series):
        if len(values := list(values)) != len(answers):
            raise InputError(f"{len(answers)} answers need a {noun} each, not {len(values)} in all")
    elif not values.index.equals(answers.index):
        if not (values.index.is_unique and answers.index.isin(values.index).all()):
            raise InputError(f"the index of the {noun} column does not fit that of the answers")
        values = values.reindex(answers.index)
    return [_text(value) or "" for value in values]


def _texts(answers: pd.Series) -> list[str | None]:
    texts = []
    for row, value in answers.items():
        try:
            text = _text(value)
            texts.append(text and check_answer(text))
        except InputError as error:
            raise InputError(f"row {row!r}: {error}") from None
    return texts


def _text(value: Any) -> str | None:
    """A cell as it was typed, or None if it is missing. pandas reads "7" as 7, or as 7.0."""
    if isinstance(value, str):
        return value
    if pd.isna(value) is True:
        return None
    if not isinstance(value, Real):
        raise InputError(f"expected text or a number, not {value!r}")
    return str(value).removesuffix(".0")


def _usual(members: Iterable[str]) -> str:
    """The text given most often; among equals, the commonest in English, so rarely a slip."""
    counts = Counter(member.strip() for member in members)
    return min(counts, key=lambda t: (-counts[t], -word_frequency(t, "en"), len(t), t.swapcase()))
