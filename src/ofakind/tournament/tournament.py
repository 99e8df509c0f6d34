"""A tournament: what is to be played, checked before the first game, and the call that plays it."""

import math
import warnings
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from itertools import islice
from numbers import Real
from pathlib import Path
from typing import Any

from ofakind import __version__, terminal
from ofakind.bots.registry import BotLike, Entry, find_bot
from ofakind.checks import whole
from ofakind.errors import InputError
from ofakind.files import FileName
from ofakind.games.protocol import Rules, needs_matcher
from ofakind.games.registry import find_game
from ofakind.play.rules import complete_rules
from ofakind.tournament import settings
from ofakind.tournament.field import MAX_BOTS, Bots, distinct, entries_of, filled
from ofakind.tournament.results import Results
from ofakind.tournament.schedule import LineUp, line_ups, rotations
from ofakind.tournament.storage import index, store, temporary
from ofakind.tournament.storage.calls import Budget, Journal
from ofakind.tournament.storage.fingerprints import plain
from ofakind.tournament.sweep import Sweep, swept
from ofakind.tournament.workers import capacity
from ofakind.tournament.workers.plan import Plan
from ofakind.tournament.workers.pool import Pool, local_pool, play_deals
from ofakind.tournament.workers.serialisation import serialise

DEFAULT_PLAYERS = 4
MAX_GAMES = 10**9
MAX_JOBS = 512
_TIMEOUT_ADVICE = ". If it needs longer, start a new run with a higher time limit."

_CAP_ADVICE = (
    "With --out, the same command and a higher cap resume the run, and pay for no call twice."
)

Opener = Callable[[Journal], AbstractContextManager[Pool]]
Enough = Callable[[LineUp, Sequence[Mapping[str, Any]]], bool]  # from a deal's line-up and games


