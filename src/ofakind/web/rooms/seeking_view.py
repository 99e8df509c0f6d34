"""What the screens are sent of Three-by-Three: no face but those that are out, and one's own."""

from ofakind.explore.replay import Scene
from ofakind.games.protocol import Json
from ofakind.games.three_by_three import LEVI, Phase, Place, Reveal, SetTaken
from ofakind.games.three_by_three.actions import AGREE_CODE, PROPOSE_CODE, REFUSE_CODE
from ofakind.web.rooms.seeking import Seeking


def public(game: Seeking) -> Json:
    state, scene = game.session.state, _scene(game)
    layout = scene.layout

    def shown(seat: int | None, cards: tuple[int | None, ...]) -> list[int | None]:
        """A face, 0 for a card's back, or None for a hole."""
        out = [Place(seat, at) in scene.out for at in range(len(cards))]
        return [card if up or card is None else 0 for card, up in zip(cards, out, strict=True)]

    taken = any(isinstance(event, SetTaken) for event in game.session.events[game.told :])
    return {
        "stage": ("set" if taken else "miss") if game.held else state.phase,
        "turn": scene.turn,
        "on_turn": scene.on_turn,
        "matrix": shown(None, layout.matrix),
        "hands": [shown(seat, hand) for seat, hand in enumerate(layout.hands)],
        "sets": layout.sets,
        "pile": layout.pile,
        "story": game.story,
        "winners": state.winners if game.over else [],
        "by_levi": game.over and any(LEVI in won for won in layout.sets),
    }


def private(game: Seeking, seat: int) -> Json:
    own: Json = {"hand": _scene(game).layout.hands[seat]}
    if game.seats[seat].bot or game.seats[seat] not in game.awaited:
        return own
    view = game.session.view(seat)
    if view.phase is Phase.VOTE:
        return own | {"vote": {"agree": AGREE_CODE, "refuse": REFUSE_CODE}}
    return own | {
        "reveals": [_reveal(reveal, view.place(reveal)) for reveal in view.reveals],
        "propose": PROPOSE_CODE if view.can_propose else None,
        "hint": "wanted" if game.wants_hint else game.advice,
    }


def _scene(game: Seeking) -> Scene:
    return game.held or Scene.of(game.session.state)


def _reveal(reveal: Reveal, place: Place) -> Json:
    return {"code": reveal.code, "seat": place.seat, "at": place.position, "end": reveal.end}
