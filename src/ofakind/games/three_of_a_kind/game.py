"""The flow of a game: dealing, choosing cards, writing, comparing and style points."""

import random
from collections.abc import Iterable, Sequence
from itertools import permutations

from ofakind.checks import among, whole
from ofakind.errors import IllegalAction, InputError
from ofakind.games.protocol import Referee
from ofakind.limits import check_answer

from . import scoring
from .decks import Deck, default_adjectives, default_categories
from .scoring import CHALLENGE_PLAYERS, Comparison, compare_round, is_blank
from .views import Action, CardChosen, Choose, Event, Phase, RankStyle, Round, View, Write

RULES_VERSION = 1
PLAYERS = range(2, 9)
ROUNDS = 6
SPACES = 3


class ThreeOfAKind:
    """One game. `seat` must act next; `apply` takes its action and returns the public events.

    The `referee` decides which answers are the same; `ofakind.Matcher` is one. `stylish` and
    `choosy` are the variants, and two players always play the co-operative challenge. `prompts`
    fixes the rounds, each a category and three adjectives, so every hand holds just that card.
    """

    RULES_VERSION = RULES_VERSION
    PLAYERS = PLAYERS

    def __init__(
        self,
        players: int,
        referee: Referee | None,
        *,
        seed: int | None = None,
        stylish: bool = False,
        choosy: bool = False,
        rounds: int = ROUNDS,
        categories: Iterable[str] | None = None,
        adjectives: Iterable[str] | None = None,
        prompts: Sequence[Sequence[str]] = (),
    ) -> None:
        if not among(players, self.PLAYERS):
            raise InputError(f"3 of a Kind takes 2 to {self.PLAYERS[-1]} players, not {players!r}")
        # None serves to check the settings, or to deal, without loading a matcher.
        if referee is not None and not (hasattr(referee, "judge") and hasattr(referee, "group")):
            raise InputError(f"the referee judges answers, as Matcher() does; {referee!r} cannot")
        for name, variant in (("stylish", stylish), ("choosy", choosy)):
            if variant not in (True, False):
                raise InputError(f"{name} is True or False, not {variant!r}")
        self.players, self.rounds = int(players), whole("rounds", rounds, 1)
        self._prompts = _checked(prompts)
        self.rounds = min(self.rounds, len(self._prompts) or self.rounds)
        self.stylish, self.choosy = bool(stylish), bool(choosy)
        self._referee = referee
        self._hand_size = 3 if choosy else 2
        rng = random.Random(None if seed is None else whole("the seed", seed))
        self._categories = Deck(
            "Category",
            default_categories() if categories is None else categories,
            self._hand_size,
            rng,
        )
        self._adjectives = Deck(
            "Adjective",
            default_adjectives() if adjectives is None else adjectives,
            self._hand_size * SPACES,
            rng,
        )
        self.history: tuple[Round, ...] = ()
        self.scores = (0,) * self.players
        self._deal()

    @property
    def over(self) -> bool:
        """Whether the last round has been scored."""
        return len(self.history) == self.rounds

    @property
    def round(self) -> int:
        """The round being played, from 1."""
        return min(len(self.history) + 1, self.rounds)

    @property
    def dealer(self) -> int:
        """Seat 0 deals first, and the deal passes to the left."""
        return (self.round - 1) % self.players

    @property
    def choosers(self) -> tuple[int, ...]:
        """Who chooses each adjective: the next three seats, which may come round to the dealer."""
        return tuple((self.dealer + step) % self.players for step in range(1, SPACES + 1))

    @property
    def phase(self) -> Phase:
        """The choice that the game is waiting for."""
        if self.over:
            return Phase.OVER
        if len(self._chosen) <= SPACES:
            return Phase.ADJECTIVE if self._chosen else Phase.CATEGORY
        return Phase.STYLE if self._unranked else Phase.WRITE

    @property
    def seat(self) -> int:
        """The seat that must act. Answers are handed in seat by seat, and stay hidden."""
        match self.phase:
            case Phase.ADJECTIVE:
                return self.choosers[len(self._chosen) - 1]
            case Phase.WRITE:
                return len(self._written)
            case Phase.STYLE:
                return self.choosers[len(self._ranked)]
            case _:
                return self.dealer

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that share the win, once the game is over."""
        return scoring.winners(self.scores) if self.over else ()

    @property
    def rating(self) -> str | None:
        """The team's rating band after a full 2-player challenge."""
        rated = self.over and self.players == CHALLENGE_PLAYERS and self.rounds == ROUNDS
        return scoring.challenge_rating(self.scores[0]) if rated else None

    def view(self, seat: int | None = None) -> View:
        """What a seat knows; by default, the seat that must act."""
        seat = self.seat if seat is None else seat
        if not among(seat, range(self.players)):
            raise InputError(f"there is no seat {seat!r} at a table of {self.players}")
        phase, acting = self.phase, seat == self.seat
        choosing = acting and phase in (Phase.CATEGORY, Phase.ADJECTIVE)
        ranking = self._unranked[0] if acting and phase is Phase.STYLE else None
        return View(
            seat,
            self.players,
            phase,
            self.round,
            self.dealer,
            self.scores,
            self.history,
            cards=self._hands[len(self._chosen)] if choosing else (),
            category=self._chosen[0] if self._chosen else "",
            adjectives=tuple(self._chosen[1:]),
            adjective=ranking.adjective if ranking else "",
            rivals=rivals(ranking) if ranking else (),
            style_candidates=ranking.style_candidates if ranking else (),
        )

    def legal_actions(self) -> tuple[Action, ...]:
        """The cards or rankings to pick from. Answers are free text, so writing lists none."""
        view = self.view()
        if view.phase is Phase.STYLE:
            return tuple(map(RankStyle, permutations(seat for seat, _ in view.rivals)))
        return tuple(map(Choose, view.cards))

    def apply(self, action: Action) -> tuple[Event, ...]:
        """Take the action of `seat`. An illegal one raises and changes nothing."""
        match self.phase, action:
            case Phase.CATEGORY | Phase.ADJECTIVE, Choose(card):
                return self._choose(card)
            case Phase.WRITE, _:
                return self._write(action)
            case Phase.STYLE, RankStyle() as ranking:
                return self._rank(ranking)
            case Phase.OVER, _:
                raise IllegalAction("the game is over")
        raise IllegalAction(f"{action!r} is not an action of the {self.phase} phase")

    def compare(self, last: Action, referee: Referee) -> tuple[Comparison, ...]:
        """What a referee would make of the round, if this action handed in its last answers."""
        (category, *adjectives), cards = self._chosen, [*self._written, answers_of(last)]
        return compare_round(
            category, adjectives, cards, referee, choosers=self.choosers, stylish=self.stylish
        )

    def __repr__(self) -> str:
        return f"<ThreeOfAKind: round {self.round}, scores {self.scores}, {self.phase}>"

    def _deal(self) -> None:
        decks = (self._categories, *[self._adjectives] * SPACES)
        fixed = [(card,) for card in self._prompts[len(self.history)]] if self._prompts else []
        self._hands: Sequence[tuple[str, ...]] = fixed or [d.draw(self._hand_size) for d in decks]
        self._chosen: list[str] = []  # the category, then the adjectives
        self._written: list[tuple[str, ...]] = []
        self._unranked: list[Comparison] = []
        self._ranked: list[Comparison] = []

    def _choose(self, card: str) -> tuple[Event, ...]:
        hand = self._hands[len(self._chosen)]
        if card not in hand:
            raise IllegalAction(f"seat {self.seat} holds {list(hand)}, not {card!r}")
        event = CardChosen(self.seat, self.phase, card)
        self._chosen.append(card)
        return (event,)

    def _write(self, action: Action) -> tuple[Event, ...]:
        answers = answers_of(action)
        if len(self._written) < self.players - 1:
            self._written = [*self._written, answers]
            return ()
        if self._referee is None:
            raise InputError("answers cannot be compared without a referee, such as Matcher()")
        compared = self.compare(action, self._referee)
        if self.players == CHALLENGE_PLAYERS:
            return self._end_round(compared)
        self._unranked = list(compared)
        return ()

    def _rank(self, ranking: RankStyle) -> tuple[Event, ...]:
        others = [seat for seat, _ in rivals(self._unranked[0])]
        seats = ranking.seats
        table = range(self.players)
        listed = isinstance(seats, tuple | list) and all(among(seat, table) for seat in seats)
        if not listed or sorted(seats) != others:
            raise IllegalAction(f"rank each of the seats {others} once, not {seats!r}")
        self._ranked.append(self._unranked.pop(0).with_style(map(int, seats), str(ranking.reason)))
        return () if self._unranked else self._end_round(tuple(self._ranked))

    def _end_round(self, comparisons: tuple[Comparison, ...]) -> tuple[Event, ...]:
        finished = Round(self.round, self.dealer, self._chosen[0], comparisons)
        self.history += (finished,)
        gained = [comparison.points for comparison in comparisons]
        self.scores = tuple(map(sum, zip(self.scores, *gained, strict=True)))
        self._categories.discard(self._hands[0])
        self._adjectives.discard(card for hand in self._hands[1:] for card in hand)
        if not self.over:
            self._deal()
        return (finished,)


