"""The rules of Three-by-Three. The compiled kernel is tested against this statement of them."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Self

from ofakind.checks import among, whole
from ofakind.errors import IllegalAction, InputError

from .actions import AGREE, MAX_PLAYERS, REFUSE, Action, Propose, Reveal, Vote
from .events import CardsAdded, Event, GameOver, Missed, Place, Proposed, SetTaken, Shown, Voted
from .reach import NOTHING, Reach, full_reach
from .tribes import COPIES, DECK, LEVI, TRIBES
from .views import HAND_SIZE, Phase, View, draw

RULES_VERSION = 1
PLAYERS = range(2, MAX_PLAYERS + 1)
MATRIX_SIZE = 9
CARDS_ADDED = 3
SETS_TO_WIN = 3
TURN_LIMIT = 1000

# Events are immutable, and finding one is faster than building it.
_MISSED = tuple(map(Missed, range(MAX_PLAYERS)))
_PROPOSED = tuple(map(Proposed, range(MAX_PLAYERS)))
_VOTED = tuple((Voted(seat, False), Voted(seat, True)) for seat in range(MAX_PLAYERS))
_UNFINISHED = GameOver(None)


class ThreeByThree:
    """One game. `seat` must act next; `apply` takes its action and returns the public events.

    A given `deck` is dealt from its start: three cards to each seat in turn, nine to the matrix,
    and the rest is the pile. With `referee`, cards are added whenever no set can be reached.
    `hands`, `matrix`, `pile` and `deck` are the hidden truth, so a bot gets only a `view`.
    """

    RULES_VERSION = RULES_VERSION
    _reach: Reach
    _can_propose: bool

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
        self._agreed = False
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
        elif not among(seat, range(self.players)):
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
            self._reach.reveals,
            self._can_propose,
        )

    def legal_actions(self) -> tuple[Action, ...]:
        """Everything that `seat` may do now."""
        if self._can_propose:
            return self._reach.with_proposal
        return self._reach.reveals if self.seat == self.on_turn else (AGREE, REFUSE)

    def apply(self, action: Action) -> tuple[Event, ...]:
        """Take the action of `seat`. An illegal one raises and changes nothing."""
        seat = self.seat
        if not isinstance(action, Reveal) or seat != self.on_turn:
            return self._propose_or_vote(action)
        if (target := self._reach.targets.get(action.code)) is None:
            raise IllegalAction(self._objection(action))
        cards = self.matrix if target.holder is None else self.hands[target.holder]
        card = cards[target.position]
        event = target.events[seat][card]  # type: ignore[index]  # a hole is no target
        if self.shown and card != self.shown[0].card:
            self._end_turn()
            return (event, _MISSED[seat], _UNFINISHED) if self.over else (event, _MISSED[seat])
        self.shown += (event,)
        self._reach, self._can_propose = self._reach.after(action.code), False
        return (event, *self._take_set()) if len(self.shown) == COPIES else (event,)

    def reachable_sets(self) -> tuple[int, ...]:
        """The tribes that a player who saw every card could take in one turn."""
        cards = Counter(card for card in self.matrix if card)
        for hand in self.hands:
            cards.update(card for card in hand if card in (hand[0], hand[-1]))
        return tuple(sorted(card for card, count in cards.items() if count == COPIES))

    def copy(self) -> Self:
        """The same position, to play on separately."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()  # all that a copy shares is immutable

    def __repr__(self) -> str:
        return f"<ThreeByThree: {self.turn} turns played, scores {self.scores}, {self.phase}>"

    def __str__(self) -> str:
        return str(draw(self.view(), {shown.place: shown.card for shown in self.shown}))

    def _repr_html_(self) -> str:
        rows = [(None, self.matrix), *enumerate(self.hands)]
        faces = {Place(at, i): card for at, cards in rows for i, card in enumerate(cards) if card}
        return draw(self.view(), faces).html()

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
        self._end_turn()
        events: tuple[Event, ...] = (SetTaken(seat, tribe, places, refill), *self._table_changed())
        return (*events, GameOver(seat if wins else None)) if self.over else events

    def _end_turn(self) -> None:
        self.turn += 1
        self.shown = ()
        if self.winners or self.turn == self.turn_limit:
            self.over, self._reach, self._can_propose = True, NOTHING, False
        else:
            self.seat = self.on_turn = self.turn % self.players
            self._reach, self._can_propose = self._full_reach, self.pile != ()

    def _propose_or_vote(self, action: Action) -> tuple[Event, ...]:
        if isinstance(action, Vote) and self.seat != self.on_turn:
            return self._vote(bool(action.agree))
        if not isinstance(action, Propose) or not self._can_propose:
            raise IllegalAction(self._objection(action))
        self._agreed, self._can_propose = True, False  # only a vote that passes allows another
        self.seat = (self.seat + 1) % self.players
        return (_PROPOSED[self.on_turn],)

    def _vote(self, agree: bool) -> tuple[Event, ...]:
        event = _VOTED[self.seat][agree]
        self._agreed &= agree
        self.seat = (self.seat + 1) % self.players
        if self.seat == self.on_turn and self._agreed:
            return (event, self._add_cards(), *self._table_changed())
        return (event,)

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
        self._full_reach = full_reach(self._hand_sizes, self._filled)
        self._reach = NOTHING if self.over else self._full_reach
        self._can_propose = bool(self.pile) and not self.over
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
        if isinstance(action, Propose):
            if self.shown:
                return "adding cards can be proposed only before the turn's first reveal"
            return "a vote has already failed this turn" if self.pile else "the pile is empty"
        if action.code in self._full_reach.targets:
            return f"{action!r} has nothing left to show: it is already out this turn"
        return f"{action!r} names a place that holds no card"


def check_settings(players: object, referee: object, turn_limit: object) -> None:
    """Refuse a table that the rules do not allow."""
    if not among(players, PLAYERS):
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
    if strange := [card for card in cards if not among(card, TRIBES)]:
        raise InputError(f"a deck is a list of tribe numbers from 1 to 13, not {strange[0]!r}")
    if wrong := [card for card in DECK if cards.count(card) != COPIES]:
        raise InputError(
            f"a deck holds 3 cards of each of the 13 tribes, but this one has {len(cards)} cards, "
            f"{cards.count(wrong[0])} of them of tribe {wrong[0]}"
        )
    return tuple(map(int, cards))
