"""A run's tidy tables, row by row, so that they can be exported without being held."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from sys import intern
from typing import Any, NamedTuple

from ofakind.files import replacing
from ofakind.play.record import Fault
from ofakind.tables.writing import save_csv

FORMATS = ("parquet", "csv")
_ROWS_AT_ONCE = 20_000
_KINDS = {  # every other column holds text
    "int64": "game deal rotation seat score round space group points times move number "
    "prompt_tokens completion_tokens",
    "double": "win probability seconds cost",
    "bool": "match sure void chooser style cached fallback",
}
_TYPES = {name: kind for kind, names in _KINDS.items() for name in names.split()}

Row = tuple[Any, ...]


class Summary(NamedTuple):
    """How one game ended."""

    game: int
    deal: int
    bots: tuple[str, ...]  # by seat
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    fault: Fault | None

    @property
    def outcome(self) -> str:
        """One of "decided", "tied", "unfinished" and "forfeited"."""
        if self.fault:
            return "forfeited"
        return ("unfinished", "decided", "tied")[min(len(self.winners), 2)]


Games = Iterable[tuple[Summary, Sequence[dict[str, Any]]]]  # each with its stored rounds, if wanted


class TidyTable(NamedTuple):
    """A table's columns, and its rows for a run's games."""

    columns: str  # with spaces between
    rows: Callable[[Any], Iterable[Row]]
    reads_rounds: bool = False

    def frame(self, rows: Iterable[Row]) -> Any:
        """The rows as a DataFrame."""
        import pyarrow as pa

        return pa.Table.from_batches(self._batches(rows), self._schema()).to_pandas()

    def write(self, path: Path, rows: Iterable[Row]) -> None:
        """Save the rows as Parquet or CSV, as the path says."""
        from pyarrow.parquet import ParquetWriter

        if path.suffix == ".csv":
            return save_csv(path, self.columns.split(), rows)
        with replacing(path) as draft, ParquetWriter(draft, self._schema()) as writer:
            for batch in self._batches(rows):
                writer.write_batch(batch)

    def _schema(self) -> Any:
        import pyarrow as pa

        return pa.schema([(name, _TYPES.get(name, "string")) for name in self.columns.split()])

    def _batches(self, rows: Iterable[Row]) -> Iterator[Any]:
        import pyarrow as pa

        rows = iter(rows)
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            columns = zip(self._schema().types, zip(*some, strict=True), strict=True)
            cells = [list(map(_encodable, c)) if kind == "string" else c for kind, c in columns]
            yield pa.record_batch(cells, schema=self._schema())


def _encodable(text: str | None) -> str | None:
    return text and text.encode(errors="backslashreplace").decode()


def _games(games: Games) -> Iterator[Row]:
    for game, _ in games:
        winners = " + ".join(game.bots[seat] for seat in game.winners)
        yield game.game, game.deal, game.game % len(game.bots), game.outcome, winners or None


def _seats(games: Games) -> Iterator[Row]:
    for game, _ in games:
        for seat, (bot, score) in enumerate(zip(game.bots, game.scores, strict=True)):
            win: float | None = 1 / len(game.winners) if seat in game.winners else 0.0
            points: int | None = score
            if game.fault:
                win, points = (0.0, 0) if bot == game.bots[game.fault.seat] else (None, None)
            yield game.game, game.deal, seat, bot, points, win, game.outcome


def _faults(games: Games) -> Iterator[Row]:
    for game, _ in games:
        if fault := game.fault:
            yield game.game, fault.seat, game.bots[fault.seat], fault.kind, fault.cause


def _rounds(games: Games) -> Iterator[tuple[Summary, int, dict[str, Any]]]:
    for game, rounds in games:
        for number, played in enumerate(rounds, 1):
            yield game, number, played


def _answers(games: Games) -> Iterator[Row]:
    for game, number, played in _rounds(games):
        for space, said in enumerate(played["comparisons"], 1):
            prompt = (game.game, number, space, played["category"], said["adjective"])
            groups = {seat: at for at, group in enumerate(said["groups"]) for seat in group}
            for seat, answer in enumerate(said["answers"]):
                marks = (seat in said["void"], seat == said["chooser"], seat == said["style"])
                scored = (groups.get(seat), said["points"][seat], *marks)
                yield *prompt, seat, game.bots[seat], answer, *scored


def _verdicts(games: Games, *, sure_too: bool = True) -> Iterator[Row]:
    for game, number, played in _rounds(games):
        heard = [(said["adjective"], said["verdicts"]) for said in played["comparisons"]]
        for adjective, verdicts in [("", played["repeats"]), *heard]:
            place = game.game, number, played["category"], adjective
            for verdict in verdicts:
                if sure_too or not verdict["sure"]:
                    yield *place, *map(verdict.get, _VERDICT.split())


def _close_calls(games: Games) -> Iterator[Row]:
    """Each unsure pair of a category once, the most frequent first."""
    calls: dict[tuple[str, ...], list[Any]] = {}
    for game, _, *cells in _verdicts(games, sure_too=False):
        # A long run holds many pairs, which are made of few texts.
        category, adjective, a, b, *verdict = (intern(c) if type(c) is str else c for c in cells)
        a, b = sorted((a, b))
        call = calls.setdefault((category, a, b), [category, adjective, a, b, *verdict, 0, game])
        call[1], call[-2] = call[1] or adjective, call[-2] + 1
    return map(tuple, sorted(calls.values(), key=lambda call: -call[-2]))


def _calls(calls: Iterable[dict[str, Any]]) -> Iterator[Row]:
    for call in calls:
        settings = dict(call["request"])
        asked = {"messages": settings.pop("messages", []), "settings": settings}
        texts = {key: json.dumps(value, ensure_ascii=False) for key, value in asked.items()}
        yield tuple(map((call | texts).get, CALLS.columns.split()))


_VERDICT = "a b match sure probability rule reason"
_ANSWER = "seat bot answer group points void chooser style"
TABLES = {
    "games": TidyTable("game deal rotation outcome winners", _games),
    "seats": TidyTable("game deal seat bot score win outcome", _seats),
    "faults": TidyTable("game seat bot kind cause", _faults),
    "answers": TidyTable(f"game round space category adjective {_ANSWER}", _answers, True),
    "verdicts": TidyTable(f"game round category adjective {_VERDICT}", _verdicts, True),
}
# Not exported with the others, as it cannot be made row by row.
CLOSE_CALLS = TidyTable(f"category adjective {_VERDICT} times game", _close_calls, True)
CALLS = TidyTable(
    "game seat bot move number model messages settings reply finish_reason invalid fallback "
    "prompt_tokens completion_tokens seconds cost cached",
    _calls,
)
