"""The rules of Three-by-Three. The compiled kernel is tested against this statement of them."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from numbers import Integral
from typing import Self

from ofakind.errors import IllegalAction, InputError
from ofakind.games.three_by_three.actions import (
    ACTIONS,
    AGREE,
    AGREE_CODE,
    ASKS,
    FIRST_FLIP,
    FLIPS,
    MAX_PLAYERS,
    PROPOSE,
    PROPOSE_CODE,
    REFUSE,
    Action,
    Propose,
    Reveal,
    Vote,
)
from ofakind.games.three_by_three.checks import whole
from ofakind.games.three_by_three.drawing import table_html, table_text
from ofakind.games.three_by_three.events import (
    CardsAdded,
    Event,
    GameOver,
    Missed,
    Place,
    Proposed,
    SetTaken,
    Shown,
    Voted,
)
from ofakind.games.three_by_three.tribes import COPIES, DECK, LEVI
from ofakind.games.three_by_three.views import HAND_SIZE, Phase, View

RULES_VERSION = 1
PLAYERS = range(2, MAX_PLAYERS + 1)
MATRIX_SIZE = 9
CARDS_ADDED = 3
SETS_TO_WIN = 3
TURN_LIMIT = 1000

_MISSED = tuple(map(Missed, range(MAX_PLAYERS)))


class ThreeByThree:
    """One game. `seat` must act next; `apply` takes its action and returns the public events.

    A given `deck` is dealt from its start: three cards to each seat in turn, nine to the matrix,
    and the rest is the pile. With `referee`, cards are added whenever no set can be reached.
    `hands`, `matrix`, `pile` and `deck` are the hidden truth, so a bot gets only a `view`.
    """

    RULES_VERSION = RULES_VERSION

    def __init__(
        self,
        players: int = 4,
        seed: int | None = None,
        *,
        deck: Iterable[int] | None = None,
        referee: bool = False,
        turn_limit: int = TURN_LIMIT,
    ) -> None:
        check_settings(players, referee, turn_limit)
        if deck is not None and seed is not None:
            raise InputError("deal from a seed or from a deck, not both")
        self.players, self.referee, self.turn_limit = int(players), referee, int(turn_limit)
        self.deck = _shuffled(seed) if deck is None else _checked(deck)
        self.pile = self.deck
        self.hands = tuple(tuple(sorted(self._draw(HAND_SIZE))) for _ in range(players))
        self.matrix: tuple[int | None, ...] = self._draw(MATRIX_SIZE)  # None is a hole
        self.sets: tuple[tuple[int, ...], ...] = ((),) * players
        self.shown: tuple[Shown, ...] = ()
        self.turn = self.on_turn = self.seat = 0
        self.over = False
        self.winners: tuple[int, ...] = ()
        self._agreed = self._refused = False
        self._table_changed()

    @property
    def scores(self) -> tuple[int, ...]:
        """How many sets each seat has."""
        return tuple(map(len, self.sets))

    @property
    def phase(self) -> Phase:
        """The choice that the game is waiting for."""
        if self.over:
            return Phase.OVER
        return Phase.REVEAL if self.seat == self.on_turn else Phase.VOTE

    def view(self, seat: int | None = None) -> View:
        """What a seat has in sight; by default, the seat that must act."""
        if seat is None:
            seat = self.seat
        elif not isinstance(seat, Integral) or seat not in range(self.players):
            raise InputError(f"there is no seat {seat!r} at a table of {self.players}")
        return View(
            seat,
            self.players,
            self.phase,
            self.turn,
            self.on_turn,
            self.seat,
            self.hands[seat],
            self._hand_sizes,
            self._filled,
            len(self.pile),
            self.sets,
            self.shown,
            tuple(self._open.values()),
            self._can_propose(),
        )

    def legal_actions(self) -> tuple[Action, ...]:
        """Everything that `seat` may do now."""
        if self.seat != self.on_turn:
            return AGREE, REFUSE
        if self._can_propose():
            return (*self._open.values(), PROPOSE)
        return tuple(self._open.values())

    def apply(self, action: Action) -> tuple[Event, ...]:
        """Take the action of `seat`. An illegal one raises and changes nothing."""
        if self.seat != self.on_turn:
            if isinstance(action, Vote):
                return self._vote(action.code == AGREE_CODE)
        elif isinstance(action, Reveal):
            if action.code in self._open:
                return self._reveal(action.code)
        elif isinstance(action, Propose) and self._can_propose():
            return self._propose()
        raise IllegalAction(self._objection(action))

    def reachable_sets(self) -> tuple[int, ...]:
        """The tribes that a player who saw every card could take in one turn."""
        cards = Counter(card for card in self.matrix if card)
        for hand in self.hands:
            cards.update(card for card in hand if card in (hand[0], hand[-1]))
        return tuple(sorted(card for card, count in cards.items() if count == COPIES))

    def copy(self) -> Self:
        """The same position, to play on separately."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _open=self._open.copy())
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()  # all that a copy shares is immutable

    def __repr__(self) -> str:
        return f"<ThreeByThree: {self.turn} turns played, scores {self.scores}, {self.phase}>"

    def __str__(self) -> str:
        return table_text(self.view(), {shown.place: shown.card for shown in self.shown})

    def _repr_html_(self) -> str:
        rows = [(None, self.matrix), *enumerate(self.hands)]
        faces = {Place(at, i): card for at, cards in rows for i, card in enumerate(cards) if card}
        return table_html(self.view(), faces)

    def _reveal(self, code: int) -> tuple[Event, ...]:
        if code >= FIRST_FLIP:
            position = code - FIRST_FLIP
            card = self.matrix[position]
            del self._open[code]
        else:
            position, card = self._ask(code)
        event = _shown(self.seat, code, position, card)
        shown = self.shown = (*self.shown, event)
        if card != shown[0].card:
            return (event, _MISSED[self.seat], *self._end_turn())
        return (event, *self._take_set()) if len(shown) == COPIES else (event,)

    def _ask(self, code: int) -> tuple[int, int]:
        """The position and face of the next card in from one end of a hand."""
        seat, highest = divmod(code, 2)
        hand = self.hands[seat]
        out = depth = 0
        for shown in self.shown:
            out += shown.place.seat == seat
            depth += shown.reveal.code == code
        if out + 1 == len(hand):
            del self._open[2 * seat], self._open[2 * seat + 1]
        position = len(hand) - 1 - depth if highest else depth
        return position, hand[position]

    def _take_set(self) -> tuple[Event, ...]:
        seat, tribe = self.seat, self.shown[0].card
        places = tuple(shown.place for shown in self.shown)
        self.sets = tuple((*won, tribe) if s == seat else won for s, won in enumerate(self.sets))
        wins = tribe == LEVI or len(self.sets[seat]) == SETS_TO_WIN
        refill = bool(self.pile) and not wins

        def replaced(cards: Sequence[int | None]) -> list[int | None]:
            # The pile always holds a multiple of three, so it refills every place or none.
            return [c if c != tribe else self._draw(1)[0] if refill else None for c in cards]

        self.hands = tuple(tuple(sorted(filter(None, replaced(hand)))) for hand in self.hands)
        self.matrix = tuple(replaced(self.matrix))
        self.winners = (seat,) if wins else ()
        ending = self._end_turn()
        return (SetTaken(seat, tribe, places, refill), *ending, *self._table_changed())

    def _end_turn(self) -> tuple[Event, ...]:
        self.turn += 1
        self.shown = ()
        self._refused = False
        if self.winners or self.turn == self.turn_limit:
            self.over, self._open = True, {}
            return (GameOver(self.winners[0] if self.winners else None),)
        self.seat = self.on_turn = self.turn % self.players
        self._open = self._all_reveals.copy()
        return ()

    def _can_propose(self) -> bool:
        if not self.pile or self.shown or self._refused:
            return False
        return self.seat == self.on_turn and not self.over

    def _propose(self) -> tuple[Event, ...]:
        self._agreed = True
        self.seat = (self.seat + 1) % self.players
        return (Proposed(self.on_turn),)

    def _vote(self, agree: bool) -> tuple[Event, ...]:
        event = Voted(self.seat, agree)
        self._agreed &= agree
        self.seat = (self.seat + 1) % self.players
        if self.seat != self.on_turn:
            return (event,)
        if not self._agreed:
            self._refused = True
            return (event,)
        return (event, self._add_cards(), *self._table_changed())

    def _add_cards(self) -> CardsAdded:
        size = len(self.matrix)
        self.matrix += self._draw(CARDS_ADDED)
        return CardsAdded(tuple(range(size, len(self.matrix))))

    def _table_changed(self) -> list[CardsAdded]:
        """Let the referee add cards, and note what every turn needs until the next change."""
        added = []
        while self.referee and self.pile and not self.over and not self.reachable_sets():
            added.append(self._add_cards())
        self._hand_sizes = tuple(map(len, self.hands))
        self._filled = tuple(map(bool, self.matrix))
        asks = [ask for ask in ASKS[: 2 * self.players] if self.hands[ask.code // 2]]
        flips = [flip for flip, card in zip(FLIPS, self.matrix, strict=False) if card]
        self._all_reveals = {reveal.code: reveal for reveal in asks + flips}
        self._open: dict[int, Reveal] = {} if self.over else self._all_reveals.copy()
        return added

    def _draw(self, count: int) -> tuple[int, ...]:
        drawn, self.pile = self.pile[:count], self.pile[count:]
        return drawn

    def _objection(self, action: object) -> str:
        """Why an action is illegal now."""
        if self.over:
            return "the game is over"
        if not isinstance(action, Action):
            return f"{action!r} is not an action; choose one of legal_actions()"
        if self.phase is Phase.VOTE:
            return f"seat {self.seat} must vote on adding cards, not play {action!r}"
        if isinstance(action, Vote):
            return "there is no proposal to vote on"
        if action.code == PROPOSE_CODE:
            if self.shown:
                return "adding cards can be proposed only before the turn's first reveal"
            return "a vote has already failed this turn" if self.pile else "the pile is empty"
        if action.code in self._all_reveals:
            return f"{action!r} has nothing left to show: it is already out this turn"
        return f"{action!r} names a place that holds no card"


def check_settings(players: object, referee: object, turn_limit: object) -> None:
    """Refuse a table that the rules do not allow."""
    if not isinstance(players, Integral) or players not in PLAYERS:
        raise InputError(f"Three-by-Three takes 2 to 6 players, not {players!r}")
    if referee not in (True, False):
        raise InputError(f"referee is True or False, not {referee!r}")
    whole("the turn limit", turn_limit, 1)


def _shuffled(seed: object) -> tuple[int, ...]:
    # Seeded by text, as `random` would give -1 and 1 the same deal, and a bot seeded with the
    # game's own number would share its shuffle.
    rng = random.Random(None if seed is None else f"deal {whole('the seed', seed)}")
    return tuple(rng.sample(DECK, len(DECK)))


def _checked(deck: Iterable[int]) -> tuple[int, ...]:
    cards = list(deck) if isinstance(deck, Iterable) else [deck]
    if strange := [card for card in cards if not isinstance(card, Integral) or card not in DECK]:
        raise InputError(f"a deck is a list of tribe numbers from 1 to 13, not {strange[0]!r}")
    if wrong := [card for card in DECK if cards.count(card) != COPIES]:
        raise InputError(
            f"a deck holds 3 cards of each of the 13 tribes, but this one has {len(cards)} cards, "
            f"{cards.count(wrong[0])} of them of tribe {wrong[0]}"
        )
    return tuple(map(int, cards))


@cache  # events are immutable, and finding one is faster than building it
def _shown(seat: int, code: int, position: int, card: int) -> Shown:
    reveal = ACTIONS[code]
    assert isinstance(reveal, Reveal)
    return Shown(seat, reveal, Place(reveal.seat, position), card)
