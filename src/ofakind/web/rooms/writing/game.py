"""The flow of 3 of a Kind at the table, from one round to the next."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from ofakind.games.protocol import Heard, Rules
from ofakind.games.three_of_a_kind import Choose, Phase, RankStyle, ThreeOfAKind, Write
from ofakind.games.three_of_a_kind.definition import THREE_OF_A_KIND
from ofakind.games.three_of_a_kind.game import SPACES
from ofakind.games.three_of_a_kind.scoring import CHALLENGE_PLAYERS
from ofakind.play.session import Session
from ofakind.web import limits
from ofakind.web.rooms.actions import HOST, PLAYER, SERVER, action, require
from ofakind.web.rooms.play import Play, Table
from ofakind.web.rooms.players import Player
from ofakind.web.rooms.writing.ballot import Decision
from ofakind.web.rooms.writing.cards import Cards
from ofakind.web.rooms.writing.reveal import Reveal

_BLANK = ("",) * SPACES


@dataclass
class Round:
    """All that happened in a round, from which it can be played again at a larger table."""

    seated: list[int]  # the seats that deal and choose
    chosen: list[str]
    cards: Cards | None = None
    reveal: Reveal | None = None
    scored: bool = False


class Writing(Play):
    """The session takes a round's answers once it is settled. Until then they are in `round`."""

    session: Session[ThreeOfAKind]

    def __init__(self, table: Table, seats: list[Player], seed: int, rules: Rules) -> None:
        super().__init__(table, seats, seed, rules)
        self.rounds: list[Round] = []
        self._challenge = len(seats) == CHALLENGE_PLAYERS
        self._begin_round()

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def stage(self) -> str:
        if self.over:
            return "over"
        if reveal := self.round.reveal:
            return reveal.stage
        return "write" if self.round.cards else "choose"

    @property
    def step(self) -> str:
        place: Sequence[object] = [len(self.round.chosen)]
        if reveal := self.round.reveal:
            place = reveal.space, reveal.ballots, len(reveal.rankings), reveal.owed
        return ".".join(map(str, (len(self.rounds), self.stage, *place)))

    @property
    def awaited(self) -> list[Player]:
        cards, reveal = self.round.cards, self.round.reveal
        match self.stage:
            case "choose":
                return [self.seats[self.session.state.seat]]
            case "write" if cards:
                return cards.awaited
            case "style" if reveal:
                return [self.seats[self.session.state.choosers[reveal.owed or 0]]]
        return []

    @property
    def decisions(self) -> list[tuple[Round, Decision]]:
        return [(r, decision) for r in self.rounds if r.reveal for decision in r.reveal.decisions]

    def parts(self) -> list[object]:
        return [] if self.over else [self, self.round.reveal or self.round.cards]

    @action(PLAYER)
    def choose(self, by: Player, card: str) -> None:
        require(self.stage == "choose" and by in self.awaited, "It is not your turn to choose.")
        self._choose(card)

    @action(HOST, SERVER)
    def advance(self, by: str) -> None:
        """Go on without waiting any longer."""
        state, reveal = self.session.state, self.round.reveal
        luck = random.Random(f"{self.seed} {self.step}")
        if self.stage == "choose":
            self._choose(luck.choice(state.view().cards))
        elif reveal is None:
            self._collect()
        elif reveal.stage == "screen":
            reveal.screening = False
        elif reveal.stage == "reveal":
            reveal.shown = None
        elif reveal.stage == "vote":
            reveal.count_votes()
        elif (space := reveal.owed) is not None and reveal.stage == "style":
            seat = luck.choice(reveal.compared[space].style_candidates)
            reveal.rankings[space] = RankStyle((seat,), "picked at random, as nobody chose")
        elif reveal.stage == "rest":
            reveal.turn_page()
        else:
            require(reveal.stage == "scores", "The matcher is still comparing the answers.")
            self.round.scored = True
            self._begin_round()

    def settle(self) -> None:
        if self.over:
            return
        if not self.round.reveal and self._seat_latecomers():
            self._deal()
        while self.stage == "choose" and len(hand := self.session.state.view().cards) == 1:
            self._choose(hand[0])  # a study's fixed prompts
        if self.stage == "write" and not self.awaited and any(p.playing for p in self.seats):
            self._collect()
        if self.round.reveal:
            self.round.reveal.settle()

    def _choose(self, card: str) -> None:
        self.session.submit(self.session.state.seat, Choose(card))
        self.round.chosen.append(card)
        if self.session.state.phase is Phase.WRITE:
            self.round.cards = Cards(self.seats, self.round.chosen[0])

    def _collect(self) -> None:
        """Take every card as it is."""
        state, cards, (category, *adjectives) = (
            self.session.state,
            self.round.cards,
            self.round.chosen,
        )
        assert cards
        written = [_BLANK if player.removed else cards[player].answers for player in self.seats]
        prompt = {"category": category, "adjectives": adjectives}
        rules = {"choosers": state.choosers, "stylish": state.stylish}
        self.round.reveal = Reveal(self.table, self.seats, prompt | rules, written)

    def _seat_latecomers(self) -> bool:
        """Two who began the challenge finish it alone."""
        spare = 0 if self._challenge else limits.PLAYERS - len(self.seats)
        late = [p for p in self.table.players if p not in self.seats and p.playing][:spare]
        self.seats += late
        return bool(late)

    def _begin_round(self) -> None:
        if len(self.rounds) < self.rules["rounds"]:
            self._seat_latecomers()
            playing = [seat for seat, player in enumerate(self.seats) if player.playing]
            self.rounds.append(Round(playing or list(range(len(self.seats))), []))
        self._deal()

    def _deal(self) -> None:
        """Play the game so far again, with blank cards for those who came after a round."""
        rules = {**self.rules, "seated": [played.seated for played in self.rounds]}
        names = [player.name for player in self.seats]
        heard = [_widened(r.reveal, len(names)) for r in self.rounds if r.scored and r.reveal]
        self.session = session = Session.deal(THREE_OF_A_KIND, names, self.seed, rules, heard=heard)
        for played in self.rounds:
            for card in played.chosen:
                session.submit(session.state.seat, Choose(card))
            if played.scored and (reveal := played.reveal):
                for seat, answers in zip_longest(range(len(names)), reveal.cards):
                    session.submit(seat, Write(tuple(answers or _BLANK)))
                for space in () if self._challenge else range(SPACES):
                    session.submit(session.state.seat, reveal.ranking(space))


def _widened(reveal: Reveal, players: int) -> Heard:
    assert reveal.heard
    late = [""] * (players - len(reveal.written))
    said = [each | {"answers": each["answers"] + late} for each in reveal.heard["comparisons"]]
    return reveal.heard | {"comparisons": said}