class Tournament:
    """Bots at one of the games. Give `bots`, a field to draw tables from, or one fixed `table`.

    A bot is a name, a class or an instance, and a dict gives each the name that results show.
    `games` is rounded up to whole rotations of a deal. `rules` are keywords of the game's engine.
    `matcher` is a kind such as "lexical", or keywords of `Matcher`. `time_limit` is in seconds, for
    each call to a bot. A `gauntlet` bot sits at every table, against the field. `sweep` gives
    values of parameters, and enters a bot once with each.
    """

    def __init__(
        self,
        game: str,
        bots: Bots | None = None,
        *,
        table: Bots | None = None,
        players: int | None = None,
        games: int | None = None,
        seed: int = 0,
        rules: Rules | None = None,
        matcher: str | Mapping[str, Any] | None = None,
        rulings: Any = None,
        time_limit: float | None = None,
        gauntlet: BotLike | None = None,
        sweep: Sweep | None = None,
    ) -> None:
        kind = find_game(game)
        if (bots is None) == (table is None):
            raise InputError("give either the bots (--bots), or one fixed table (--table)")
        if table is not None and gauntlet is not None:
            raise InputError("a gauntlet runs against a field (--bots), not one fixed table")
        field = swept(entries_of(bots if table is None else table, game), sweep or {}, MAX_BOTS)
        self.swept = list(sweep or ())
        self._fixed = table is not None
        if self._fixed and players not in (None, len(field)):
            raise InputError(f"the table seats {len(field)}, but players is {players!r}")
        players = len(field) if self._fixed else DEFAULT_PLAYERS if players is None else players
        self.game, self.players = game, whole("players", players)
        rules = complete_rules(kind, self.players, rules or {})
        if kind.filler:
            field = filled(field, self.players - (gauntlet is not None), kind.filler, game)
        self._field, self._gauntlets = field, list[dict[str, Any]]()
        self.set_games(kind.games if games is None else games)
        limit: Any = kind.time_limit if time_limit is None else time_limit
        if type(limit) is bool or not isinstance(limit, Real) or not 0 < float(limit) < math.inf:
            raise InputError(f"the time limit must be a positive number of seconds, not {limit!r}")
        self.time_limit = float(limit)
        if not needs_matcher(kind) and (matcher or rulings is not None):
            raise InputError(f"{game} uses no matcher and no rulings")
        judging = settings.matcher_and_rulings(matcher, rulings) if needs_matcher(kind) else ()
        self.plan = Plan(kind, rules, distinct(field), whole("seed", seed), *judging)
        if gauntlet is not None:
            self.admit(find_bot(gauntlet, game), 0, None)

    @property
    def bots(self) -> tuple[str, ...]:
        """The bots' names."""
        return tuple(entry.name for entry in self.plan.entries)

    def set_games(self, games: int) -> None:
        """Set how many games the run is to hold, rounded up to whole deals."""
        self.games = math.ceil(whole("games", games, 1, MAX_GAMES) / self.players) * self.players

    def admit(self, entry: Entry, after: int, deals: int | None) -> dict[str, Any]:
        """Seat a new bot at every table for some deals, or for ever, once others are played."""
        if entry.name in self.bots:
            raise InputError(f"{entry.name} is in the field already")
        if len(self._field) >= MAX_BOTS:
            raise InputError(f"a tournament takes up to {MAX_BOTS} bots")
        self._field.append(entry)
        self._gauntlets.append({"bot": entry.name, "after": after, "deals": deals})
        self.plan = replace(self.plan, entries=distinct(self._field))
        return self._gauntlets[-1]

    def __repr__(self) -> str:
        return f"<Tournament of {self.game}: {self.games:,} games for {', '.join(self.bots)}>"

    def run(
        self,
        out: FileName | None = None,
        *,
        jobs: int | None = None,
        scheduler: str | None = None,
        progress: bool = True,
        until: Enough | None = None,
        max_tokens: int | None = None,
        max_cost: float | None = None,
    ) -> Results:
        """Play the games that `out` does not hold yet. With no folder, the results are temporary.

        `jobs` counts local processes, and `scheduler` is a Dask cluster's address. `until` sees
        each deal in order, and ends the run by returning true. So do `max_tokens` and `max_cost`,
        with a warning, once the whole run's calls to language models have used that much.
        """
        if jobs is not None and scheduler is not None:
            warnings.warn("jobs has no effect on a cluster, whose threads all play", stacklevel=2)
        jobs = jobs if jobs is None else whole("jobs", jobs, 1, MAX_JOBS)
        cap = Budget.of(max_tokens, max_cost)
        pool = partial(self._pool, serialise(self.plan), jobs, scheduler)
        temporary.sweep()
        if out is not None:
            return self._run(Path(out).expanduser(), pool, cap, progress, until)
        folder = temporary.TemporaryFolder()
        try:
            results = self._run(folder.path, pool, cap, progress, until)
        except BaseException:
            folder.remove()
            raise
        weakref.finalize(results, folder.remove)
        return results

    def settings(self) -> dict[str, Any]:
        """Everything that decides how each game goes. A run is resumed only if this is the same."""
        plan = self.plan
        return {
            "game": self.game,
            "players": self.players,
            "seed": plan.seed,
            "bots": {entry.name: settings.bot_settings(entry) for entry in plan.entries},
            "field": [entry.name for entry in self._field],
            "fixed_table": self._fixed,
            "time_limit": self.time_limit,
            "versions": {
                "ofakind": __version__,
                "rules": plan.game.rules_version,
                **({"matcher": settings.matcher_versions(plan.matcher)} if plan.matcher else {}),
            },
            "matcher": plan.matcher and settings.matcher_keywords(plan.matcher),
            "rulings": plain(plan.rulings),
            "rules": dict(plan.rules),
            **({"gauntlets": list(self._gauntlets)} if self._gauntlets else {}),
            **({"sweep": self.swept} if self.swept else {}),
        }

    def _pool(
        self, payload: bytes, jobs: int | None, scheduler: str | None, journal: Journal
    ) -> AbstractContextManager[Pool]:
        each = capacity.model_bytes(self.plan)
        if scheduler is not None:
            from ofakind.tournament.workers.cluster import cluster_pool

            return cluster_pool(payload, self.time_limit, scheduler, each, journal)
        if jobs is None:  # with one job, a bot's `concurrency` is that of the whole run
            jobs = capacity.default_jobs(each) if self.plan.overlap == 1 else 1
        elif jobs > 1 and jobs > (room := capacity.room_for(each)):
            warnings.warn(
                f"there may be memory for the models of only {room:.0f} jobs", stacklevel=1
            )
        return local_pool(payload, self.time_limit, jobs, journal)

    def _run(
        self, folder: Path, pool: Opener, cap: Budget, progress: bool, until: Enough | None
    ) -> Results:
        wanted, stored = self.games // self.players, self.settings()
        with store.open_run(folder, stored) as writer:
            for deal in islice(index.read_index(folder), wanted) if until else ():
                if until and until(deal["line_up"], deal["games"]):
                    return Results(folder, deal["deal"] + 1)
            if writer.deals > wanted:
                held = f"{folder} holds {writer.deals * self.players:,} games"
                warnings.warn(
                    f"{held}; these results are of the first {self.games:,}", stacklevel=3
                )
            elif writer.deals < wanted:
                journal = Journal(folder, cap, first=writer.deals * self.players)
                with pool(journal) as workers:
                    self._play(workers, line_ups(stored), writer, journal, progress, until)
                if journal.left.spent and writer.deals < wanted:
                    done = f"{writer.deals * self.players:,} of {self.games:,} games"
                    warnings.warn(f"stopped at the cap, after {done}. {_CAP_ADVICE}", stacklevel=3)
            return Results(folder, min(writer.deals, wanted))

    def _play(
        self,
        pool: Pool,
        schedule: Iterator[LineUp],
        writer: store.Appender,
        journal: Journal,
        progress: bool,
        until: Enough | None,
    ) -> None:
        done, each, overlap = writer.deals, self.players, self.plan.overlap
        deals = islice(enumerate(schedule), done, None)
        at_once = math.ceil(overlap / each) if overlap > 1 else 0
        reported: set[str] = set()
        with terminal.progress(self.games, "game", show=progress, initial=done * each) as bar:
            for batch in play_deals(pool, deals, self.games // each - done, at_once):
                ends = (at for at, d in enumerate(batch, 1) if until and until(d.line_up, d.games))
                end = next(ends, None)
                journal.finish(range(writer.deals * each, (writer.deals + len(batch)) * each))
                writer.append(batch[:end])
                bar.update(len(batch[:end]) * each)
                for bot, fault in self._forfeits(batch[:end]) if progress else ():
                    if bot not in reported:  # at once, since a long run may be worth stopping
                        reported.add(bot)
                        bar.clear()
                        advice = _TIMEOUT_ADVICE if fault["kind"] == "timeout" else ""
                        terminal.note(f"warning: {bot} forfeits a game: {fault['cause']}{advice}")
                if end:
                    return

    def _forfeits(self, batch: Sequence[index.Played]) -> Iterator[tuple[str, dict[str, Any]]]:
        for deal in batch:
            for rotation, game in enumerate(deal.games):
                if fault := game["fault"]:
                    yield self.bots[rotations(deal.line_up)[rotation][fault["seat"]]], fault
