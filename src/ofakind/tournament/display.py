"""Standings as people read them, in a terminal or a notebook."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

import pandas as pd

from ofakind.markup import text_html
from ofakind.terminal import counted, print_table, printable

if TYPE_CHECKING:
    from ofakind.tournament.standings import Standings

Titled = tuple[str, pd.DataFrame]


def show(standings: "Standings", details: bool) -> None:
    """Print the standings."""
    print(headline(standings))
    for title, table in (*main_tables(standings), *(_details(standings) if details else ())):
        print()
        print_table(list(table.columns), table.to_numpy().tolist(), title)
    if notes := standings.notes():
        print("", *map(printable, notes), sep="\n")


def as_text(standings: "Standings") -> str:
    """The standings as plain text."""
    tables = [table.map(printable).to_string(index=False) for _, table in main_tables(standings)]
    return "\n".join([headline(standings), *tables, *map(printable, standings.notes())])


def as_html(standings: "Standings") -> str:
    """The standings as a fragment of a page."""
    tables = [
        table.map(text_html).to_html(index=False, border=0, escape=False)
        for _, table in main_tables(standings)
    ]
    notes = [f"<p>{text_html(note)}</p>" for note in standings.notes()]
    return "".join([f"<p>{text_html(headline(standings))}</p>", *tables, *notes])


def headline(standings: "Standings") -> str:
    """What was played, in a sentence."""
    tied = "" if standings.challenge else f"{standings.ties:,} tied, "
    return (
        f"{standings.games:,} games of {standings.players} players on "
        f"{counted(standings.deals, 'deal')}: {tied}{standings.unfinished:,} unfinished, "
        f"{standings.faults:,} forfeited. 95% intervals are in brackets."
    )


def main_tables(standings: "Standings") -> Iterator[Titled]:
    """The tables that are always shown, with their figures as text."""
    table, pairs = standings.table, standings.pairs
    columns = {
        "bot": table["bot"],
        "win rate": _spans(table, "win_rate", "", ".1%"),
        "mean score": _spans(table, "mean_score", "score_", ".2f"),
        "rating": _spans(table, "rating", "rating_", "+z.0f"),
        **{
            key: table[key].map("{:,}".format)
            for key in ("seats", "ties", "unfinished", "faults")
            if key == "seats" or getattr(standings, key)
        },
    }
    if standings.challenge:
        del columns["win rate"], columns["rating"]
        score = {"mean score": _spans(pairs, "mean_score", "", ".1f")}
        yield "Pairs", pairs[["pair", "games"]].assign(**score, band=pairs["band"])
    yield "Standings", pd.DataFrame(columns)


def _details(standings: "Standings") -> Iterator[Titled]:
    bots, seats = list(standings.table["bot"]), standings.seat_effect
    scores = _matrix(standings.cross_play, "partner", "mean_score", ".2f", bots)
    yield "Cross-play: the row's mean score with the column at the table", scores
    if standings.challenge:
        return
    shares = _matrix(standings.head_to_head, "opponent", "share", ".0%", bots)
    yield "Head to head: the row's share of the wins of row and column", shares
    columns = {
        "seat": seats["seat"],
        "win rate": _spans(seats, "win_rate", "", ".1%"),
        "mean score": _spans(seats, "mean_score", "score_", ".2f"),
    }
    yield "Seat effect", pd.DataFrame(columns)


def _matrix(pairs: pd.DataFrame, other: str, name: str, form: str, bots: list[str]) -> pd.DataFrame:
    places = zip(pairs["bot"], pairs[other], strict=True)
    cells = dict(zip(places, _spans(pairs, name, "", form), strict=True))
    rows = [[a, *(cells.get((a, b), "") for b in bots)] for a in bots]
    return pd.DataFrame(rows, columns=["", *bots])


def _spans(table: pd.DataFrame, name: str, prefix: str, form: str) -> list[str]:
    """A column's figures, each with its interval where that is known."""

    def span(value: float, low: float, high: float) -> str:
        if math.isnan(value):
            return "-"
        return f"{value:{form}}" + ("" if math.isnan(low) else f" [{low:{form}}, {high:{form}}]")

    return list(map(span, table[name], table[f"{prefix}low"], table[f"{prefix}high"]))
