"""Games as the JSON that the report's script draws."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from typing import Any

from ofakind.explore.replay import Layout, ending, scenes, showings
from ofakind.games.three_by_three.definition import THREE_BY_THREE
from ofakind.play.record import Record
from ofakind.terminal import printable

MOST_REPLAYS = 60
MOST_BYTES = 2_000_000  # of the replays that were not asked for


def replay_json(record: Record, number: int | None = None) -> dict[str, Any]:
    """One game's steps. In Three-by-Three, steps share their layout until a card moves."""
    names = [f"Seat {seat}" for seat in range(len(record.bots))]
    result = ending(record, [f"{bot} (seat {seat})" for seat, bot in enumerate(record.bots)])
    head = {"number": number, "game": record.game, "bots": record.bots, "result": result}
    if record.game != THREE_BY_THREE.name:
        return _visible({**head, "steps": list(map(asdict, showings(record)))})
    layouts: dict[Layout, int] = {}
    steps = [
        (s.text, s.turn, s.on_turn, layouts.setdefault(s.layout, len(layouts)), s.out)
        for s in scenes(record, names)
    ]
    return {**_visible(head), "steps": steps, "layouts": list(map(asdict, layouts))}


def within_budget(
    record: Callable[[int], Record], asked: Sequence[int], offered: Iterable[int]
) -> list[dict[str, Any]]:
    """The replays of the games asked for, then of as many of the others as there is room for."""
    replays = {number: replay_json(record(number), number) for number in asked}
    others, room = {}, MOST_BYTES
    unasked = [number for number in dict.fromkeys(offered) if number not in replays]
    for number in unasked[:MOST_REPLAYS]:
        replay = replay_json(record(number), number)
        if (size := len(to_script(replay))) <= room:
            others[number], room = replay, room - size
    return [*replays.values(), *(others[number] for number in sorted(others))]


def to_script(value: object) -> str:
    """JSON that cannot end the script element that holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _visible(value: Any) -> Any:
    """The value with every control code in its texts spelled out."""
    if isinstance(value, dict):
        return {key: _visible(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_visible, value))
    return printable(value) if isinstance(value, str) else value
