"""Three-by-Three at the table."""

from collections.abc import Container, Iterator

from ofakind.explore.replay import Scene, narrate, scenes_after
from ofakind.games.protocol import Json, Rules
from ofakind.games.three_by_three import (
    Missed,
    Phase,
    Propose,
    SetTaken,
    Vote,
    Voted,
    decode_actions,
)
from ofakind.games.three_by_three.actions import action_of
from ofakind.games.three_by_three.definition import THREE_BY_THREE
from ofakind.play.session import Session
from ofakind.web.rooms.actions import HOST, PLAYER, SERVER, Chore, Given, action, require
from ofakind.web.rooms.play import Play, Table
from ofakind.web.rooms.players import Player
from ofakind.web.rooms.settings import SEEKING, USUAL_BOT

ADVISER = "belief"
_LOOK = 2.0  # how many of a bot's moves a turn's last card stays up for


class Seeking(Play):
    """The engine puts a turn's cards back at once, so `held` keeps them up for people to see."""

    def __init__(self, table: Table, seats: list[Player], seed: int, rules: Rules) -> None:
        super().__init__(table, seats[: THREE_BY_THREE.players[-1]], seed, rules)
        self.session = Session.deal(THREE_BY_THREE, [p.name for p in self.seats], seed, rules)
        self.held: Scene | None = None
        self.told = 0  # the first event of the turn that is on the screens
        self.votes: dict[int, bool] = {}  # people vote at once, and the engine takes them in turn
        self.wants_hint = False
        self.advice: int | None = None

    @property
    def over(self) -> bool:
        return self.session.state.over and not self.held

    @property
    def step(self) -> str:
        state = self.session.state
        moves = sum(not isinstance(move, Vote) for move in self.session.actions)
        return f"{moves}.{'held' if self.held else state.phase}"

    @property
    def awaited(self) -> list[Player]:
        state = self.session.state
        if self.held or state.over:
            return []
        if state.phase is Phase.VOTE:
            return [p for s, p in enumerate(self.seats) if s not in (*self.votes, state.on_turn)]
        return [self.seats[state.seat]]

    @action(PLAYER)
    def move(self, by: Player, code: int) -> None:
        """Show a card, propose adding cards, or vote on that."""
        require(by in self.awaited, "It is not your turn.")
        seat, chosen = self.seats.index(by), action_of(code)
        if isinstance(chosen, Vote) and self.session.state.phase is Phase.VOTE:
            self.votes[seat] = chosen.agree
            return
        before = Scene.of(self.session.state)
        events = self.session.submit(seat, chosen)
        self.wants_hint, self.advice = False, None
        if isinstance(chosen, Propose):
            self.votes = {}
        if any(isinstance(event, Missed | SetTaken) for event in events):
            self.held = scenes_after(before, events, self.session.state, self.names)[0]

    @action(SERVER)
    def turn_back(self, by: str) -> None:
        self.held, self.told = None, len(self.session.events)

    @action(PLAYER)
    def ask_hint(self, by: Player) -> None:
        require(self.table.settings.hints, "The host has not allowed hints.")
        require(by in self.awaited, "Hints are for the player whose move it is.")
        require(self.session.state.phase is Phase.REVEAL, "There are no hints on a vote.")
        self.wants_hint = self.advice is None

    @action(SERVER)
    def hint(self, by: str, code: int) -> None:
        self.wants_hint, self.advice = False, code

    @action(HOST)
    def give_seat(self, by: str, player: int, seat: int) -> None:
        """Put someone who came late in a bot's place."""
        newcomer = self.table.players[player]
        require(newcomer.present and newcomer not in self.seats, "They have a seat already.")
        require(seat in range(len(self.seats)) and self.seats[seat].bot, "That is no bot's seat.")
        if not self.seats[seat].person:
            self.table.players.remove(self.seats[seat])
        self.seats[seat] = newcomer

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.seats]

    @property
    def story(self) -> list[str]:
        """This turn so far. Earlier turns are for the players to remember."""
        events = self.session.events[self.told :]
        heard = [e for e in events if not (isinstance(e, Voted) and e.agree)]
        return [narrate(event, self.names) for event in heard]

    def settle(self) -> None:
        state = self.session.state
        for player in self.seats:
            if not player.playing:  # their cards are still in the game
                player.bot = USUAL_BOT[SEEKING]
        while state.phase is Phase.VOTE and state.seat in self.votes:
            self.session.submit(state.seat, Vote(self.votes[state.seat]))

    def chores(self, online: Container[int]) -> Iterator[Chore]:
        yield from super().chores(online)
        state, pace = self.session.state, self.table.settings.pace
        if self.held:
            yield Chore("turn_back", (self.step, pace), pace * _LOOK)
        elif not state.over:
            seat, player = state.seat, self.seats[state.seat]
            work = self.asking(player.bot or ADVISER, seat, state.view, _code)
            if player.bot:
                delay = pace / 2 if state.phase is Phase.VOTE else pace
                yield Chore("move", (self.step, player.bot), delay, work=work, bot=player.id)
            elif self.wants_hint:
                yield Chore("hint", self.step, work=work)


def _code(stored: Json) -> Given:
    return {"code": decode_actions(stored)[0].code}
