"""Standings as people read them, in a terminal or a notebook."""

import math
from typing import Any, NamedTuple

import pandas as pd

from ofakind.markup import text_html
from ofakind.terminal import print_table, printable

Titled = tuple[str, pd.DataFrame]


class Printout(NamedTuple):
    """A sentence on what was played, tables with their figures as text, and notes on them."""

    headline: str
    tables: list[Titled]
    notes: list[str]

    def show(self) -> None:
        """Print it."""
        print(self.headline)
        for title, table in self.tables:
            print()
            print_table(list(table.columns), table.to_numpy().tolist(), title)
        if self.notes:
            print("", *map(printable, self.notes), sep="\n")

    def text(self) -> str:
        """As plain text."""
        tables = [table.map(printable).to_string(index=False) for _, table in self.tables]
        return "\n".join([self.headline, *tables, *map(printable, self.notes)])

    def html(self) -> str:
        """As a fragment of a page."""
        cells = (table.map(text_html) for _, table in self.tables)
        tables = [table.to_html(index=False, border=0, escape=False) for table in cells]
        notes = [f"<p>{text_html(note)}</p>" for note in self.notes]
        return "".join([f"<p>{text_html(self.headline)}</p>", *tables, *notes])


def rates(table: pd.DataFrame, first: str) -> pd.DataFrame:
    """The table's first column, with its win rates and mean scores."""
    wins = figures(table, "win_rate", "", ".1%")
    scores = figures(table, "mean_score", "score_", ".2f")
    return pd.DataFrame({first: table[first], "win rate": wins, "mean score": scores})


def matrix(pairs: pd.DataFrame, other: str, name: str, form: str, bots: list[str]) -> pd.DataFrame:
    """A figure for each two bots."""
    places = zip(pairs["bot"], pairs[other], strict=True)
    cells = dict(zip(places, figures(pairs, name, "", form), strict=True))
    rows = [[a, *(cells.get((a, b), "") for b in bots)] for a in bots]
    return pd.DataFrame(rows, columns=["", *bots])


def figures(table: pd.DataFrame, name: str, prefix: str, form: str) -> list[str]:
    """A column's figures, each with its interval where that is known."""

    def figure(value: float, low: float, high: float) -> str:
        if math.isnan(value):
            return "-"
        return f"{value:{form}}" + ("" if math.isnan(low) else f" [{low:{form}}, {high:{form}}]")

    return list(map(figure, table[name], table[f"{prefix}low"], table[f"{prefix}high"]))


def invalid_replies(row: Any) -> str:
    """The share of a bot's calls whose reply it could not use."""
    return "" if math.isnan(row.calls) else f"{row.invalid_rate:.1%} of {row.calls:,.0f}"


def agreement(table: pd.DataFrame) -> Titled:
    """How often each two bots matched."""
    shown = table[["bot", "partner", "prompts"]].assign(
        agreement=figures(table, "agreement", "", ".1%")
    )
    return "Agreement", shown.assign(
        **{"change a round": figures(table, "trend", "trend_", "+z.1%")}
    )
