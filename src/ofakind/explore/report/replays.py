"""Games as the JSON that the report's script draws."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from ofakind.bots.base import LONGEST_NOTE
from ofakind.explore.replay import Layout, Scene, ending, scenes, scenes_after, showings
from ofakind.explore.report.analysis import analysis_json
from ofakind.games.three_by_three.definition import THREE_BY_THREE
from ofakind.games.three_of_a_kind.game import SPACES
from ofakind.play.record import Record
from ofakind.terminal import printable
from ofakind.tournament.results import Results
from ofakind.tournament.storage.calls import Line, read_calls

MOST_REPLAYS = 60
MOST_BYTES = 2_000_000  # of the replays that were not asked for
_LONGEST_MESSAGE = 3000  # characters
_TOLD = ("seat", "model", "invalid", "fallback", "prompt_tokens", "completion_tokens", "seconds")


def replay_json(
    record: Record, number: int | None = None, calls: Sequence[Line] = (), *, analysed: bool = False
) -> dict[str, Any]:
    """One game's steps. In Three-by-Three, steps share their layout until a card moves."""
    names = [f"Seat {seat}" for seat in range(len(record.bots))]
    result = ending(record, [f"{bot} (seat {seat})" for seat, bot in enumerate(record.bots)])
    head: dict[str, Any] = {
        "number": number,
        "game": record.game,
        "bots": record.bots,
        "result": result,
        "winners": record.winners,
    }
    head["calls"], head["notes"] = _beside_moves(record, calls), list(_notes(record))
    if record.game != THREE_BY_THREE.name:
        return _visible({**head, "steps": list(map(asdict, showings(record)))})
    layouts: dict[Layout, int] = {}
    steps = [
        (s.text, s.turn, s.on_turn, layouts.setdefault(s.layout, len(layouts)), s.out)
        for s in scenes(record, names)
    ]
    if analysed:
        head["analysis"] = analysis_json(record, [first for first, *_ in _steps_of_moves(record)])
    return {**_visible(head), "steps": steps, "layouts": list(map(asdict, layouts))}


def within_budget(
    results: Results, asked: Sequence[int], offered: Iterable[int], analysed: int = 0
) -> list[dict[str, Any]]:
    """The replays of the games asked for, then of as many of the others as there is room for.

    Unless `analysed` is 0, those asked for are analysed, and so many of the others.
    """
    unasked = [number for number in dict.fromkeys(offered) if number not in asked][:MOST_REPLAYS]
    calls: dict[int, list[Line]] = {number: [] for number in (*asked, *unasked)}
    for call in read_calls(results.folder):
        calls.get(call["game"], []).append(call)
    replays = {n: replay_json(results.record(n), n, calls[n], analysed=analysed > 0) for n in asked}
    others, room = {}, MOST_BYTES
    for number in unasked:
        early = number in sorted(unasked)[:analysed]
        replay = replay_json(results.record(number), number, calls[number], analysed=early)
        if (size := len(to_script(replay))) <= room:
            others[number], room = replay, room - size
    return [*replays.values(), *(others[number] for number in sorted(others))]


def _beside_moves(record: Record, calls: Sequence[Line]) -> list[dict[str, Any]]:
    """Each call to a language model, with the steps of the replay that show its move."""
    steps = list(_steps_of_moves(record)) if calls else []
    return [
        {
            "steps": list(steps[min(call["move"], len(steps) - 1)]),
            "messages": [_lines(f"{m.get('role')}: {m.get('content')}") for m in _asked(call)],
            "reply": _lines(call["reply"]),
            **{key: call[key] for key in _TOLD},
        }
        for call in sorted(calls, key=lambda call: call["number"])
    ]


def _notes(record: Record) -> Iterator[dict[str, Any]]:
    """Each note of a bot's, with the steps that show its move."""
    if record.notes:
        game = record.new_game()
        for move, (action, steps) in enumerate(
            zip(record.actions, _steps_of_moves(record), strict=False)
        ):
            if text := record.notes.get(move):
                yield {"steps": list(steps), "seat": game.seat, "text": text[:LONGEST_NOTE]}
            game.apply(action)


def _steps_of_moves(record: Record) -> Iterator[Sequence[int]]:
    """For each action the steps that show it, and then those for a move that was never made."""
    game, shown = record.new_game(), 0
    for action in record.actions:
        if record.game == THREE_BY_THREE.name:
            yield (shown + 1,)
            shown += len(scenes_after(Scene.of(game), game.apply(action), game, record.bots))
        else:
            yield range(first := SPACES * len(game.history), first + SPACES)
            game.apply(action)
            shown = max(SPACES * len(game.history) - 1, 0)
    yield (shown,)


def _asked(call: Line) -> list[dict[str, Any]]:
    return call["request"].get("messages", [])


def _lines(text: str) -> list[str]:
    """A text's lines. A long one loses its middle; `Results.calls` has it whole."""
    half = _LONGEST_MESSAGE // 2
    return (f"{text[:half]}\n…\n{text[-half:]}" if len(text) > 2 * half else text).split("\n")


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
