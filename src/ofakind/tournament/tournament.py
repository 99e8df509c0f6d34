"""A tournament: what is to be played, checked before the first game, and the call that plays it."""

import math
import shutil
import tempfile
import warnings
import weakref
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import islice
from numbers import Real
from pathlib import Path
from typing import Any

from ofakind import __version__, terminal
from ofakind.bots.registry import BotLike, Entry, find_bot, parameters_of, split_names
from ofakind.checks import whole
from ofakind.errors import InputError
from ofakind.files import FileName
from ofakind.games.protocol import Rules, needs_matcher
from ofakind.games.registry import find_game
from ofakind.play.rules import complete_rules
from ofakind.tournament import settings
from ofakind.tournament.results import Results
from ofakind.tournament.schedule import LineUp, Schedule, rotations
from ofakind.tournament.storage import store
from ofakind.tournament.storage.fingerprints import plain
from ofakind.tournament.workers.dealer import Plan
from ofakind.tournament.workers.pool import Pool, default_jobs, local_pool, play_deals
from ofakind.tournament.workers.serialisation import serialise

DEFAULT_PLAYERS = 4
MAX_BOTS = 50
MAX_GAMES = 10**9
MAX_JOBS = 512
_TIMEOUT_ADVICE = ". If it needs longer, start a new run with a higher time limit."

Bots = Iterable[BotLike] | Mapping[str, BotLike]
Enough = Callable[[LineUp, Sequence[Mapping[str, Any]]], bool]  # from a deal's line-up and games