def _checked(prompts: Sequence[Sequence[str]]) -> tuple[tuple[str, ...], ...]:
    for cards in prompts if isinstance(prompts, list | tuple) else [None]:
        texts = isinstance(cards, list | tuple) and all(isinstance(card, str) for card in cards)
        if not texts or len(cards or ()) != 1 + SPACES or any(map(is_blank, cards or ())):
            raise InputError(
                f"prompts is a list of rounds, each a category and {SPACES} adjectives, "
                f"not {cards or prompts!r}"
            )
    return tuple(map(tuple, prompts))


def answers_of(action: Action) -> tuple[str, ...]:
    """The answers that an action hands in, if it does so as the rules allow."""
    if not isinstance(action, Write):
        raise IllegalAction(f"{action!r} is not an action of the write phase")
    if not isinstance(action.answers, tuple | list) or len(action.answers) != SPACES:
        raise IllegalAction(f"a player writes exactly {SPACES} answers, not {action.answers!r}")
    try:
        return tuple(map(check_answer, action.answers))
    except InputError as error:
        raise IllegalAction(str(error)) from None


def rivals(comparison: Comparison) -> tuple[tuple[int, str], ...]:
    """The other players' written answers. Void ones count, as a later ruling may restore them."""
    return tuple(
        (seat, answer)
        for seat, answer in enumerate(comparison.answers)
        if seat != comparison.chooser and not is_blank(answer)
    )
