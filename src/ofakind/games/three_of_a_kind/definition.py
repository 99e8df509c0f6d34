"""3 of a Kind as a `Game`."""

from collections.abc import Sequence

from ofakind.checks import among
from ofakind.games.protocol import Heard, Json, Referee, RefereedGame, Rules

from . import game, transcript
from .decks import default_adjectives, default_categories
from .game import ThreeOfAKind
from .open_table import OpenTable
from .scoring import CHALLENGE_PLAYERS
from .views import Action, Choose, Phase, RankStyle, Write


class _Definition(RefereedGame[ThreeOfAKind, Action]):
    name, title, bots = "three-of-a-kind", "3 of a Kind", "ofakind.bots.writers"
    rules_version, players = game.RULES_VERSION, game.PLAYERS
    games, time_limit, filler = 100, 120.0, "crowd"

    def default_rules(self) -> dict[str, Json]:
        decks = {"categories": list(default_categories()), "adjectives": list(default_adjectives())}
        return {"stylish": False, "choosy": False, "rounds": game.ROUNDS, **decks, "prompts": []}

    def cooperative(self, players: int) -> bool:
        return players == CHALLENGE_PLAYERS

    def new(
        self, players: int, seed: int, rules: Rules, heard: Sequence[Heard] = ()
    ) -> ThreeOfAKind:
        engine = OpenTable if "seated" in rules else ThreeOfAKind
        return engine(players, transcript.Playback(heard), seed=seed, **rules)

    def encode(self, actions: Sequence[Action]) -> Json:
        return list(map(_encoded, actions))

    def decode(self, stored: Json) -> tuple[Action, ...]:
        return tuple(map(_decoded, stored))

    def writers(self, state: ThreeOfAKind) -> Sequence[int]:
        return range(state.seat, state.players) if state.phase is Phase.WRITE else ()

    def checked(self, state: ThreeOfAKind, action: Action) -> Action:
        if state.phase is Phase.WRITE:
            return Write(game.answers_of(action))
        match action:
            case Choose(card):
                return Choose(str.__str__(card) if isinstance(card, str) else repr(card))
            case RankStyle([*seats], reason) if all(among(s, range(state.players)) for s in seats):
                return RankStyle(tuple(map(int, seats)), str.__str__(str(reason)))
        return action

    def compare(self, state: ThreeOfAKind, last: Action, matcher: Referee) -> Heard:
        witness = transcript.Witness(matcher)
        return witness.heard(state.dealer, state.compare(last, witness))

    def rounds(self, state: ThreeOfAKind, heard: Sequence[Heard]) -> list[Json]:
        return list(map(transcript.scored, heard, state.history))


def _encoded(action: Action) -> dict[str, Json]:
    if isinstance(action, Choose):
        return {"choose": action.card}
    if isinstance(action, Write):
        return {"write": list(action.answers)}
    return {"rank": list(action.seats), "reason": str(action.reason)}


def _decoded(stored: dict[str, Json]) -> Action:
    if "choose" in stored:
        return Choose(stored["choose"])
    if "write" in stored:
        return Write(tuple(stored["write"]))
    return RankStyle(tuple(stored["rank"]), stored["reason"])


THREE_OF_A_KIND = _Definition()
