"""Asking a stored game's bots for their moves again."""

from collections.abc import Mapping
from typing import Any

from ofakind.bots.base import Bot
from ofakind.bots.registry import BotLike, find_bot, list_bots, make_bot
from ofakind.errors import InputError
from ofakind.play.record import Record


def ask_again(record: Record, bots: Mapping[int, BotLike] | None = None) -> list[Any]:
    """What each move's bot answers when it is shown the stored game again; None for a person's.

    Built-in bots are found by name. A record is only data, so it never chooses code to run or a
    model to call: give such a bot in `bots`, by seat. Any other bot may be tried in a seat so, too.
    """
    game, seated, given = record.new_game(), {}, dict(bots or {})
    if strangers := [seat for seat in given if seat not in range(game.players)]:
        raise InputError(f"there is no seat {strangers[0]!r} at a table of {game.players}")
    if not record.seated and not given:
        raise InputError("this record does not keep the seeds of any bots")
    for seat in sorted({*record.seated, *given}):
        name, seed = record.seated.get(seat, ("", 0))
        bot = make_bot(given[seat], record.game) if seat in given else _own(name, seat, record.game)
        bot.prepare()
        bot.start(seat, game.players, seed)
        seated[seat] = bot
    answers = []
    for action in record.actions:
        answers.append(seated[game.seat].act(game.view(game.seat)) if game.seat in seated else None)
        for event in game.apply(action):
            for bot in seated.values():
                bot.observe(event)
    return answers


def _own(name: str, seat: int, game: str) -> Bot:
    base = name.partition("[")[0].strip()
    cls = list_bots(game).get(base)
    if cls and cls.__module__.startswith("ofakind.") and base != "llm":
        entry = find_bot(name, game)
        if "model" not in entry.parameters:
            return entry.make()
    raise InputError(f"seat {seat} was played by {base}, so pass that bot: bots={{{seat}: ...}}")
