"""Taking down a game as it is played, with all that the matcher said."""

from collections.abc import Callable, Sequence
from typing import Any

from ofakind.games.three_of_a_kind import Comparison, Round
from ofakind.tournament.games import Rules, find_game
from ofakind.tournament.record import Fault, Record


class Recorder:
    """Deals a game and takes down what happens. Read `game`, but act through `apply`."""

    def __init__(
        self,
        game: str,
        bots: Sequence[str],
        seed: int,
        rules: Rules | None = None,
        matcher: Any = None,
    ) -> None:
        self._kind = find_game(game)
        self._bots, self._seed = tuple(bots), seed
        self._rules = {**self._kind.default_rules(), **(rules or {})}
        self._witness = _Witness(matcher)
        self._actions: list[Any] = []
        self.game = self._kind.new(len(bots), seed, self._rules, self._witness)

    @property
    def judging(self) -> bool:
        """Whether the matcher has been asked something that it has not answered."""
        return self._witness.waiting

    def apply(self, action: Any) -> tuple[Any, ...]:
        """Take an action in the game, and return its public events."""
        events = self.game.apply(action)
        self._actions.append(action)
        return events

    def record(self, fault: Fault | None = None) -> Record:
        """The record of the game so far."""
        return Record(
            self._kind.name,
            self._rules,
            self._kind.rules_version,
            self._seed,
            self._bots,
            tuple(self._actions),
            tuple(self.game.scores),
            () if fault else tuple(self.game.winners),
            fault,
            self._witness.rounds(self.game.history) if self._kind.matched else (),
        )


class _Witness:
    """A referee that passes each question to the matcher and keeps the answer."""

    def __init__(self, matcher: Any) -> None:
        self._matcher, self.waiting = matcher, False
        self._repeats: list[dict[str, object]] = []
        self._heard: list[tuple[list[dict[str, object]], Any]] = []

    def foresee(self, lists: Sequence[Sequence[str]], *, category: str) -> None:
        if hasattr(self._matcher, "foresee"):
            self._ask(self._matcher.foresee, lists, category=category)

    def judge(self, a: str, b: str, *, category: str, adjective: str) -> Any:
        verdict = self._ask(self._matcher.judge, a, b, category=category, adjective=adjective)
        self._repeats.append({"a": a, "b": b, **verdict.to_json()})
        return verdict

    def group(self, answers: Sequence[str], *, category: str, adjective: str) -> Any:
        grouping = self._ask(self._matcher.group, answers, category=category, adjective=adjective)
        self._heard.append((self._repeats, grouping))
        self._repeats = []
        return grouping

    def _ask(self, question: Callable[..., Any], *answers: object, **prompt: str) -> Any:
        self.waiting = True
        reply = question(*answers, **prompt)
        self.waiting = False
        return reply

    def rounds(self, history: Sequence[Round]) -> list[dict[str, Any]]:
        heard, rounds = iter(self._heard), []
        for played in history:
            repeats, groupings = zip(*[next(heard) for _ in played.comparisons], strict=True)
            rounds.append(
                {
                    "dealer": played.dealer,
                    "category": played.category,
                    "repeats": [verdict for verdicts in repeats for verdict in verdicts],
                    "comparisons": list(map(_comparison, played.comparisons, groupings)),
                }
            )
        return rounds


def _comparison(comparison: Comparison, grouping: Any) -> dict[str, object]:
    return {
        "adjective": comparison.adjective,
        "chooser": comparison.chooser,
        "answers": list(comparison.answers),
        "void": sorted(comparison.void),
        "groups": [list(group) for group in comparison.groups],
        "reasons": list(grouping.reasons),
        "verdicts": [{"a": a, "b": b, **v.to_json()} for (a, b), v in grouping.verdicts.items()],
        "style": comparison.style,
        "style_reason": comparison.style_reason,
        "points": list(comparison.points),
    }
