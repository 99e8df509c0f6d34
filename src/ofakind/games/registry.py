"""The games by name."""

from ofakind.errors import InputError, suggestion
from ofakind.games.protocol import Game
from ofakind.games.three_by_three.definition import THREE_BY_THREE
from ofakind.games.three_of_a_kind.definition import THREE_OF_A_KIND

GAMES: dict[str, Game] = {
    THREE_BY_THREE.name: THREE_BY_THREE,
    THREE_OF_A_KIND.name: THREE_OF_A_KIND,
}


def register(game: Game) -> None:
    """Make a game known to this process. A tournament takes it along to its workers."""
    GAMES[game.name] = game


def find_game(name: str) -> Game:
    """The game of this name."""
    if name not in GAMES:
        raise InputError(f"there is no game {name!r}. {suggestion(str(name), GAMES)}")
    return GAMES[name]
