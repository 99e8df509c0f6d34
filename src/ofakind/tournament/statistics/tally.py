"""Summing a run's games into blocks of whole deals, and resampling those blocks.

Games on one deal are not independent, so a deal is never split. Up to `BLOCKS` deals, each is a
block of its own. Beyond that, blocks hold several deals each, and memory stays the same.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np

from ofakind.tournament.schedule import rotations

BLOCKS = 600
RESAMPLES = 2000
MIN_STRATUM = 4  # blocks of one line-up, for it to be resampled apart from the others
_CHUNK = 128  # deals summed at a time

Sums = dict[str, np.ndarray]


class Tally:
    """The sums of `_deal_sums`, over all games (`total`) and over resampled deals (`resampled`)."""

    def __init__(self, deals: Iterable[Mapping[str, Any]], bots: int, line_ups: int) -> None:
        """`line_ups` is how many different ones the schedule can make."""
        self.deals = 0
        self._blocks: Sums = {}
        self._strata: dict[tuple[int, ...], list[int]] = {}
        self._seen: Counter[tuple[int, ...]] = Counter()
        self._used = 0
        self._stratified = line_ups * MIN_STRATUM <= BLOCKS
        self._per_stratum = BLOCKS // line_ups if self._stratified else BLOCKS
        deals = iter(deals)
        while chunk := list(islice(deals, _CHUNK)):
            self._add(chunk, bots)
        self.total: Sums = {name: sums.sum(axis=0) for name, sums in self._blocks.items()}
        self._weights = self._draw_weights()

    @property
    def freedom(self) -> int:
        """The degrees of freedom of the resampling."""
        return self._used - len(self._groups())

    def resampled(self, name: str) -> np.ndarray:
        """One sum, with a row for each resample."""
        return np.tensordot(self._weights, self._blocks[name][: self._used], axes=1)

    def _add(self, deals: Sequence[Mapping[str, Any]], bots: int) -> None:
        blocks = [self._block(deal["line_up"]) for deal in deals]
        for name, by_deal in _deal_sums(deals, bots).items():
            if name not in self._blocks:
                self._blocks[name] = np.zeros((BLOCKS, *by_deal.shape[1:]))
            np.add.at(self._blocks[name], blocks, by_deal)
        self.deals += len(deals)

    def _block(self, line_up: Sequence[int]) -> int:
        key = tuple(sorted(line_up)) if self._stratified else ()
        blocks, turn = self._strata.setdefault(key, []), self._seen[key] % self._per_stratum
        self._seen[key] += 1
        if turn == len(blocks):
            blocks.append(self._used)
            self._used += 1
        return blocks[turn]

    def _groups(self) -> list[list[int]]:
        """Line-ups are balanced by design, not by luck, so each is resampled on its own."""
        strata = list(self._strata.values())
        return strata if min(map(len, strata)) >= MIN_STRATUM else [list(range(self._used))]

    def _draw_weights(self) -> np.ndarray:
        # Drawing n - 1 of n blocks, each weighted n / (n - 1), leaves the variance unbiased.
        rng = np.random.default_rng(0)
        weights = np.ones((RESAMPLES, self._used))
        for group in self._groups():
            if (n := len(group)) > 1:
                weights[:, group] = rng.multinomial(n - 1, [1 / n] * n, RESAMPLES) * (n / (n - 1))
        return weights


def _deal_sums(deals: Sequence[Mapping[str, Any]], bots: int) -> Sums:
    """Each deal's sums. In subscripts, d is a deal, g a game, s a seat, and i and j are bots."""
    seating = np.array([rotations(deal["line_up"]) for deal in deals])
    games = [deal["games"] for deal in deals]
    seats = range(seating.shape[-1])
    scores = np.array([[game["scores"] for game in deal] for deal in games], float)
    won = np.array([[[s in game["winners"] for s in seats] for game in deal] for deal in games])
    at_fault = np.array(
        [[(game["fault"] or {}).get("seat", -1) for game in deal] for deal in games]
    )

    clean = (at_fault < 0)[..., None] * 1.0
    winners = won.sum(axis=-1, keepdims=True)
    share, scores = won / np.maximum(winners, 1), scores * clean
    sits = np.eye(bots)[seating]

    def by_bot(by_seat: np.ndarray) -> np.ndarray:
        return np.einsum("dgs,dgsi->dgi", by_seat, sits)

    copies = sits.sum(axis=2)
    forfeited = by_bot(at_fault[..., None] == seats)
    counted = (copies > 0) * np.maximum(clean, forfeited)
    wins, points = by_bot(share), by_bot(scores)

    def by_pair(own: np.ndarray) -> np.ndarray:
        """The sum over the games in which i had j beside it; itself, only as another copy."""
        pairs = np.einsum("dgi,dgj->dij", own, copies > 0)
        pairs[:, range(bots), range(bots)] = (own * (copies > 1)).sum(axis=1)
        return pairs

    each, rivals = 1 / np.maximum(copies, 1), np.maximum(len(seats) - copies, 1)
    pair_wins, pair_forfeits = by_pair(wins * each), by_pair(forfeited / rivals)
    return {
        "deals": counted.max(axis=1),
        "games": counted.sum(axis=1),
        "seats": (copies * counted).sum(axis=1),
        "wins": wins.sum(axis=1),
        "points": points.sum(axis=1),
        "ties": by_bot(won * (winners > 1)).sum(axis=1),
        "unfinished": by_bot((winners == 0) * clean * np.ones(len(seats))).sum(axis=1),
        "faults": forfeited.sum(axis=1),
        "pair_deals": by_pair(counted) > 0,
        "pair_games": by_pair(counted),
        "decisive_deals": pair_wins + pair_wins.swapaxes(1, 2) + pair_forfeits > 0,
        "pair_wins": pair_wins,
        "pair_points": by_pair(points * each),
        "pair_forfeits": pair_forfeits,
        "clean_deals": clean.max(axis=1),
        "clean_games": clean.sum(axis=1),
        "tied_games": (winners > 1).sum(axis=1),
        "unfinished_games": ((winners == 0) * clean).sum(axis=1),
        "seat_wins": share.sum(axis=1),
        "seat_points": scores.sum(axis=1),
    }
