"""Playing two bots against each other for no longer than it takes to know."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ofakind.bots.registry import BotLike, find_bot, games_of
from ofakind.checks import whole
from ofakind.errors import InputError
from ofakind.files import FileName
from ofakind.games.registry import find_game
from ofakind.tournament.results import Results
from ofakind.tournament.schedule import LineUp, rotations
from ofakind.tournament.tournament import DEFAULT_PLAYERS, Tournament

MAX_GAMES = 20_000


@dataclass(frozen=True, repr=False)
class Decision:
    """What `compare` found. `lead` is A's win rate less B's, per seat."""

    a: str
    b: str
    verdict: str  # "a", "b", "equal" or "undecided"
    games: int
    lead: float
    alpha: float
    beta: float
    margin: float
    results: Results = field(compare=False)

    @property
    def better(self) -> str | None:
        """The name of the better bot, if one is known to be."""
        return {"a": self.a, "b": self.b}.get(self.verdict)

    def __repr__(self) -> str:
        after, margin = f"after {self.games:,} games", f"{100 * self.margin:g} points of win rate"
        if self.better:
            return (
                f"{self.better} is better than {self.b if self.verdict == 'a' else self.a}: "
                f"{after} it leads by {100 * abs(self.lead):.1f} points of win rate. "
                f"Equal bots get such a verdict at most {100 * self.alpha:g}% of the time."
            )
        if self.verdict == "equal":
            return (
                f"{self.a} and {self.b} cannot be told apart: {after} they are within {margin}. "
                f"A gap that large is missed at most {100 * self.beta:g}% of the time."
            )
        return f"Undecided: {after}, {self.a} and {self.b} cannot be told apart. Allow more games."

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        found = {key: value for key, value in vars(self).items() if key != "results"}
        return {**found, "better": self.better, "faults": self.results.standings.faults}


def compare(
    a: BotLike,
    b: BotLike,
    game: str | None = None,
    *,
    players: int | None = None,
    alpha: float = 0.05,
    beta: float = 0.05,
    margin: float = 0.05,
    games: int = MAX_GAMES,
    out: FileName | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
    max_tokens: int | None = None,
    max_cost: float | None = None,
    **settings: Any,
) -> Decision:
    """Play until one bot is known to be better, or the two to be within `margin` of each other.

    `games` is the most to play, and `settings` are those of a `Tournament`.
    """
    from ofakind.tournament.statistics.sequential import SequentialTest

    kind = find_game(game or _game_of(a, b))
    rivals = [find_bot(a, kind.name), find_bot(b, kind.name)]
    if rivals[0].name == rivals[1].name:
        rivals[1] = replace(rivals[1], name=f"{rivals[1].name} (2)")
    players = whole(
        "players", (DEFAULT_PLAYERS if kind.filler else 2) if players is None else players
    )
    if kind.cooperative(players):
        raise InputError(
            f"{players} players of {kind.title} play as a team: compare at a larger table"
        )
    tournament = Tournament(kind.name, rivals, players=players, games=games, **settings)
    test = SequentialTest(alpha, beta, margin)

    def decided(line_up: LineUp, played: Sequence[Mapping[str, Any]]) -> bool:
        return test.add(_lead(line_up, played)) is not None

    results = tournament.run(
        out,
        jobs=jobs,
        scheduler=scheduler,
        progress=progress,
        until=decided,
        max_tokens=max_tokens,
        max_cost=max_cost,
    )
    names, verdict = tournament.bots[:2], test.verdict or "undecided"
    return Decision(
        names[0], names[1], verdict, len(results), test.lead, alpha, beta, margin, results
    )


def _lead(line_up: LineUp, games: Sequence[Mapping[str, Any]]) -> float:
    """Bot 0's wins less bot 1's on one deal, per seat and game.

    A forfeit is a loss, set against the fair share that the other bot could have expected.
    """
    sign, lead = {0: 1, 1: -1}, 0.0
    for seating, game in zip(rotations(line_up), games, strict=True):
        if game["fault"]:
            lead -= sign.get(seating[game["fault"]["seat"]], 0) / len(seating)
        for bot in (seating[seat] for seat in game["winners"]):
            lead += sign.get(bot, 0) / len(game["winners"]) / seating.count(bot)
    return lead / len(games)


def _game_of(*bots: BotLike) -> str:
    """The game of the first bot that plays only one."""
    for bot in bots:
        if len(games := games_of(bot)) == 1:
            return games[0]
    raise InputError("both games have bots of these names: say which game")
