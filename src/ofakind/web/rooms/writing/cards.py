"""The answer cards of one round, while people write."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from ofakind.games.three_of_a_kind.game import SPACES
from ofakind.games.three_of_a_kind.scoring import is_blank
from ofakind.web.rooms.actions import PLAYER, SERVER, Answer, Chore, Given, action, require
from ofakind.web.rooms.players import Player
from ofakind.web.workers import matching

if TYPE_CHECKING:
    from ofakind.web.workers.pools import Workers

Answers = Annotated[list[Answer], Field(min_length=SPACES, max_length=SPACES)]
DRAFT, CHECKING, IN = "draft", "checking", "in"
_PAUSE = 1.0  # seconds without typing, before a draft is checked for repeats


@dataclass
class Card:
    answers: tuple[str, ...] = ("",) * SPACES
    status: str = DRAFT
    repeats: list[list[int]] | None = None  # None until the matcher has seen these answers
    bot: str = ""  # who wrote it, if not a person


class Cards:
    """A card is in only once its writer has been told of any repeat on it."""

    def __init__(self, seats: list[Player], category: str) -> None:
        self._seats, self._category = seats, category
        self._cards: dict[Player, Card] = {}

    def __getitem__(self, player: Player) -> Card:
        return self._cards.get(player) or Card()

    @property
    def awaited(self) -> list[Player]:
        return [player for player in self._seats if player.playing and self[player].status != IN]

    @action(PLAYER)
    def draft(self, by: Player, answers: Answers) -> None:
        """Keep what is typed so far. It is handed in if the time runs out."""
        require(self[by].status == DRAFT, "Your card is in already.")
        self._write(by, answers)

    @action(PLAYER)
    def hand_in(self, by: Player, answers: Answers, anyway: bool = False) -> None:
        require(self[by].status == DRAFT or by.bot, "Your card is in already.")
        card = self._write(by, answers)
        card.status = IN if anyway or by.bot or card.repeats == [] else CHECKING
        if card.repeats and card.status == CHECKING:
            card.status = DRAFT

    @action(PLAYER)
    def take_back(self, by: Player) -> None:
        self[by].status = DRAFT

    @action(SERVER)
    def checked(self, by: str, seat: int, repeats: list[list[int]]) -> None:
        card = self[self._seats[seat]]
        card.repeats = repeats
        if card.status == CHECKING:
            card.status = DRAFT if repeats else IN

    def chores(self) -> Iterator[Chore]:
        for seat, card in enumerate(map(self.__getitem__, self._seats)):
            if card.repeats is None and card.status != IN and any(card.answers):
                delay, work = _PAUSE * (card.status == DRAFT), partial(self._check, card)
                key = seat, card.answers, card.status
                yield Chore("checked", key, delay, {"seat": seat}, work)
        handed_in = tuple(card.answers for card in self._cards.values() if card.status == IN)
        if len(handed_in) > 1:
            yield Chore("", handed_in, work=partial(self._foresee, handed_in))

    def _write(self, player: Player, typed: list[str]) -> Card:
        require(player in self._seats, "You are dealt in at the next game.")
        answers = tuple(" ".join(answer.split()) for answer in typed)
        if player not in self._cards or answers != self[player].answers:
            written = sum(not is_blank(answer) for answer in answers)
            self._cards[player] = Card(answers, repeats=None if written > 1 else [])
        self[player].bot = player.bot
        return self[player]

    async def _check(self, card: Card, workers: "Workers") -> Given:
        run = workers.matching.run_ahead if card.status == DRAFT else workers.matching.run
        return {"repeats": await run(matching.repeats, self._category, card.answers)}

    async def _foresee(self, cards: tuple[tuple[str, ...], ...], workers: "Workers") -> None:
        await workers.matching.run_ahead(matching.foresee, self._category, cards)
