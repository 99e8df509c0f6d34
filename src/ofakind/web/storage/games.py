"""The games in a server's folder, as records and as tidy tables."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ofakind.errors import InputError
from ofakind.files import FileName
from ofakind.play.record import Record
from ofakind.web.rooms.players import Player
from ofakind.web.rooms.room import Entry, Room
from ofakind.web.rooms.seeking import Seeking
from ofakind.web.rooms.writing.game import Writing
from ofakind.web.storage.folder import Folder
from ofakind.web.storage.journal import Journal

if TYPE_CHECKING:
    from pandas import DataFrame

Rows = Iterator[tuple[Any, ...]]
# What people typed and then changed, and what the server does to keep a game moving.
_UNLISTED = ("draft", "checked", "hear", "show_group", "turn_back")
_UNTOLD = ("key", "rules")
# An answer may have been hidden because it names someone. The others are in `answers`.
_PERSONAL = ("name", "notice", "answer", "answers", "a", "b", "reason", "cause")


@dataclass(frozen=True)
class StoredGame:
    """A game that was dealt, whether or not it was finished."""

    room: Room
    play: Writing | Seeking
    entries: list[Entry]
    anonymous: bool

    @property
    def record(self) -> Record:
        return replace(self.play.record(), bots=tuple(map(self.name, self.play.seats)))

    def name(self, player: Player) -> str:
        return f"P{player.id}" if self.anonymous and player.person else player.name

    def time(self, at: float | None) -> str | None:
        """The time of day could tell who was there, so an anonymous game has none."""
        hidden = self.anonymous or at is None
        return (
            None if hidden else datetime.fromtimestamp(at or 0, UTC).isoformat("T", "milliseconds")
        )

    def games(self) -> Rows:
        record, started = self.record, self.room.started or 0.0
        people, seconds = sum(p.person for p in self.play.seats), round(self.room.now - started, 3)
        finished = self.play.session.state.over
        yield record.game, self.time(started), seconds, len(record.bots), people, finished

    def seats(self) -> Rows:
        record = self.record
        for seat, player in enumerate(self.play.seats):
            won = seat in record.winners
            yield seat, record.bots[seat], player.person, player.removed, record.scores[seat], won

    def actions(self) -> Rows:
        untold = _UNTOLD + _PERSONAL * self.anonymous
        for entry in (entry for entry in self.entries if entry.do not in _UNLISTED):
            player = self.room.players.ever(entry.by) if isinstance(entry.by, int) else None
            by = self.name(player) if player else entry.by
            given = json.dumps({k: v for k, v in entry.given.items() if k not in untold})
            seconds = round(entry.at - (self.room.started or 0.0), 3)
            yield (
                self.time(entry.at),
                seconds,
                by,
                self.play.seat_of(player),
                entry.bot,
                entry.do,
                given,
            )

    def answers(self) -> Rows:
        if not isinstance(self.play, Writing):
            return
        for finished, played in zip(
            self.play.session.state.history, self.play.rounds, strict=False
        ):
            assert played.cards and played.reveal
            for space, said in enumerate(finished.comparisons):
                groups = {
                    seat: number for number, seats in enumerate(said.groups) for seat in seats
                }
                for seat, written in enumerate(played.reveal.written):
                    player, hidden = self.play.seats[seat], written[space] in played.reveal.hidden
                    prompt = finished.number, said.category, said.adjective
                    writer = seat, self.name(player), played.cards[player].bot
                    marks = hidden, seat in said.void, seat == said.style, said.points[seat]
                    yield *prompt, *writer, said.answers[seat], groups.get(seat), *marks

    def pairs(self) -> Rows:
        """People's rulings. Of two on one pair in a round, the later stands."""
        for played in self.play.rounds if isinstance(self.play, Writing) else ():
            decisions = played.reveal.decisions if played.reveal else []
            for ruled in {d.ballot.pair: d for d in decisions if d.same is not None}.values():
                ballot, category = ruled.ballot, played.chosen[0]
                if played.reveal and not ballot.pair & played.reveal.hidden:
                    cause = "close call" if ballot.verdict else "appeal"
                    yield (
                        ballot.a,
                        ballot.b,
                        int(ruled.same or 0),
                        category,
                        cause,
                        ruled.by,
                        *ballot.tally,
                    )


COLUMNS = {
    "games": "name started seconds players people finished",
    "seats": "seat player person removed score won",
    "actions": "time seconds by seat bot action details",
    "answers": "round category adjective seat player bot answer group hidden void style points",
    "pairs": "a b label category cause by votes_same votes_different",
}


class StoredGames:
    """The games in a folder of `ofakind serve`, which may be running.

    `games`, `seats`, `actions`, `answers` and `pairs` are pandas tables, joined by `game`.
    """

    def __init__(self, folder: FileName, anonymous: bool = False) -> None:
        self._journals = {n: journal for n, (_, journal) in Folder(folder).journals().items()}
        self._folder, self._anonymous = folder, anonymous

    def __iter__(self) -> Iterator[StoredGame]:
        return filter(None, map(self._read, self._journals.values()))

    def __repr__(self) -> str:
        return f"<the games in {self._folder}>"

    def record(self, game: int) -> Record:
        """The record of the game with this number."""
        if game not in self._journals or not (stored := self._read(self._journals[game])):
            raise InputError(f"{self._folder} has no game {game!r}")
        return stored.record

    def records(self) -> dict[int, Record]:
        """Each game's record, by its number."""
        return {stored.room.number: stored.record for stored in self}

    games = cached_property(lambda self: self._frame("games"))
    seats = cached_property(lambda self: self._frame("seats"))
    actions = cached_property(lambda self: self._frame("actions"))
    answers = cached_property(lambda self: self._frame("answers"))
    pairs = cached_property(lambda self: self._frame("pairs"))

    def _read(self, journal: Journal) -> StoredGame | None:
        steps = list(journal.steps())
        room, entries = steps[0][0], [entry for _, entry in steps if entry]
        return StoredGame(room, room.game, entries, self._anonymous) if room.game else None

    def _frame(self, name: str) -> "DataFrame":
        import pandas as pd

        frame = pd.DataFrame(rows(name, self), columns=columns(name))
        for column in {"started", "time"} & set(frame):
            frame[column] = pd.to_datetime(frame[column], utc=True)
        return frame.astype(dict.fromkeys({"seat", "group"} & set(frame), "Int64"))


def columns(table: str) -> list[str]:
    return ["game", *COLUMNS[table].split()]


def rows(table: str, games: Iterable[StoredGame]) -> list[tuple[Any, ...]]:
    rows_of: Callable[[StoredGame], Rows] = getattr(StoredGame, table)
    return [(game.room.number, *row) for game in games for row in rows_of(game)]


def load_games(folder: FileName, *, anonymous: bool = False) -> StoredGames:
    """Open a folder of `ofakind serve`. If `anonymous`, people are P1, P2 and so on."""
    return StoredGames(folder, anonymous)
