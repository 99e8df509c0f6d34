"""All that any client is sent of a room. Each kind of screen gets only its own parts."""

from collections.abc import Container

from ofakind.games.protocol import Json
from ofakind.web.rooms import seeking_view
from ofakind.web.rooms.players import Player
from ofakind.web.rooms.room import Room
from ofakind.web.rooms.seeking import Seeking
from ofakind.web.rooms.writing import view as writing_view
from ofakind.web.rooms.writing.game import Writing


def public(room: Room, online: Container[int]) -> dict[str, Json]:
    """What everyone in the room may see, in parts that change at different times."""
    game = room.game
    known = dict.fromkeys([*room.players, *(game.seats if game else ())])
    return {
        "room": {
            "code": room.code,
            "number": room.number,
            "settings": room.settings.model_dump(),
            "news": room.news,
        },
        "players": [_player(player, online) for player in known],
        "step": room.step,
        "awaited": [player.id for player in game.awaited] if game else [],
        "game": game and {"seats": [player.id for player in game.seats], **_game(game)},
    }


def private(room: Room, player: Player) -> Json:
    """What one player sees besides."""
    game = room.game
    seat = game.seat_of(player) if game else None
    own = {"id": player.id, "seat": seat}
    if isinstance(game, Writing):
        return own | writing_view.private(game, player)
    return own | seeking_view.private(game, seat) if game and seat is not None else own


def to_screen(room: Room) -> Json:
    """The answers that the host has asked to check before they are shown."""
    return writing_view.to_screen(room.game) if isinstance(room.game, Writing) else None


def _game(game: Writing | Seeking) -> Json:
    return writing_view.public(game) if isinstance(game, Writing) else seeking_view.public(game)


def _player(player: Player, online: Container[int]) -> Json:
    return {
        "id": player.id,
        "name": player.name,
        "person": player.person,
        "bot": bool(player.bot),  # its name may hold an address or a key
        "away": player.away,
        "removed": player.removed,
        "online": player.id in online,
        "open": player.person and not player.key and not player.removed,
    }
