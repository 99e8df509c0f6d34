"""What a report shows of a run that is too large to show whole."""

from collections import Counter
from dataclasses import dataclass

from ofakind.tournament.results import Results
from ofakind.tournament.storage.tidy import Summary

MOST_FAULTS = 50  # causes that are listed
_FIRST_GAMES = 12


@dataclass(frozen=True)
class Faults:
    """The forfeits of one bot for one cause."""

    bot: str
    kind: str
    cause: str
    game: int  # the first
    times: int


@dataclass(frozen=True)
class Selection:
    """The commonest faults, and the games worth replaying, the most telling first."""

    faults: list[Faults]
    games: list[int]


def select(results: Results) -> Selection:
    """Go through a run once. Its first games are worth replaying, and the first of each kind."""
    firsts: dict[object, int] = {}
    forfeits: dict[tuple[str, str, str], int] = {}
    times: Counter[tuple[str, str, str]] = Counter()
    for game in results.summaries():
        firsts.setdefault(_kind(game, results.standings.challenge), game.game)
        if fault := game.fault:
            key = game.bots[fault.seat], fault.kind, fault.cause
            forfeits.setdefault(key, game.game)
            times[key] += 1
    faults = [Faults(*key, forfeits[key], count) for key, count in times.most_common(MOST_FAULTS)]
    games = [*firsts.values(), *(f.game for f in faults), *range(len(results))[:_FIRST_GAMES]]
    return Selection(faults, list(dict.fromkeys(games)))


def _kind(game: Summary, challenge: bool) -> object:
    """Each bot's wins are a kind, as are each team's games, ties, forfeits and unfinished games."""
    if challenge:
        return frozenset(game.bots)
    return game.outcome, game.outcome == "decided" and game.bots[game.winners[0]]
