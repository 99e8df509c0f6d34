"""Reading a list of prompts."""

from itertools import groupby

from ofakind.errors import InputError
from ofakind.tables.reading import Source, read_table
from ofakind.text import fold


def read_prompts(source: Source) -> list[tuple[str, str]]:
    """Each row's category and adjective. A blank category is the one above."""
    table = read_table(source, ("category", "adjective"))
    category, adjective = table.require("category"), table.find("adjective")
    if adjective is None and len(table.header) > 1:
        table.warn("there is no 'adjective' column, so each answer is the most obvious member")
    prompts: list[tuple[str, str]] = []
    for row in table.rows:
        if not (topic := table.answer(row, category) or (prompts[-1][0] if prompts else "")):
            raise table.error("there is no category here or above", row)
        prompts.append((topic, table.answer(row, adjective)))
    return prompts


def read_rounds(source: Source) -> list[list[str]]:
    """The prompts as rounds: each a category and its three adjectives."""
    rounds: list[list[str]] = []
    for _, rows in groupby(read_prompts(source), lambda prompt: fold(prompt[0])):
        categories, adjectives = zip(*rows, strict=True)
        if len(adjectives) % 3 or not all(adjectives):
            raise InputError(
                f"{source}: a round takes three rows of one category, each with an adjective, "
                f"but {categories[0]!r} has {sum(map(bool, adjectives))} in a row"
            )
        rounds += ([categories[0], *adjectives[at : at + 3]] for at in range(0, len(adjectives), 3))
    if not rounds:
        raise InputError(f"{source}: there are no prompts in it")
    return rounds
