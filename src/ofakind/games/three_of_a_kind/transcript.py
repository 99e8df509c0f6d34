"""A matcher's verdicts on a round as plain data, and a referee that repeats them with no model."""

from collections.abc import Iterator, Sequence
from types import SimpleNamespace
from typing import Any

from ofakind.games.protocol import Heard, Json

from .scoring import Comparison, answering, is_blank
from .views import Round


class Witness:
    """A referee that passes one round's questions to a `Matcher`, and keeps what it says."""

    def __init__(self, matcher: Any) -> None:
        self._matcher, self.foresee = matcher, getattr(matcher, "foresee", None)
        self._repeats: list[dict[str, Json]] = []
        self._groupings: list[Any] = []

    def judge(self, a: str, b: str, *, category: str, adjective: str) -> Any:
        verdict = self._matcher.judge(a, b, category=category, adjective=adjective)
        self._repeats.append(_verdict(a, b, verdict))
        return verdict

    def group(self, answers: Sequence[str], *, category: str, adjective: str) -> Any:
        self._groupings.append(self._matcher.group(answers, category=category, adjective=adjective))
        return self._groupings[-1]

    def heard(self, dealer: int, comparisons: Sequence[Comparison]) -> Heard:
        """The round as a record stores it, before any style point, and its `close_calls`."""
        calls = []
        for space, grouping in enumerate(self._groupings):
            for verdict in self._doubted_repeats(comparisons[: space + 1]):
                calls.append({**verdict, "adjective": "", "space": space})
            for dispute in grouping.disputes:
                verdict = _verdict(dispute.a, dispute.b, dispute.verdict)
                calls.append({**verdict, "adjective": dispute.adjective, "space": space})
        return {
            "dealer": dealer,
            "category": comparisons[0].category,
            "repeats": self._repeats,
            "comparisons": list(map(_comparison, comparisons, self._groupings)),
            "close_calls": calls,
        }

    def _doubted_repeats(self, comparisons: Sequence[Comparison]) -> Iterator[dict[str, Json]]:
        """The last adjective's answers that may repeat an earlier one, where points hang on that.

        Players try not to repeat themselves, so only a likely repeat is in doubt.
        """
        *earlier, last = comparisons
        for verdict in (v for v in self._repeats if v["match"] and not v["sure"]):
            seats = (seat for seat, answer in enumerate(last.answers) if answer == verdict["b"])
            both = [s for s in seats if any(c.answers[s] == verdict["a"] for c in earlier)]
            if any(map(last.counts, both)):
                yield verdict


class Playback:
    """A referee that says what a `Witness` heard, in the order in which the game asks.

    The list may grow as the game goes on. A round that a fault cut short was never scored or
    recorded, so nothing matches in it.
    """

    def __init__(self, heard: Sequence[Heard]) -> None:
        self._heard, self._round = heard, -1

    def foresee(self, lists: object, *, category: str) -> None:
        self._round += 1
        played = self._heard[self._round : self._round + 1]
        self._verdicts = (verdict for each in played for verdict in each["repeats"])
        self._said = (said for each in played for said in each["comparisons"])

    def judge(self, a: str, b: str, *, category: str, adjective: str) -> Any:
        return SimpleNamespace(**next(self._verdicts, {"match": False, "sure": False}))

    def group(self, answers: Sequence[str], *, category: str, adjective: str) -> Any:
        if (said := next(self._said, None)) is None:
            return SimpleNamespace(positions=[[position] for position in range(len(answers))])
        written = enumerate(said["answers"])
        seats = [seat for seat, text in written if not is_blank(text) and seat not in said["void"]]
        return SimpleNamespace(positions=[list(map(seats.index, g)) for g in said["groups"]])


def scored(heard: Heard, played: Round) -> dict[str, Json]:
    """A finished round as a record stores it."""
    both = zip(heard["comparisons"], played.comparisons, strict=True)
    kept = {key: heard[key] for key in ("dealer", "category", "repeats")}
    return {**kept, "comparisons": [said | _points(comparison) for said, comparison in both]}


def _verdict(a: str, b: str, verdict: Any) -> dict[str, Json]:
    return {"a": a, "b": b, **verdict.to_json()}


def _comparison(comparison: Comparison, grouping: Any) -> dict[str, Json]:
    return {
        "adjective": comparison.adjective,
        "chooser": comparison.chooser,
        "answers": list(comparison.answers),
        "void": sorted(comparison.void),
        "groups": [list(group) for group in comparison.groups],
        "reasons": answering(grouping, grouping.reasons),
        "verdicts": [_verdict(a, b, verdict) for (a, b), verdict in grouping.verdicts.items()],
        **_points(comparison),
    }


def _points(scored: Comparison) -> dict[str, Json]:
    return {"style": scored.style, "style_reason": scored.style_reason, "points": [*scored.points]}
