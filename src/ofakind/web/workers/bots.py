"""Bots' decisions, made in worker processes. A bot that hangs or crashes takes only one along."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from ofakind.bots.base import Bot
from ofakind.bots.registry import make_bot
from ofakind.errors import IllegalAction
from ofakind.games.protocol import Json
from ofakind.games.registry import find_game
from ofakind.web.workers.pool import Pool, Setup

MOST_WORKERS = 16
PATIENCE = 1.0
_REMEMBERED = 200  # bots in one worker

_seated: dict[Hashable, tuple[Bot, int]] = {}  # each with how many events it has seen


@dataclass(frozen=True)
class BotSeat:
    """A bot at one seat of one game."""

    game: str
    bot: str  # its name, as `find_bot` takes it
    seat: int
    players: int
    seed: int


class Bots:
    """Asks bots for their actions."""

    def __init__(self, time_limit: float) -> None:
        self.pool, self._time_limit = Pool(MOST_WORKERS, PATIENCE), time_limit

    async def prepare(self, game: str, bot: str) -> None:
        """Have a bot load its models before its first turn."""
        await self.pool.run(_setup(game, bot), bool, self._time_limit)

    async def act(self, seat: BotSeat, events: Sequence[Any], view: Any) -> Json:
        """The bot's action, as a record stores a list of one."""
        job = partial(_act, seat, list(events), view)
        return await self.pool.run(_setup(seat.game, seat.bot), job, self._time_limit, seat)


def _setup(game: str, bot: str) -> Setup:
    return Setup(f"{game} {bot}", [("Getting ready", partial(_prepare, game, bot))])


def _prepare(game: str, bot: str) -> None:
    make_bot(bot, game).prepare()


def _act(seat: BotSeat, events: Sequence[Any], view: Any) -> Json:
    if seat in _seated:
        bot, seen = _seated.pop(seat)
    else:  # it is new, takes over in mid-game, or follows a restart
        bot, seen = make_bot(seat.bot, seat.game), 0
        bot.start(seat.seat, seat.players, seat.seed)
    for event in events[seen:]:
        bot.observe(event)
    action = bot.act(view)
    _seated[seat] = bot, len(events)
    if len(_seated) > _REMEMBERED:
        del _seated[next(iter(_seated))]
    game = find_game(seat.game)
    try:
        return game.encode([action])
    except (AttributeError, TypeError):
        raise IllegalAction(f"{action!r} is not an action") from None
