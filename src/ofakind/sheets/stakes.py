"""How much hangs on a close call."""

import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ofakind.matcher import Matcher
from ofakind.matcher.rulings import Ruling, Rulings
from ofakind.sheets.outcome import CloseCall, Outcome, score_round

# A round with more players than this is not scored twice over for each close call.
MAX_PLAYERS_RESCORED = 24


def staked_calls(outcomes: Sequence[Outcome], matcher: Matcher) -> Iterator[CloseCall]:
    """A round's close calls, each with the points that differ between its two answers.

    Without players, that is the points which the answers would score. A doubt about a repeated
    answer is left out if it changes nothing.
    """
    players = len(outcomes[0].prompt.players)
    for outcome in outcomes:
        written = Counter(outcome.prompt.answers)
        for call in outcome.close_calls:
            if 0 < players <= MAX_PLAYERS_RESCORED:
                points = _rescored(call, outcomes, matcher)
            elif call.player:
                points = _if_void(call, outcomes)
            else:  # each writer of one answer gains a point for each writer of the other
                points = 2 * written[call.a] * written[call.b]
            if points or not call.player:
                yield replace(call, points=points)


def _rescored(call: CloseCall, outcomes: Sequence[Outcome], matcher: Matcher) -> int:
    def supposing(same: bool) -> tuple[Outcome, ...]:
        rulings = Rulings.of(matcher.rulings)
        rulings.add(Ruling(call.a, call.b, same, call.category, by="supposition"))
        with warnings.catch_warnings(action="ignore"):  # a supposition contradicts nobody
            return score_round(prompts, matcher.with_rulings(rulings), stylish)

    prompts, stylish = [outcome.prompt for outcome in outcomes], outcomes[0].comparison.stylish
    points = 0
    for same, different in zip(supposing(True), supposing(False), strict=True):
        pairs = zip(same.comparison.points, different.comparison.points, strict=True)
        moved = [abs(one - other) for one, other in pairs]
        points += moved[0] if same.comparison.challenge else sum(moved)
        points += same.owed != different.owed
    return points


def _if_void(call: CloseCall, outcomes: Sequence[Outcome]) -> int:
    """What the later answer's group would lose without it."""
    for group in (group for outcome in outcomes for group in outcome.groups):
        if (call.player, call.b) in zip(group.players, group.answers, strict=True):
            size = len(group.answers)
            return size**2 - (size - 1) ** 2 * (size > 2) if size > 1 else 0
    return 0
