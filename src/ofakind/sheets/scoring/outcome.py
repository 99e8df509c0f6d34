"""One round of a sheet, put through the game's own scoring."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from ofakind.games.three_of_a_kind.scoring import Comparison, answering, compare, repeated_spaces
from ofakind.matcher import Dispute, Grouping, Matcher, Verdict
from ofakind.sheets.scoring.stakes import match_stakes, void_stake
from ofakind.sheets.sheet import Prompt, RoundName


@dataclass(frozen=True)
class Group:
    """Answers to one prompt that are the same. `points` is what each of its players scores."""

    round: RoundName
    category: str
    adjective: str
    answers: tuple[str, ...]
    players: tuple[str, ...]
    points: int
    reason: str
    style: bool = False  # its point is the style point
    void: bool = False  # its player wrote the same answer earlier in the round


@dataclass(frozen=True)
class CloseCall(Dispute):
    """A dispute with its place on a sheet."""

    round: RoundName = ""
    player: str = ""  # who wrote both answers, when the question is whether the later one is void

    def to_json(self) -> dict[str, object]:
        """The keys that `--json` prints."""
        place = {"round": self.round, "category": self.category, "adjective": self.adjective}
        stake = {"points": self.points, "repeat_by": self.player or None, "joined": self.joined}
        return {**place, "a": self.a, "b": self.b, **self.verdict.to_json(), **stake}


@dataclass(frozen=True)
class Outcome:
    """A prompt with its answers compared."""

    prompt: Prompt
    comparison: Comparison
    reasons: tuple[str, ...]  # one for each of the comparison's groups
    repeated: dict[int, str]  # the earlier answer that each void seat repeats
    close_calls: tuple[CloseCall, ...]

    @property
    def style_candidates(self) -> dict[str, str]:
        """The players that a style point may go to, with their answers; none if none is due."""
        players, answers = self.prompt.players, self.prompt.answers
        seats = self.comparison.style_candidates if players else ()
        return {players[seat]: answers[seat] for seat in seats}

    @property
    def owed(self) -> bool:
        """Whether a style point is due, and nobody has said who gets it."""
        return self.comparison.style is None and bool(self.style_candidates)

    @property
    def points(self) -> dict[str, int]:
        """Each player's points."""
        return dict(zip(self.prompt.players, self.comparison.points, strict=False))

    @property
    def blanks(self) -> tuple[tuple[str, str], ...]:
        """The player of each blank answer, and what they wrote in its place, such as "idk"."""
        prompt = self.prompt
        return tuple(
            (
                prompt.players[seat] if prompt.players else "",
                prompt.blanked.get(seat, prompt.answers[seat]),
            )
            for seat in self.comparison.blank
        )

    def with_style(self, player: str | None) -> "Outcome":
        """The outcome with the style point given to this player, if the rules allow that."""
        if player not in self.prompt.players:
            return self
        seat = self.prompt.players.index(player)
        return replace(self, comparison=self.comparison.with_style([seat]))

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        """Every answer that is not blank, in its group: the largest first, the void ones last."""
        compared = zip(self.comparison.groups, self.reasons, strict=True)
        groups = [self._group(seats, reason) for seats, reason in compared]
        groups.sort(key=lambda group: -len(group.answers))
        for seat, earlier in self.repeated.items():
            reason = f"void: {self.prompt.players[seat]} already wrote {earlier!r} this round"
            groups.append(replace(self._group((seat,), reason), void=True))
        return tuple(groups)

    def _group(self, seats: tuple[int, ...], reason: str) -> Group:
        prompt, style = self.prompt, seats == (self.comparison.style,)
        return Group(
            prompt.round,
            prompt.category,
            prompt.adjective,
            tuple(prompt.answers[seat] for seat in seats),
            tuple(prompt.players[seat] for seat in seats) if prompt.players else (),
            self.comparison.group_points(seats) + style if prompt.players else 0,
            "the style point" if style else reason or "matches no other answer",
            style,
        )


