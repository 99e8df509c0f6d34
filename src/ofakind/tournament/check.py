"""Testing that a bot keeps its contract, in worker processes that it cannot take down with it."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from ofakind.bots.registry import BotLike, Entry, find_bot
from ofakind.games.protocol import needs_matcher
from ofakind.games.registry import find_game
from ofakind.tournament.storage.index import unpack
from ofakind.tournament.tournament import Tournament
from ofakind.tournament.workers.plan import Batch, Plan
from ofakind.tournament.workers.serialisation import serialise
from ofakind.tournament.workers.supervisor import Crew

Games = dict[int, list[dict[str, Any]]]  # each deal's stored records


@dataclass(frozen=True)
class Check:
    """One part of the contract. `passed` is None if an earlier failure made it pointless."""

    name: str
    passed: bool | None
    detail: str


def check_bot(bot: BotLike, game: str | None = None, *, time_limit: float | None = None) -> None:
    """Raise AssertionError unless a bot is legal, reproducible and keeps nothing between games."""
    __tracebackhide__ = True  # for pytest
    entry = find_bot(bot, game)
    for check in run_checks(entry, time_limit):
        if check.passed is False:
            raise AssertionError(f"{entry.name} is not {check.name}: {check.detail}")


def run_checks(entry: Entry, time_limit: float | None = None) -> list[Check]:
    """Play the same deals three times, at every size of table, and compare what the bot does."""
    kind = find_game(entry.cls.game)
    matcher = f"{__name__}:same_text" if needs_matcher(kind) else None
    table = [entry, replace(find_bot("random", kind.name), name="its opponent")]
    tournament = Tournament(kind.name, table=table, matcher=matcher, time_limit=time_limit)
    deals = [(deal, (0, *[1] * (players - 1))) for deal, players in enumerate(kind.players)]
    checks = list(_checks(tournament.plan, tournament.time_limit, deals))
    unchecked = ("legal", "reproducible", "stateless")[len(checks) :]
    return checks + [Check(name, None, "not checked") for name in unchecked]


def same_text(a: str, b: str) -> bool:
    """A matcher that is quick and needs no model, since the verdicts are not what is checked."""
    return a.casefold().split() == b.casefold().split()


def _checks(plan: Plan, limit: float, deals: Batch) -> Iterator[Check]:
    """The parts of the contract in turn, up to the first that fails."""
    games = _play(plan, limit, deals)
    if fault := next(_faults(games), None):
        yield Check("legal", False, fault)
        return
    count, sizes = sum(map(len, games.values())), f"{len(deals[0][1])} to {len(deals[-1][1])}"
    yield Check("legal", True, f"no fault in {count} games, from every seat of {sizes} players")

    if _play(replace(plan, ambient=1), limit, deals) == games:
        yield Check("reproducible", True, "it plays the same from the same seed in a new process")
    else:
        advice = "Take all chance from self.rng, and depend on neither the clock nor a set's order."
        yield Check("reproducible", False, f"it played differently from the same seed. {advice}")
        return

    if _play(plan, limit, [*reversed(deals), *deals], games) == games:
        yield Check("stateless", True, "it plays the same whatever games came before")
    else:
        advice = "Keep a game's state on self, set up in reset(), not in the class or the module."
        yield Check("stateless", False, f"it played differently after other games. {advice}")


def _play(plan: Plan, limit: float, deals: Batch, expected: Games | None = None) -> Games:
    """The deals as a new process plays them, up to a fault or a departure from `expected`."""
    games: Games = {}
    with closing(Crew(serialise(plan), limit, hash_seed=plan.ambient)) as crew:
        for deal, line_up in deals:
            (played,), _ = crew.play([(deal, line_up)])
            games[deal] = unpack(played.records)
            if any(_faults({deal: games[deal]})) or (expected and expected[deal] != games[deal]):
                break
    return games


def _faults(games: Games) -> Iterator[str]:
    for record in (record for records in games.values() for record in records):
        if fault := record["fault"]:
            place = f"in seat {fault['seat']} of {len(record['bots'])}"
            yield f"{place}, {fault['kind']}: {fault['cause']}"
