"""From the command's options to a seated table, and a saved game back onto the screen."""

from collections.abc import Mapping, Sequence
from typing import Any

from ofakind.bots.registry import find_bot
from ofakind.errors import InputError
from ofakind.explore.play.drawing import draw_scene, draw_showing
from ofakind.explore.play.host import Host
from ofakind.explore.play.screen import Screen
from ofakind.explore.replay import scenes, showings
from ofakind.games.protocol import Rules
from ofakind.games.registry import find_game
from ofakind.games.three_by_three.definition import THREE_BY_THREE
from ofakind.games.three_of_a_kind.definition import THREE_OF_A_KIND
from ofakind.play.record import Record
from ofakind.play.rules import complete_rules
from ofakind.tables.names import check_distinct
from ofakind.tournament.tournament import DEFAULT_PLAYERS

_USUAL_BOT = {THREE_BY_THREE.name: "forgetful", THREE_OF_A_KIND.name: "crowd"}


def seat_table(
    screen: Screen,
    game: str,
    people: Sequence[str],
    bots: Sequence[str],
    *,
    players: int | None,
    seed: int,
    rules: Rules,
    matcher: Mapping[str, Any],
) -> Host:
    """A table that is ready to play. People sit first, and the bots take turns to fill the rest."""
    kind, named = find_game(game), len(people) + len(bots)
    if players is None:
        players = named if bots else max(named, DEFAULT_PLAYERS)
    rules = complete_rules(kind, players, rules)
    if not people:
        raise InputError("a table needs at least one person; `ofakind tournament` plays bots alone")
    if named > players:
        raise InputError(f"{named} people and bots do not fit in {players} seats")
    entries = [find_bot(bot, game) for bot in bots or [_USUAL_BOT[game]]]
    seated = {s: entries[(s - len(people)) % len(entries)] for s in range(len(people), players)}
    names = [*people, *(f"P{seat + 1} {entry.name}" for seat, entry in seated.items())]
    check_distinct(names)
    table = screen, names, {seat: entry.make() for seat, entry in seated.items()}, seed, rules
    host: Host
    if kind is THREE_OF_A_KIND:
        from ofakind.explore.play.writing import WritingHost

        host = WritingHost(*table, matcher)
    elif matcher:
        raise InputError(f"{game} uses no matcher and no rulings")
    else:
        from ofakind.explore.play.seeking import SeekingHost

        host = SeekingHost(*table)
    host.prepare(seed)
    return host


def step_through(screen: Screen, record: Record) -> None:
    """Show a saved game with every card face up, a step for each press of Enter."""
    names, everything = record.bots, (None, *range(len(record.bots)))
    steps: list[tuple[Any, str]]
    if record.game == THREE_BY_THREE.name:
        steps = [(draw_scene(s, names, everything), s.text) for s in scenes(record, names)]
    else:
        steps = [(draw_showing(showing, names), "") for showing in showings(record)]
    at = 0
    while at < len(steps):
        screen.show(*steps[at])
        prompt = f"Step {at + 1} of {len(steps)}. Enter goes on, b goes back, q quits"
        at = max(at + screen.choose(prompt, {"": 1, "b": -1}), 0)