class Tournament:
    """Bots at one of the games. Give `bots`, a field to draw tables from, or one fixed `table`.

    A bot is a name, a class or an instance, and a dict gives each the name that results show.
    `games` is rounded up to whole rotations of a deal. `rules` are keywords of the game's engine.
    `matcher` is a kind such as "lexical", or keywords of `Matcher`. `time_limit` is in seconds, for
    each call to a bot.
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
    ) -> None:
        kind = find_game(game)
        if (bots is None) == (table is None):
            raise InputError("give either the bots (--bots), or one fixed table (--table)")
        field = _entries(bots if table is None else table, game)
        self._fixed = table is not None
        if self._fixed and players not in (None, len(field)):
            raise InputError(f"the table seats {len(field)}, but players is {players!r}")
        players = len(field) if self._fixed else DEFAULT_PLAYERS if players is None else players
        self.game, self.players = game, whole("players", players)
        rules = complete_rules(kind, self.players, rules or {})
        if kind.filler:
            field = _filled(field, self.players, kind.filler, game)
        entries = _distinct(field)
        self.bots = tuple(entry.name for entry in entries)
        self._field = tuple(self.bots.index(entry.name) for entry in field)
        games = whole("games", kind.games if games is None else games, 1, MAX_GAMES)
        self.games = math.ceil(games / self.players) * self.players
        limit: Any = kind.time_limit if time_limit is None else time_limit
        if type(limit) is bool or not isinstance(limit, Real) or not 0 < float(limit) < math.inf:
            raise InputError(f"the time limit must be a positive number of seconds, not {limit!r}")
        self.time_limit = float(limit)
        if not needs_matcher(kind) and (matcher or rulings is not None):
            raise InputError(f"{game} uses no matcher and no rulings")
        judging = settings.matcher_and_rulings(matcher, rulings) if needs_matcher(kind) else ()
        self.plan = Plan(kind, rules, entries, whole("seed", seed), *judging)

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
    ) -> Results:
        """Play the games that `out` does not hold yet. With no folder, the results are temporary.

        `jobs` counts local processes, and `scheduler` is a Dask cluster's address. `until` sees
        each deal in order, and ends the run by returning true.
        """
        if jobs is not None and scheduler is not None:
            warnings.warn("jobs has no effect on a cluster, whose threads all play", stacklevel=2)
        pool = self._pool(jobs if jobs is None else whole("jobs", jobs, 1, MAX_JOBS), scheduler)
        if out is not None:
            return self._run(Path(out).expanduser(), pool, progress, until)
        folder = Path(tempfile.mkdtemp(prefix="ofakind-"))
        try:
            results = self._run(folder, pool, progress, until)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        weakref.finalize(results, shutil.rmtree, folder, ignore_errors=True)
        return results

    def settings(self) -> dict[str, Any]:
        """Everything that decides how each game goes. A run is resumed only if this is the same."""
        plan = self.plan
        return {
            "game": self.game,
            "players": self.players,
            "seed": plan.seed,
            "bots": {entry.name: settings.bot_settings(entry) for entry in plan.entries},
            "field": [self.bots[index] for index in self._field],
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
        }

    def _pool(self, jobs: int | None, scheduler: str | None) -> AbstractContextManager[Pool]:
        if scheduler is None:
            full = self.plan.matcher is not None and self.plan.matcher["kind"] == "full"
            return local_pool(serialise(self.plan), self.time_limit, jobs or default_jobs(full))
        from ofakind.tournament.workers.cluster import cluster_pool

        return cluster_pool(serialise(self.plan), self.time_limit, scheduler)

    def _run(
        self, folder: Path, pool: AbstractContextManager[Pool], progress: bool, until: Enough | None
    ) -> Results:
        wanted = self.games // self.players
        with store.open_run(folder, self.settings()) as writer:
            for deal in islice(store.read_index(folder), wanted) if until else ():
                if until and until(deal["line_up"], deal["games"]):
                    return Results(folder, deal["deal"] + 1)
            if writer.deals > wanted:
                held = f"{folder} holds {writer.deals * self.players:,} games"
                warnings.warn(
                    f"{held}; these results are of the first {self.games:,}", stacklevel=3
                )
            elif writer.deals < wanted:
                with pool as workers:
                    self._play(workers, writer, progress, until)
            return Results(folder, min(writer.deals, wanted))

    def _play(
        self, pool: Pool, writer: store.Appender, progress: bool, until: Enough | None
    ) -> None:
        done, each = writer.deals, self.players
        schedule = Schedule(self._field, each, self.plan.seed, self._fixed)
        deals = islice(enumerate(schedule), done, None)
        reported: set[str] = set()
        with terminal.progress(self.games, "game", show=progress, initial=done * each) as bar:
            for batch in play_deals(pool, deals, self.games // each - done):
                ends = (at for at, d in enumerate(batch, 1) if until and until(d.line_up, d.games))
                end = next(ends, None)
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

    def _forfeits(self, batch: Sequence[store.Played]) -> Iterator[tuple[str, dict[str, Any]]]:
        for deal in batch:
            for rotation, game in enumerate(deal.games):
                if fault := game["fault"]:
                    yield self.bots[rotations(deal.line_up)[rotation][fault["seat"]]], fault


def _entries(bots: Any, game: str) -> list[Entry]:
    if not isinstance(bots, Iterable):
        raise InputError(f"the bots must be a list, not {bots!r}")
    names = split_names(bots) if isinstance(bots, str) else list(bots)
    if not 1 <= len(names) <= MAX_BOTS:
        raise InputError(f"a tournament takes 1 to {MAX_BOTS} bots, not {len(names)}")
    if not isinstance(bots, Mapping):
        return [find_bot(name, game) for name in names]
    if not all(isinstance(name, str) and name.strip() for name in names):
        raise InputError(f"each bot's name must be text, not {names!r}")
    return [replace(find_bot(bot, game), name=name) for name, bot in bots.items()]


def _filled(field: list[Entry], players: int, filler: str, game: str) -> list[Entry]:
    """The field with the game's filler bot in each spare seat."""
    extra = find_bot(filler, game)
    bots = [_identity(entry) for entry in field]
    for bot, copies in Counter(bots).items():
        if copies > 1 and (entry := field[bots.index(bot)]).cls is not extra.cls:
            warnings.warn(
                f"{entry.name} is repeated at the table. Copies of one bot match each other "
                "whatever they write, so its figures say little about its skill.",
                stacklevel=3,
            )
    return field + [extra] * (players - len(field))


def _identity(entry: Entry) -> tuple[type, str]:
    """What two entries share if they are one bot, under whatever names."""
    return entry.cls, repr(plain({**parameters_of(entry.cls), **entry.parameters}))


def _distinct(field: list[Entry]) -> tuple[Entry, ...]:
    entries: dict[str, Entry] = {}
    for entry in field:
        first = entries.setdefault(entry.name, entry)
        if first is not entry and _identity(first) != _identity(entry):
            raise InputError(
                f"two different bots are named {entry.name!r}. "
                'Name them in a dict, as in {"old": bot, "new": other_bot}.'
            )
    return tuple(entries.values())
