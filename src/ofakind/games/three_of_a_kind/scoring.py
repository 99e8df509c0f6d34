"""Comparing answers and scoring them. Games, sheets and rescored tournaments all use this."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from ofakind.errors import InputError
from ofakind.games.protocol import Groups, Referee
from ofakind.markup import ALONE, MATCH, STYLE, column, flow, group_box

T = TypeVar("T")

CHALLENGE_PLAYERS = 2
CHALLENGE_POINTS = 3
CHALLENGE_RATINGS = (
    (54, "Perfect Game!!!"),
    (43, "Superstar Brain Bond"),
    (31, "Incredible Mind Meld"),
    (18, "Amazing Teamwork"),
    (13, "Excellent Connections"),
    (7, "Picking Up Speed"),
    (0, "Brains Not Linking Up Yet"),
)


@dataclass(frozen=True)
class Comparison:
    """Everyone's answers to one adjective, by seat, and what they score."""

    category: str
    adjective: str
    answers: tuple[str, ...]  # as written
    void: frozenset[int]  # seats that repeated an earlier answer of the round
    groups: tuple[tuple[int, ...], ...]  # seats; blank and void answers are in none
    chooser: int | None = None  # who chose the adjective, if that is known
    stylish: bool = False
    style: int | None = None  # who got the style point
    style_reason: str = ""

    @property
    def challenge(self) -> bool:
        """Whether this is the co-operative 2-player challenge."""
        return len(self.answers) == CHALLENGE_PLAYERS

    @property
    def blank(self) -> tuple[int, ...]:
        """The seats that wrote nothing, or only said that they had no answer."""
        placed = self.void.union(*self.groups)
        return tuple(seat for seat in range(len(self.answers)) if seat not in placed)

    @property
    def style_candidates(self) -> tuple[int, ...]:
        """The seats that the style point may go to; none if no point is due."""
        unmatched = sorted(g[0] for g in self.groups if len(g) == 1 and g[0] != self.chooser)
        no_match = all(len(group) == 1 for group in self.groups)
        due = no_match or (self.stylish and len(unmatched) >= 2)
        return tuple(unmatched) if due and not self.challenge else ()

    def group_points(self, group: Sequence[int]) -> int:
        """What each member of a group scores for the match."""
        if len(group) < 2:
            return 0
        return CHALLENGE_POINTS if self.challenge else len(group)

    @property
    def points(self) -> tuple[int, ...]:
        """Each seat's points, the style point included. In the challenge both get the team's."""
        points = [0] * len(self.answers)
        for group in self.groups:
            for seat in group:
                points[seat] = self.group_points(group)
        if self.style is not None:
            points[self.style] += 1
        return tuple(points)

    def counts(self, seat: int) -> bool:
        """Whether making this seat's answer void would end a match, or change if style is due."""
        others = tuple(group for group in self.groups if seat not in group)
        due = bool(replace(self, groups=others).style_candidates)
        matched = any(seat in group and len(group) > 1 for group in self.groups)
        return matched or due != bool(self.style_candidates)

    def with_style(self, ranking: Iterable[int], reason: str = "") -> "Comparison":
        """The comparison with the style point given to the best-ranked seat that may have it."""
        candidates = self.style_candidates
        winner = next((seat for seat in ranking if seat in candidates), None)
        return replace(self, style=winner, style_reason="" if winner is None else reason)

    def _repr_html_(self) -> str:
        return comparisons_html([self])

    def _boxes(self) -> Iterator[str]:
        answers, points = self.answers, self.points
        for seats in sorted(self.groups, key=len, reverse=True):
            styled = seats == (self.style,)
            colour = MATCH if len(seats) > 1 else STYLE if styled else ALONE
            written = ", ".join(dict.fromkeys(answers[seat] for seat in seats))
            who = f"seat{'s' * (len(seats) > 1)} {', '.join(map(str, seats))}"
            figure = f"+{points[seats[0]]}" if points[seats[0]] else ""
            yield group_box(colour, written, who + " · the style point" * styled, figure)
        for seat, answer in enumerate(answers):
            if seat in self.void:
                yield group_box(ALONE, answer, f"seat {seat} · void: a repeat", "", void=True)
            elif seat in self.blank:
                why = "left blank" if is_blank(answer) else "no answer, so it counts as blank"
                yield group_box(ALONE, answer, f"seat {seat} · {why}", "")


def comparisons_html(comparisons: Iterable[Comparison]) -> str:
    """A column for each adjective: its largest group first, and each group's points."""
    return flow(column(f"{c.adjective} {c.category}", c._boxes()) for c in comparisons)


def is_blank(answer: str) -> bool:
    """Whether there is nothing to see: only spaces, and control or zero-width characters."""
    return all(c.isspace() or unicodedata.category(c) in ("Cc", "Cf") for c in answer)


def repeated_spaces(answers: Sequence[str], referee: Referee, category: str) -> dict[int, int]:
    """The spaces of one player's card that surely repeat an earlier one, each with that space."""
    repeats: dict[int, int] = {}
    for later, answer in enumerate(answers):
        for earlier, first in enumerate(answers[:later]):
            if earlier in repeats or is_blank(answer) or is_blank(first):
                continue
            verdict = referee.judge(first, answer, category=category, adjective="")
            if verdict.match and verdict.sure:
                repeats[later] = earlier
                break
    return repeats


def answering(found: Groups, by_group: Sequence[T]) -> list[T]:
    """One item for each of a referee's groups, less those of its `blanks`, such as "idk"."""
    blanks = set(getattr(found, "blanks", ()))
    pairs = zip(found.positions, by_group, strict=True)
    return [item for group, item in pairs if blanks.isdisjoint(group)]


def compare(
    category: str,
    adjective: str,
    answers: Sequence[str],
    referee: Referee,
    *,
    void: Iterable[int] = (),
    chooser: int | None = None,
    stylish: bool = False,
) -> Comparison:
    """The groups among one adjective's answers, before any style point."""
    void = frozenset(void)
    seats = [seat for seat, text in enumerate(answers) if not is_blank(text) and seat not in void]
    found = referee.group([answers[seat] for seat in seats], category=category, adjective=adjective)
    groups = tuple(tuple(seats[i] for i in group) for group in answering(found, found.positions))
    return Comparison(category, adjective, tuple(answers), void, groups, chooser, stylish)


def compare_round(
    category: str,
    adjectives: Sequence[str],
    cards: Sequence[Sequence[str]],
    referee: Referee,
    *,
    choosers: Sequence[int | None] | None = None,
    stylish: bool = False,
) -> tuple[Comparison, ...]:
    """One comparison per adjective, from each seat's answer card, with repeats made void."""
    if foresee := getattr(referee, "foresee", None):
        foresee([*cards, *zip(*cards, strict=True)], category=category)
    repeats = [repeated_spaces(card, referee, category) for card in cards]
    return tuple(
        compare(
            category,
            adjective,
            [card[space] for card in cards],
            referee,
            void=[seat for seat, spaces in enumerate(repeats) if space in spaces],
            chooser=choosers[space] if choosers else None,
            stylish=stylish,
        )
        for space, adjective in enumerate(adjectives)
    )


def winners(scores: Sequence[int]) -> tuple[int, ...]:
    """The seats that share the most points."""
    best = max(scores)
    return tuple(seat for seat, score in enumerate(scores) if score == best)


def challenge_rating(points: float) -> str:
    """The rating band of a team's points after six rounds of the 2-player challenge."""
    if not points >= 0:
        raise InputError(f"a team's points are 0 or more, not {points!r}")
    return next(rating for least, rating in CHALLENGE_RATINGS if points >= least)
