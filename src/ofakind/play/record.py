"""The record of one game: all that it takes to replay it, with no bot and no model."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from operator import index
from pathlib import Path
from typing import Any

from ofakind.errors import InputError
from ofakind.files import FileName, replacing
from ofakind.formats import DAMAGE, read_document
from ofakind.games.protocol import Rules
from ofakind.games.registry import find_game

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
    notes: Mapping[int, str] = field(default_factory=dict, hash=False)  # by index in `actions`
    seated: Mapping[int, tuple[str, int]] = field(default_factory=dict, hash=False)  # bots, seeds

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
        return game.new(len(self.bots), self.seed, self.rules, self.rounds)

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
            **({"notes": [*self.notes.items()]} if self.notes else {}),
            **({"seated": [(s, *bot) for s, bot in self.seated.items()]} if self.seated else {}),
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any], game: str, rules: Rules, version: int) -> "Record":
        """The record that `to_json` wrote."""
        lists = {key: tuple(stored[key]) for key in ("bots", "scores", "winners")}
        fault, rounds = stored["fault"] and Fault(**stored["fault"]), stored["rounds"]
        played: dict[str, Any] = {"actions": find_game(game).decode(stored["actions"]), **lists}
        played["notes"] = {index(move): str(note) for move, note in stored.get("notes", ())}
        played["seated"] = {index(s): (str(b), index(n)) for s, b, n in stored.get("seated", ())}
        return cls(game, rules, version, stored["seed"], **played, fault=fault, rounds=rounds)

    def document(self) -> dict[str, Any]:
        """The whole record, as JSON that stands on its own."""
        head = {"format": FORMAT, "version": VERSION, "game": self.game}
        return {**head, **self.to_json(), "rules_version": self.rules_version, "rules": self.rules}

    def save(self, path: FileName) -> None:
        """Write the record to a JSON file."""
        with replacing(path) as draft:
            draft.write_text(json.dumps(self.document()) + "\n", "utf-8")

    @classmethod
    def load(cls, path: FileName) -> "Record":
        """The record in a file that `save` wrote, checked by replaying it."""
        stored = read_document(Path(path).expanduser(), FORMAT, VERSION)
        try:
            record = cls.from_json(stored, stored["game"], stored["rules"], stored["rules_version"])
            record.replay()
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        except DAMAGE as error:
            raise InputError(f"{path}: the record is damaged ({error!r})") from None
        return record
