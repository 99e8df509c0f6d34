"""A run's standings: tables with intervals, and what they do and do not show."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from ofakind.games.three_of_a_kind import challenge_rating
from ofakind.games.three_of_a_kind.game import ROUNDS
from ofakind.terminal import counted
from ofakind.tournament.statistics import display, estimates
from ofakind.tournament.statistics.estimates import MIN_DEALS, Estimate
from ofakind.tournament.statistics.tally import Tally

_CLOSE_SHOWN = 10


class Standings:
    """Who did how well. Each table is a DataFrame, and `low` and `high` bound a 95% interval.

    `table` has a row for each bot, best first. `head_to_head` and `cross_play` have one for each
    ordered pair that met, and `seat_effect` one for each seat. `pairs` ranks the pairs of the
    2-player challenge, and is empty otherwise. `differences` says who can be told apart.
    """

    def __init__(
        self,
        tally: Tally,
        bots: Sequence[str],
        *,
        challenge: bool = False,
        rounds: int = ROUNDS,
        more: pd.DataFrame | None = None,
        uneven: bool = False,
    ) -> None:
        """`more` has further columns by bot. `uneven` says that the bots met different rivals."""
        self._uneven = uneven
        self._tally, self._bots, self.challenge = tally, np.array(bots, object), challenge
        total = tally.total
        self.deals, self.players = tally.deals, len(total["seat_wins"])
        self.games = self.deals * self.players
        self.ties = 0 if challenge else int(total["tied_games"][0])
        self.unfinished = int(total["unfinished_games"][0])
        self.faults = int(total["faults"].sum())

        rating, resampled = estimates.ratings(tally)
        self.table = self._table(estimates.interval(tally, rating, resampled, total["deals"]))
        self.table = self.table if more is None else self.table.join(more, on="bot")
        self.head_to_head = self._by_pair("opponent", "share", estimates.head_to_head(tally), False)
        scores = estimates.mean_scores(tally, "pair_points", "pair_games", total["pair_deals"])
        self.cross_play = self._by_pair("partner", "mean_score", scores, True)
        self.seat_effect = self._seat_effect()
        self.pairs, pair_scores, pair_deals = self._pairs(rounds)
        if challenge:
            score = self.pairs["mean_score"].to_numpy()
            ranked = (self.pairs["pair"], score, pair_scores, pair_deals)
        else:
            order = pd.Index(self._bots).get_indexer(pd.Index(self.table["bot"]))
            ranked = (self.table["bot"], rating[order], resampled[:, order], total["deals"][order])
        self.differences = self._differences(*ranked)
        self._thin = list(ranked[0][(ranked[-1] > 0) & (ranked[-1] < MIN_DEALS)])

    def notes(self) -> list[str]:
        """Plain sentences on what the figures leave open."""
        if self.deals < MIN_DEALS:
            return [f"Bots cannot be told apart on fewer than {MIN_DEALS} deals: play more games."]
        close = self.differences[~self.differences["apart"]].dropna()
        notes = [
            f"{a} and {b} cannot be told apart in these games."
            for a, b in zip(close["a"][:_CLOSE_SHOWN], close["b"], strict=False)
        ]
        if len(close) > _CLOSE_SHOWN:
            notes.append(f"Nor can {counted(len(close) - _CLOSE_SHOWN, 'more pair')}.")
        if self._thin:
            notes.append(
                f"Fewer than {MIN_DEALS} deals count for {', '.join(self._thin)}, "
                "which cannot be told apart from the rest."
            )
        if self._uneven:
            notes.append("The bots have not all met the same rivals, which only ratings allow for.")
        absent = self.table["bot"][self.table["seats"] == 0]
        return [*notes, *(f"{bot} has no game that counts." for bot in absent)]

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints. Equal runs give equal output, and an unknown figure is null."""
        counts = {key: getattr(self, key) for key in ("games", "deals", "unfinished", "ties")}
        tables = ("pairs", "differences", "head_to_head", "cross_play", "seat_effect")
        return {
            **counts,
            "faults": self.faults,
            "standings": _plain(self.table),
            **{name: _plain(getattr(self, name)) for name in tables},
            "notes": self.notes(),
        }

    def show(self, *, details: bool = False) -> None:
        """Print the standings; with `details`, the head-to-head, cross-play and seat tables too."""
        self.printout(details).show()

    def printout(self, details: bool = False) -> display.Printout:
        """The standings as people read them."""
        tied = "" if self.challenge else f"{self.ties:,} tied, "
        headline = (
            f"{self.games:,} games of {self.players} players on {counted(self.deals, 'deal')}: "
            f"{tied}{self.unfinished:,} unfinished, {self.faults:,} forfeited. "
            "95% intervals are in brackets."
        )
        return display.Printout(headline, list(self._tables(details)), self.notes())

    def __repr__(self) -> str:
        return self.printout().text()

    def _repr_html_(self) -> str:
        return self.printout().html()

    def _tables(self, details: bool) -> Iterator[display.Titled]:
        shown, bots = display.rates(self.table, "bot"), list(self.table["bot"])
        shown["rating"] = display.figures(self.table, "rating", "rating_", "+z.0f")
        for key in ("seats", *(k for k in ("ties", "unfinished", "faults") if getattr(self, k))):
            shown[key] = self.table[key].map("{:,}".format)
        if "calls" in self.table:
            shown["invalid replies"] = list(map(display.invalid_replies, self.table.itertuples()))
        if self.challenge:
            score = {"mean score": display.figures(self.pairs, "mean_score", "", ".1f")}
            yield "Pairs", self.pairs[["pair", "games"]].assign(**score, band=self.pairs["band"])
        yield "Standings", shown.drop(columns=["win rate", "rating"] * self.challenge)
        if details:
            scores = display.matrix(self.cross_play, "partner", "mean_score", ".2f", bots)
            yield "Cross-play: the row's mean score with the column at the table", scores
        if details and not self.challenge:
            shares = display.matrix(self.head_to_head, "opponent", "share", ".0%", bots)
            yield "Head to head: the row's share of the wins of row and column", shares
            yield "Seat effect", display.rates(self.seat_effect, "seat")

    def _table(self, rating: Estimate) -> pd.DataFrame:
        tally, deals = self._tally, self._tally.total["deals"]
        counts = {key: tally.total[key].astype(int) for key in ("seats", "ties", "unfinished")}
        score = estimates.mean_scores(tally, "points", "seats", deals)
        table = pd.DataFrame(
            {
                "bot": self._bots,
                **_columns("win_rate", "", estimates.win_rates(tally)),
                **_columns("mean_score", "score_", score),
                **_columns("rating", "rating_", rating),
                **counts,
                "faults": tally.total["faults"].astype(int),
            }
        )
        by = ["mean_score"] if self.challenge else ["win_rate", "mean_score"]
        return table.sort_values(by, ascending=False, kind="stable", ignore_index=True)

    def _by_pair(self, other: str, name: str, figure: Estimate, own: bool) -> pd.DataFrame:
        games = self._tally.total["pair_games"]
        i, j = np.nonzero(games * (1 if own else 1 - np.eye(len(games))))
        names = {"bot": self._bots[i], other: self._bots[j], "games": games[i, j].astype(int)}
        return pd.DataFrame({**names, **_columns(name, "", Estimate(*(f[i, j] for f in figure)))})

    def _seat_effect(self) -> pd.DataFrame:
        tally, deals = self._tally, self._tally.total["clean_deals"]
        win_rate = estimates.seat_win_rates(tally)
        score = estimates.mean_scores(tally, "seat_points", "clean_games", deals)
        columns = {**_columns("win_rate", "", win_rate), **_columns("mean_score", "score_", score)}
        return pd.DataFrame({"seat": range(self.players), **columns})

    def _pairs(self, rounds: int) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
        """The challenge's teams, best first, with resampled scores and deals. A forfeit is 0."""

        def games(counted: np.ndarray, forfeits: np.ndarray) -> np.ndarray:
            return counted + forfeits.swapaxes(-1, -2) * (1 - np.eye(len(self._bots)))

        tally, sums = self._tally, ("pair_games", "pair_forfeits")
        played = games(*(tally.total[name] for name in sums))
        score = estimates.ratio(tally.total["pair_points"], played)
        met = np.argwhere(np.triu(played) * self.challenge)
        i, j = met[np.argsort(-score[tuple(met.T)], kind="stable")].T
        resampled = estimates.ratio(
            tally.resampled("pair_points"), games(*map(tally.resampled, sums))
        )
        deals = np.maximum(tally.total["pair_deals"][i, j], tally.total["pair_deals"][j, i])
        found = estimates.interval(tally, score[i, j], resampled[:, i, j], deals)
        figure = estimates.as_score(found, deals)
        bands = [challenge_rating(points) if rounds == ROUNDS else "" for points in figure.value]
        names = {"pair": self._bots[i] + " + " + self._bots[j], "games": played[i, j].astype(int)}
        table = pd.DataFrame({**names, **_columns("mean_score", "", figure), "band": bands})
        return table, resampled[:, i, j], deals

    def _differences(
        self, names: Any, value: np.ndarray, resampled: np.ndarray, deals: np.ndarray
    ) -> pd.DataFrame:
        """How far each is ahead of each below it: in rating or, for teams, in mean score."""
        rows: list[tuple[float, ...]] = []
        for a in range(len(names) - 1):
            gaps = (value[a] - value[a + 1 :], resampled[:, a, None] - resampled[:, a + 1 :])
            fewer = np.minimum(deals[a], deals[a + 1 :])
            rows += zip(*estimates.interval(self._tally, *gaps, fewer), strict=True)
        pairs = pd.DataFrame(combinations(names, 2), columns=["a", "b"])
        table = pairs.join(pd.DataFrame(rows, columns=["difference", "low", "high"], dtype=float))
        return table.assign(apart=(table["low"] > 0) | (table["high"] < 0))


def _columns(name: str, prefix: str, figure: Estimate) -> dict[str, np.ndarray]:
    # Rounding hides the last bits, in which one machine's linear algebra differs from another's.
    keys = (name, f"{prefix}low", f"{prefix}high")
    return {key: np.round(part, 9) + 0.0 for key, part in zip(keys, figure, strict=True)}


def _plain(table: pd.DataFrame) -> list[dict[Any, Any]]:
    return table.astype(object).where(table.notna(), None).to_dict("records")
