"""Reading a run: its standings, its tables and its games, none of them before it is asked for."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ofakind.errors import InputError, suggestion
from ofakind.files import FileName, replacing
from ofakind.formats import DAMAGE
from ofakind.games.protocol import needs_matcher
from ofakind.games.registry import find_game
from ofakind.play.record import Fault, Record
from ofakind.tournament.schedule import rotations, stages
from ofakind.tournament.storage import index, store, tidy
from ofakind.tournament.storage.calls import CALLS, read_calls
from ofakind.tournament.storage.tidy import TABLES, Summary, TidyTable

if TYPE_CHECKING:
    from pandas import DataFrame

    from ofakind.tournament.statistics.agreement import Agreement
    from ofakind.tournament.statistics.standings import Standings


class Results:
    """The games in a run's folder, as they stood when it was opened.

    `games`, `seats`, `faults`, `answers`, `verdicts` and `close_calls` are tidy pandas tables.
    `standings`, `summaries`, `records` and `export` read a run of any size in bounded memory.
    """

    def __init__(self, folder: FileName, deals: int | None = None) -> None:
        self.folder = Path(folder).expanduser().absolute()
        self.settings = store.read_settings(Path(folder).expanduser())
        try:
            self._kind = find_game(self.settings["game"])
            self.game: str = self._kind.name
            self.players: int = self.settings["players"]
            self.bots: tuple[str, ...] = tuple(dict.fromkeys(self.settings["field"]))
            self._rules = self.settings["rules"], self.settings["versions"]["rules"]
        except DAMAGE as error:
            raise InputError(f"{self.folder / store.SETTINGS}: damaged ({error!r})") from None
        self.deals = store.count_deals(self.folder) if deals is None else deals

    def __len__(self) -> int:
        return self.deals * self.players

    def __repr__(self) -> str:
        return repr(self.standings) if self.deals else f"<no games yet in {self.folder}>"

    def _repr_html_(self) -> str | None:
        return self.standings._repr_html_() if self.deals else None

    @cached_property
    def standings(self) -> "Standings":
        """Win rates, scores and ratings with their intervals."""
        from ofakind.tournament.statistics import by_bot
        from ofakind.tournament.statistics.standings import Standings
        from ofakind.tournament.statistics.tally import Tally

        if not self.deals:
            raise InputError(f"{self.folder}: the run holds no games yet")
        try:
            line_ups = sum(schedule.variety for _, schedule in stages(self.settings))
            tally = Tally(self._index(), len(self.bots), line_ups)
        except InputError:
            raise
        except DAMAGE as error:
            raise InputError(f"{self.folder / index.INDEX}: damaged ({error!r})") from None
        challenge, rounds = self._kind.cooperative(self.players), self._rules[0].get("rounds", 0)
        calls = (call for call in read_calls(self.folder) if call["game"] is not None)
        swept = self.parameters[self.settings.get("sweep", [])].add_prefix("param_")
        more = swept.join(by_bot.replies(call for call in calls if call["game"] < len(self)))
        uneven = "gauntlets" in self.settings
        return Standings(
            tally, self.bots, challenge=challenge, rounds=rounds, more=more, uneven=uneven
        )

    @cached_property
    def games(self) -> "DataFrame":
        """A row for each game, with its outcome."""
        return self._frame(TABLES["games"])

    @cached_property
    def seats(self) -> "DataFrame":
        """A row for each seat of each game. A figure that another bot's fault voids is NaN."""
        return self._frame(TABLES["seats"])

    @cached_property
    def faults(self) -> "DataFrame":
        """A row for each forfeited game, with its cause."""
        return self._frame(TABLES["faults"])

    @cached_property
    def answers(self) -> "DataFrame":
        """A row for each answer written in 3 of a Kind."""
        return self._frame(TABLES["answers"])

    @cached_property
    def verdicts(self) -> "DataFrame":
        """A row for each pair that the matcher weighed. Two on one card have no adjective."""
        return self._frame(TABLES["verdicts"])

    @cached_property
    def close_calls(self) -> "DataFrame":
        """Each unsure pair of a category once, the most frequent first, with its first game."""
        return self._frame(tidy.CLOSE_CALLS)

    @cached_property
    def calls(self) -> "DataFrame":
        """A row for each call to a language model, those of unfinished games included."""
        table = tidy.CALLS.frame(tidy.CALLS.rows(read_calls(self.folder)))
        return table.sort_values(["game", "number"], kind="stable", ignore_index=True)

    @cached_property
    def parameters(self) -> "DataFrame":
        """A row for each bot, with its parameters as columns."""
        from ofakind.tournament.statistics import by_bot

        return by_bot.parameters(self.settings)

    @property
    def agreement(self) -> "DataFrame":
        """A row for each two bots of 3 of a Kind: how often they matched, and its trend."""
        return self._agreement.pairs

    @property
    def agreement_by_round(self) -> "DataFrame":
        """A row for each round of each two bots."""
        return self._agreement.rounds

    @cached_property
    def _agreement(self) -> "Agreement":
        from ofakind.tournament.statistics.agreement import agreement

        games = ((game.deal, game.bots, rounds) for game, rounds in self._games(TABLES["answers"]))
        return agreement(games, self._rules[0].get("rounds", 0))

    def summaries(self) -> Iterator[Summary]:
        """How each game ended, in order. This is quick: it reads no records."""
        for deal in self._index():
            yield from self._summaries(deal)

    def records(self) -> Iterator[Record]:
        """Each game's record, in order."""
        for deal in self._index():
            for stored in index.read_records(self.folder, deal):
                yield Record.from_json(stored, self.game, *self._rules)

    def record(self, game: int) -> Record:
        """The record of the game with this number."""
        if game not in range(len(self)):
            held = f"games 0 to {len(self) - 1}" if self.deals else "no games yet"
            raise InputError(f"there is no game {game!r}: {self.folder} has {held}")
        deal, rotation = divmod(int(game), self.players)
        stored = index.read_records(self.folder, index.find_deal(self.folder, deal))[rotation]
        return Record.from_json(stored, self.game, *self._rules)

    def export(self, folder: FileName, format: str = "parquet") -> list[Path]:
        """Write the standings and each table as "parquet" or "csv". Returns the files."""
        from ofakind.tables.writing import save_table

        if format not in tidy.FORMATS:
            raise InputError(f"there is no format {format!r}. {suggestion(format, tidy.FORMATS)}")
        standings, folder = self.standings.table, Path(folder).expanduser()
        folder.mkdir(parents=True, exist_ok=True)
        paths = [folder / f"standings.{format}"]
        if format == "csv":
            cells = standings.astype(object).where(standings.notna(), None)
            save_table(paths[0], list(standings.columns), cells.to_numpy().tolist())
        else:
            with replacing(paths[0]) as draft:
                standings.to_parquet(draft)
        for name, table in TABLES.items():
            if needs_matcher(self._kind) or not table.reads_rounds:
                paths.append(folder / f"{name}.{format}")
                table.write(paths[-1], table.rows(self._games(table)))
        if (self.folder / CALLS).exists():
            paths.append(folder / f"calls.{format}")
            tidy.CALLS.write(paths[-1], tidy.CALLS.rows(read_calls(self.folder)))
        return paths

    def _index(self) -> Iterator[dict[str, Any]]:
        return islice(index.read_index(self.folder), self.deals)

    def _summaries(self, deal: dict[str, Any]) -> Iterator[Summary]:
        games = zip(rotations(deal["line_up"]), deal["games"], strict=True)
        for number, (seating, game) in enumerate(games, deal["deal"] * self.players):
            bots = tuple(self.bots[bot] for bot in seating)
            ending = tuple(game["scores"]), tuple(game["winners"])
            yield Summary(
                number, deal["deal"], bots, *ending, game["fault"] and Fault(**game["fault"])
            )

    def _games(self, table: TidyTable) -> tidy.Games:
        if table.reads_rounds and not needs_matcher(self._kind):
            return
        for deal in self._index():
            records = index.read_records(self.folder, deal) if table.reads_rounds else None
            for rotation, summary in enumerate(self._summaries(deal)):
                yield summary, records[rotation]["rounds"] if records else ()

    def _frame(self, table: TidyTable) -> "DataFrame":
        return table.frame(table.rows(self._games(table)))


def load_results(folder: FileName) -> Results:
    """Open a run's folder. The run may still be going."""
    return Results(folder)