class _Witness:
    """A referee that keeps the reasons and doubts which the game's scoring has no use for."""

    def __init__(self, matcher: Matcher, cards: Iterable[Sequence[str]], category: str) -> None:
        self._matcher = matcher
        # All the cards' pairs at once, as the models are faster in batches.
        pairs = list(dict.fromkeys(p for card in cards for p in combinations(card, 2) if all(p)))
        verdicts = matcher.judge_many((a, b, category) for a, b in pairs)
        self._verdicts = dict(zip(pairs, verdicts, strict=True))

    def judge(self, a: str, b: str, *, category: str, adjective: str) -> Verdict:
        return self._verdicts[a, b]

    def group(self, answers: Sequence[str], *, category: str, adjective: str) -> Grouping:
        self.grouping = self._matcher.group(answers, category=category, adjective=adjective)
        return self.grouping

    def doubts(self, earlier: Iterable[str], later: str) -> Iterator[tuple[str, Verdict]]:
        """The earlier answers of a card that a later one probably repeats.

        Players try not to repeat themselves, so a pair that leans different is no doubt here.
        """
        verdicts = ((answer, self._verdicts[answer, later]) for answer in earlier if answer)
        return ((answer, v) for answer, v in verdicts if v.match and not v.sure)


def round_category(prompts: Sequence[Prompt]) -> str:
    """The category that a round's prompts share, if they do."""
    categories = {prompt.category for prompt in prompts}
    return categories.pop() if len(categories) == 1 else ""


def score_round(prompts: Sequence[Prompt], matcher: Matcher, stylish: bool) -> tuple[Outcome, ...]:
    """Each prompt's outcome, with its close calls and the points that hang on each."""
    category, seats = round_category(prompts), range(len(prompts[0].players))
    cards = [[prompt.answers[seat] for prompt in prompts] for seat in seats]
    alike = [prompt.answers for prompt in prompts if prompt.category == category]
    matcher.foresee([*cards, *alike], category)
    witness = _Witness(matcher, cards, category)
    repeats = [repeated_spaces(card, witness, category) for card in cards]
    outcomes = []
    for space, prompt in enumerate(prompts):
        repeated = {s: cards[s][repeats[s][space]] for s in seats if space in repeats[s]}
        outcome = _outcome(prompt, repeated, witness, stylish)
        calls = list(outcome.close_calls)
        for group in outcome.comparison.groups if cards else ():
            for seat in group:
                earlier = (cards[seat][at] for at in range(space) if at not in repeats[seat])
                for answer, verdict in witness.doubts(earlier, later := prompt.answers[seat]):
                    # A doubt about a repeat is worth a question only if it changes the points.
                    if points := void_stake(outcome.comparison, group, seat):
                        place = prompt.round, prompt.players[seat]
                        calls.append(
                            CloseCall(
                                answer, later, category, "", verdict, points, *place, joined=False
                            )
                        )
        outcomes.append(replace(outcome, close_calls=tuple(calls)))
    return tuple(outcomes)


def _outcome(prompt: Prompt, repeated: dict[int, str], witness: _Witness, stylish: bool) -> Outcome:
    comparison = compare(
        prompt.category,
        prompt.adjective,
        prompt.answers,
        witness,
        void=repeated,
        chooser=prompt.players.index(prompt.chooser) if prompt.chooser else None,
        stylish=stylish,
    )
    grouping = witness.grouping
    stakes = match_stakes(comparison, grouping, scored=bool(prompt.players))
    calls = tuple(
        CloseCall(
            d.a, d.b, d.category, d.adjective, d.verdict, points, prompt.round, joined=d.joined
        )
        for d, points in zip(grouping.disputes, stakes, strict=True)
    )
    reasons = tuple(answering(grouping, grouping.reasons))
    return Outcome(prompt, comparison, reasons, repeated, calls).with_style(prompt.style)
