"""The record of one game: all that it takes to replay it, with no bot and no model."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from os import PathLike
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from ofakind.errors import InputError
from ofakind.games.three_of_a_kind import Comparison, Round
from ofakind.tournament.documents import DAMAGE, read_document
from ofakind.tournament.games import Rules, find_game

FORMAT = "ofakind game"
VERSION = 1


@dataclass(frozen=True)
class Fault:
    """Why a bot forfeited a game."""

    seat: int
    kind: str  # "error", "illegal", "timeout" or "crash"
    cause: str


@dataclass(frozen=True)
class Record:
    """One game. In 3 of a Kind, `rounds` holds every answer, group and verdict as plain data."""

    game: str
    rules: Rules
    rules_version: int
    seed: int
    bots: tuple[str, ...]  # by seat
    actions: tuple[Any, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]  # none if the game was unfinished or forfeited
    fault: Fault | None = None
    rounds: Sequence[dict[str, Any]] = ()

    def __repr__(self) -> str:
        return f"<Record of {self.game}: {', '.join(self.bots)} scored {self.scores}>"

    def new_game(self) -> Any:
        """The game as it was dealt, ready for `actions`. Its referee repeats the verdicts."""
        game = find_game(self.game)
        if self.rules_version != game.rules_version:
            raise InputError(
                f"this game was played by version {self.rules_version} of the rules, "
                f"and this ofakind knows version {game.rules_version}"
            )
        return game.new(len(self.bots), self.seed, self.rules, _Transcript(self.rounds))

    def replay(self) -> Any:
        """The game after its last action."""
        game = self.new_game()
        for action in self.actions:
            game.apply(action)
        if tuple(game.scores) != self.scores:
            raise InputError(f"the record says {self.scores}, but its actions score {game.scores}")
        return game

    def to_json(self) -> dict[str, Any]:
        """What is particular to this game. A run stores its game and rules once for all."""
        return {
            "seed": self.seed,
            "bots": self.bots,
            "scores": self.scores,
            "winners": self.winners,
            "fault": self.fault and asdict(self.fault),
            "actions": find_game(self.game).encode(self.actions),
            "rounds": self.rounds,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any], game: str, rules: Rules, version: int) -> "Record":
        """The record that `to_json` wrote."""
        return cls(
            game,
            rules,
            version,
            stored["seed"],
            tuple(stored["bots"]),
            find_game(game).decode(stored["actions"]),
            tuple(stored["scores"]),
            tuple(stored["winners"]),
            stored["fault"] and Fault(**stored["fault"]),
            stored["rounds"],
        )

    def document(self) -> dict[str, Any]:
        """The whole record, as JSON that stands on its own."""
        head = {"format": FORMAT, "version": VERSION, "game": self.game}
        return {**head, **self.to_json(), "rules_version": self.rules_version, "rules": self.rules}

    def save(self, path: str | PathLike[str]) -> None:
        """Write the record to a JSON file."""
        Path(path).write_text(json.dumps(self.document()) + "\n", "utf-8")

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Record":
        """The record in a file that `save` wrote, checked by replaying it."""
        stored = read_document(Path(path), FORMAT, VERSION)
        try:
            record = cls.from_json(stored, stored["game"], stored["rules"], stored["rules_version"])
            record.replay()
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        except DAMAGE as error:
            raise InputError(f"{path}: the record is damaged ({error!r})") from None
        return record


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


class _Transcript:
    """A referee that says what the matcher said, in the order in which the game asked.

    A round that a fault cut short was never scored or recorded, so nothing matches in it.
    """

    def __init__(self, rounds: Sequence[dict[str, Any]]) -> None:
        self._verdicts = (verdict for played in rounds for verdict in played["repeats"])
        self._groups: Iterator[list[list[int]]] = (
            comparison["groups"] for played in rounds for comparison in played["comparisons"]
        )

    def judge(self, a: str, b: str, *, category: str, adjective: str) -> Any:
        return SimpleNamespace(**next(self._verdicts, {"match": False, "sure": False}))

    def group(self, answers: Sequence[str], *, category: str, adjective: str) -> Any:
        groups = next(self._groups, [[position] for position in range(len(answers))])
        seats = sorted(seat for group in groups for seat in group)
        return SimpleNamespace(positions=[[seats.index(seat) for seat in g] for g in groups])
