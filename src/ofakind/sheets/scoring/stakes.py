"""How many points hang on a close call."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ofakind.games.three_of_a_kind.scoring import Comparison
from ofakind.matcher import Grouping

Seats = tuple[int, ...]
# Among more groups than this, one close call hardly ever decides whether a style point is due.
MAX_GROUPS_FOR_STYLE = 100


def match_stakes(comparison: Comparison, grouping: Grouping, *, scored: bool) -> list[int]:
    """For each of the grouping's disputes, the points between its two sides joined and apart.

    Without players a sheet is not `scored`, and these are the points its answers would score.
    """
    if not grouping.disputes:
        return []
    answers = comparison.answers
    group_of = {answers[seat]: group for group in comparison.groups for seat in group}
    stakes = []
    sure = _sure_matches(grouping)
    for dispute in grouping.disputes:
        first, second = group_of[dispute.a], group_of[dispute.b]
        now = [first] if first is second else [first, second]
        if first is second:
            side = _surely_the_same(dispute.b, dispute.a, sure)
            first = tuple(seat for seat in now[0] if answers[seat] not in side)
            second = tuple(seat for seat in now[0] if answers[seat] in side)
        whole, parts = first + second, [first, second]
        style = scored and _moves_style(comparison, now, [whole], parts)
        stakes.append(_points(comparison, whole, parts) + style)
    return stakes


def void_stake(comparison: Comparison, group: Seats, seat: int) -> int:
    """The points that are lost if the answer of a seat in this group is void."""
    rest = [others] if (others := tuple(other for other in group if other != seat)) else []
    style = seat == comparison.style or _moves_style(comparison, [group], [group], rest)
    return _points(comparison, group, rest) + style


def _sure_matches(grouping: Grouping) -> dict[str, list[str]]:
    matches = defaultdict(list)
    for (a, b), verdict in grouping.verdicts.items():
        if verdict.match and verdict.sure:
            matches[a].append(b)
            matches[b].append(a)
    return matches


def _surely_the_same(answer: str, rival: str, sure: dict[str, list[str]]) -> set[str]:
    found, waiting = {answer, rival}, [answer]
    while waiting:
        new = set(sure[waiting.pop()]) - found
        found |= new
        waiting += new
    return found - {rival}


def _points(comparison: Comparison, whole: Seats, parts: Sequence[Seats]) -> int:
    def total(group: Seats) -> int:
        return comparison.group_points(group) * (1 if comparison.challenge else len(group))

    return total(whole) - sum(map(total, parts))


def _moves_style(comparison: Comparison, now: Sequence[Seats], *ways: Sequence[Seats]) -> bool:
    """Whether a style point is due with one of these `ways` in the place of `now`, but not all."""
    if len(comparison.groups) > MAX_GROUPS_FOR_STYLE:
        return False
    others = [group for group in comparison.groups if group not in now]
    due = {bool(replace(comparison, groups=(*others, *way)).style_candidates) for way in ways}
    return len(due) > 1
